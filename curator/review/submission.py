"""The arguments of `learn`."""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any, NoReturn

from curator.base.errors import UsageError
from curator.base.records import CATEGORIES, SCOPES
from curator.shell import parsing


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
    given: dict[str, Any] = {field.name: getattr(options, field.name) for field in fields(Submission)}
    return replace(Submission(**given), agent=agent, target=target)


def submissions_in(script: str, cwd: str) -> Iterator[Submission]:
    """What each `curator learn` in an agent's shell command submits. `cwd` is relative to the checkout."""
    for call in parsing.parse(script):
        at = call.argv.index("learn") if "learn" in call.argv[1:5] else 0
        is_run = call.program not in ("echo", "printf", "grep", "rg", "git")
        if at and is_run and parsing.program_name(call.argv[at - 1]) == "curator":
            parser = _Quiet(add_help=False)
            add_arguments(parser)
            with suppress(UsageError):
                options = parser.parse_args(call.argv[at + 1 :])
                folder = parsing.join_path(cwd, call.directory)
                target = parsing.join_path(folder, options.target) if options.target else ""
                if not _is_expanded(options.text, call.text):
                    yield submission_from(options, True, target)


def _is_expanded(text: str, typed: str) -> bool:
    """Whether the shell would have put something else in the text's place, which the transcript does not show."""
    return text.startswith("$") and f"'{text}" not in typed


class _Quiet(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)
