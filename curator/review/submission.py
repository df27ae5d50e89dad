"""The arguments of `learn`."""

import argparse
from dataclasses import dataclass

from curator.errors import UsageError
from curator.private import digest
from curator.records import CATEGORIES, SCOPES


@dataclass(frozen=True, slots=True)
class Submission:
    text: str
    replaces: str = ""
    scope: str = "local"
    category: str = ""
    target: str = ""
    memory_only: bool = False
    agent: bool = False
    joins: str = ""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Shared with capture, which reads an agent's `curator learn` back from its transcript."""
    parser.add_argument("text", metavar="TEXT", help="the rule, as it should read")
    parser.add_argument("--replaces", metavar="OLD", default="", help="existing guidance text that TEXT corrects")
    parser.add_argument("--scope", choices=SCOPES, default="local", help="this project, or all of yours")
    parser.add_argument("--category", choices=CATEGORIES, default="", help="how memory files it")
    parser.add_argument("--target", metavar="PATH", default="", help="the file to propose it for")
    parser.add_argument("--memory-only", action="store_true", help="keep it in memory, and off the queue")
    parser.add_argument("--agent", action="store_true", help="say that an agent, not a person, submits it")
    parser.add_argument("--joins", metavar="TOKEN", default="", help="the lesson that a reflection prompt named")
    parser.add_argument("--json", action="store_true", help="print the proposal as JSON")


def submission_from(options: argparse.Namespace, agent: bool, target: str) -> Submission:
    if options.memory_only and (options.replaces or options.target):
        raise UsageError("--memory-only writes no file, so it takes neither --replaces nor --target.")
    return Submission(
        options.text, options.replaces, options.scope, options.category, target, options.memory_only, agent, options.joins
    )


def lesson_token(event_key: str) -> str:
    return digest(event_key)[:8]
