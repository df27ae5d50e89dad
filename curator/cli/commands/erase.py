from argparse import Namespace

from curator.capture import erasing
from curator.cli.command import Parser, command, open_to_change
from curator.cli.output import confirm, say


def add_arguments(parser: Parser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("session", nargs="?", metavar="SESSION", help="a session's id")
    what.add_argument("--project", nargs="?", const=".", metavar="PATH", help="this project, or the one once at PATH")
    parser.add_argument("--yes", "-y", action="store_true", help="confirm erasing a project")


@command("erase 0eb7c13a", "erase --project --yes", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Erase a session or a project from the store, for good."""
    with open_to_change(options, "erase from the store") as scope:
        if options.project is None:
            session = scope.session(options.session)
            erasing.erase_session(scope.workspace(session.project), session)
            say(f"Erased session {session.native_id}. The host's transcript is untouched, and will not be imported.")
        else:
            workspace = scope.workspace_at(options.project)
            root = workspace.project.root
            confirm(f"Erase every session, proposal, decision and learning of {root}?", options.yes, default=False)
            erasing.erase_project(workspace)
            say(f"Erased {root}, and stopped capture there. Its guidance files are untouched.")
