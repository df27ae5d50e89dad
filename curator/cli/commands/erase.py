"""`erase`."""

from argparse import Namespace

from curator.capture import erasing
from curator.cli.command import Command, Parser, open_to_change
from curator.cli.output import confirm, say


def add_arguments(parser: Parser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("session", nargs="?", metavar="SESSION", help="a session's id")
    what.add_argument(
        "--project", nargs="?", const=".", metavar="PATH", help="this project, or the one that was at PATH"
    )
    parser.add_argument("--yes", "-y", action="store_true", help="confirm erasing a project")


def run(options: Namespace) -> None:
    with open_to_change(options, "erase from the store") as scope:
        if options.project is None:
            session = scope.session(options.session)
            erasing.erase_session(scope.workspace(session.project), session)
            say(
                f"Erased session {session.native_id}. The host's own transcript is untouched, and will not be imported."
            )
        else:
            workspace = scope.workspace_at(options.project)
            root = workspace.project.root
            confirm(f"Erase every session, proposal, decision and learning of {root}?", options.yes, default=False)
            erasing.erase_project(workspace)
            say(f"Erased {root}, and stopped capture there. Its guidance files are untouched.")


COMMAND = Command(
    "erase a session or a project from the store, for good",
    ("erase 0eb7c13a", "erase --project --yes"),
    run,
    add_arguments,
)
