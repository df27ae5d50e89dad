from argparse import Namespace

from curator.base.records import Proposal
from curator.capture import erasing
from curator.cli.command import Parser, command, open_to_change
from curator.cli.output import confirm, is_interactive, say, warn
from curator.review.scope import Scope


def add_arguments(parser: Parser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("id", nargs="?", metavar="ID", help="a session's id, or a proposal's")
    what.add_argument("--project", nargs="?", const=".", metavar="PATH", help="this project, or the one once at PATH")
    parser.add_argument(
        "--yes", "-y", action="store_true", help="do not ask; without a terminal, only a project needs it"
    )


@command("erase 0eb7c13a", "erase --project --yes", arguments=add_arguments)
def run(options: Namespace) -> int:
    """Erase a session, a proposal or a project from the store, for good."""
    with open_to_change(options, "erase from the store", needs_config=False) as scope:
        left = _erase_by_id(scope, options) if options.project is None else _erase_project(scope, options)
    for note in left.kept_on_purpose:
        say(note)
    for problem in left.not_erased:
        warn(f"curator: {problem}")
    return int(bool(left.not_erased))


def _erase_by_id(scope: Scope, options: Namespace) -> erasing.Left:
    found = scope.proposal_or_session(options.id, sessions_first=True)
    name = f"proposal {found.id}" if isinstance(found, Proposal) else f"session {found.native_id}"
    confirm(f"Erase {name} for good?", options.yes or not is_interactive(), default=False)
    workspace = scope.workspace(found.project)
    if isinstance(found, Proposal):
        left = erasing.erase_proposal(workspace, found)
        say(f"Erased proposal {found.id}, and what it quotes.")
    else:
        left = erasing.erase_session(workspace, found)
        say(f"Erased session {found.native_id}. The host's transcript is untouched, and will not be imported.")
    return left


def _erase_project(scope: Scope, options: Namespace) -> erasing.Left:
    workspace = scope.workspace_at(options.project)
    root = workspace.project.root
    confirm(f"Erase every session, proposal, decision and learning of {root}?", options.yes, default=False)
    left = erasing.erase_project(workspace)
    say(f"Erased {root}, and stopped capture there. Its guidance files are untouched.")
    return left
