"""What commands are made of: the arguments that several share, and opening what they work on."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

from curator.base.checkout import place_of
from curator.base.errors import CuratorError, UsageError
from curator.base.limits import MIB, REPLY_BYTES
from curator.cli.output import warn
from curator.review import policy
from curator.review.deciding import Revision
from curator.review.scope import Scope
from curator.setup.opening import opened
from curator.workspace import Workspace

Parser = ArgumentParser
# Returns the exit code, or None for 0.
Run = Callable[[Namespace], int | None]


class Command(NamedTuple):
    summary: str
    examples: tuple[str, ...]
    run: Run
    arguments: Callable[[Parser], None] | None = None


def command(*examples: str, arguments: Callable[[Parser], None] | None = None) -> Callable[[Run], Command]:
    """Makes a module's `run` a command. Its docstring is the summary in the help."""
    return lambda run: Command(run.__doc__ or "", examples, run, arguments)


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
        (["--semantic"], "have the drafter read the unread sessions, and score them"),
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


def open_scope(
    options: Namespace, folder: Path | None = None, needs_config: bool = True
) -> AbstractContextManager[Scope]:
    return opened(folder or working_folder(), options.all, warn, needs_config)


def open_to_change(options: Namespace, doing: str, needs_config: bool = True) -> AbstractContextManager[Scope]:
    """For what only a person may do."""
    require_person(doing)
    return open_scope(options, needs_config=needs_config)


def require_person(doing: str) -> None:
    place = place_of(working_folder())
    policy.require_person(place.project if place else None, doing)


def working_folder() -> Path:
    try:
        return Path.cwd()
    except FileNotFoundError as error:
        raise CuratorError("The current folder no longer exists. Change to one that does.") from error


def target_named(workspace: Workspace, typed: str) -> str:
    """A path as typed, from the checkout's top. One that exists from the current folder means that file."""
    here = Path(os.path.realpath(working_folder()))
    is_from_here = typed.startswith(("./", "../")) or (here / typed).exists()
    if is_from_here and here != workspace.root and here.is_relative_to(workspace.root):
        typed = str(here / typed)
    return workspace.guidance.open(typed).target


def reply_in(name: str) -> str:
    """A model's, from a file or from stdin."""
    with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
        content = file.read(REPLY_BYTES + 1)
    if len(content) > REPLY_BYTES:
        raise CuratorError(f"The reply is over the limit of {REPLY_BYTES // MIB} MiB. Nothing was changed.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise CuratorError("The reply is not UTF-8. Save it as UTF-8, and try again.") from error


def add_revision(parser: Parser) -> None:
    add_ids(parser)
    parser.add_argument("--text", metavar="T", help="this wording instead")
    parser.add_argument("--target", metavar="PATH", help="this file instead")
    parser.add_argument("--section", metavar="TITLE", help="under this heading")
    guard = parser.add_mutually_exclusive_group()
    guard.add_argument("--guard", nargs="?", const="", metavar="TRIGGER", help="with the suggested guard, or this one")
    guard.add_argument("--no-guard", action="store_true", help="without a guard")
    add_json(parser)


def revision_from(options: Namespace, workspace: Workspace) -> Revision:
    if options.text is not None and len(options.ids) > 1:
        raise UsageError("--text takes one proposal.")
    target = target_named(workspace, options.target) if options.target else None
    guarded = False if options.no_guard else True if options.guard is not None else None
    return Revision(options.text, target, options.section or None, guarded=guarded, trigger=options.guard or None)
