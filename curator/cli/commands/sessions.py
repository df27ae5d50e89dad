from argparse import Namespace

from curator.base import clock
from curator.cli import shapes
from curator.cli.command import add_listing, command, open_scope
from curator.cli.output import print_json, print_table, warn
from curator.reports import listings

_HEADS = ("ID", "HOST", "WHEN", "TIER", "SCORE", "PROMPTS", "COMMANDS", "FAILED", "KNOWLEDGE")


@command("sessions", arguments=add_listing)
def run(options: Namespace) -> None:
    """List the sessions, newest first."""
    with open_scope(options) as scope:
        rated = listings.rated_sessions(scope)
        if options.json:
            roots = {workspace.project.id: workspace.project.root for workspace in scope.workspaces()}
            print_json([shapes.session(each, tier, roots[each.project]) for each, tier in rated])
        elif rated:
            print_table(_HEADS, map(_row, rated))
        else:
            warn(scope.why_empty())


def _row(rated: listings.RatedSession) -> tuple[object, ...]:
    each, tier = rated
    counts = (each.score.total, each.prompts, each.commands, each.failed_commands)
    return each.native_id, each.host, clock.local(each.updated), tier.label, *counts, ", ".join(each.knowledge)
