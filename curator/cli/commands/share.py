from argparse import Namespace

from curator.base import diffs, gate
from curator.base.checkout import is_ignored
from curator.base.files import FileChange
from curator.cli.command import Parser, command, open_to_change
from curator.cli.output import ask, confirm, print_diff, say, warn
from curator.review import cards
from curator.review.scope import Scope
from curator.team import sharing


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--yes", "-y", action="store_true", help="write it without asking")
    parser.add_argument(
        "--without", action="append", default=[], metavar="ID", help="leave this proposal out from now on"
    )
    parser.add_argument("--with", action="append", default=[], dest="again", metavar="ID", help="take that back")


@command("share", "share --without 4f9a1c", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Show, and then write, the file that tells your team of your lessons and verdicts."""
    with open_to_change(options, "share their lessons") as scope:
        workspace = scope.project()
        cards.follow_guidance(scope)
        kept_out, let_in = ({scope.proposal(each).id for each in ids} for ids in (options.without, options.again))
        sharing.withhold(scope.store, kept_out, let_in)
        change = sharing.change(workspace)
        if change.before == change.after:
            say(f"{_name(change)} is up to date.")
        else:
            print_diff(diffs.unified(change, _name(change)))
            confirm("Anyone who can read the repository will see this. Write it?", options.yes)
            _write(change)
        if is_ignored(workspace.root, str(change.path)):
            warn(f"Warning: git ignores {_name(change)}, so it will reach nobody.")
        for problem in cards.skipped_team_files(scope):
            warn(f"Warning: {problem}")


def offer_to_refresh(scope: Scope) -> None:
    """On leaving the app, to a user who has shared before."""
    for change in filter(None, map(sharing.refresh, scope.workspaces())):
        print_diff(diffs.unified(change, _name(change)))
        if ask("Refresh what you share with your team?", default=True):
            _write(change)
        else:
            sharing.decline(scope.store, change)


def _write(change: FileChange) -> None:
    gate.write(change)
    say(f"Wrote {_name(change)}. Commit it, and teammates get it with their next pull.")


def _name(change: FileChange) -> str:
    return gate.named(change.path, change.root)
