"""What a command is, and the arguments that several share."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import dataclass

Parser = ArgumentParser


@dataclass(frozen=True, slots=True)
class Command:
    summary: str
    examples: tuple[str, ...]
    # Returns the exit code, or None for 0.
    run: Callable[[Namespace], int | None]
    arguments: Callable[[Parser], None] | None = None


def add_json(parser: Parser) -> None:
    # A flag given before the command's name must not be reset by the command's own default.
    parser.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON")


def add_all(parser: Parser) -> None:
    parser.add_argument("--all", action="store_true", default=SUPPRESS, help="cover every project")


def add_listing(parser: Parser) -> None:
    add_json(parser)
    add_all(parser)


def add_evaluation(parser: Parser) -> None:
    """`eval`'s flags, which `curator` alone takes too."""
    add_listing(parser)
    for names, purpose in (
        (["--record-outcomes"], "record evaluations, follow accepted rules in git, and refit calibration"),
        (["--semantic"], "have the drafter score and word lessons, and look for missed ones"),
        (["--synthesise", "--synthesize"], "find patterns among weak signals"),
    ):
        parser.add_argument(*names, action="store_true", default=SUPPRESS, help=purpose)
    parser.add_argument("--limit", type=positive, metavar="N", default=SUPPRESS, help="only the newest N sessions")


def add_ids(parser: Parser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="proposals, by id")


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**31:
        raise ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)
