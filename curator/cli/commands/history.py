from argparse import Namespace

from curator.base import clock
from curator.cli import shapes
from curator.cli.command import add_listing, command, open_scope
from curator.cli.output import print_json, print_table, warn
from curator.reports import listings


@command("history", arguments=add_listing)
def run(options: Namespace) -> None:
    """List past decisions."""
    with open_scope(options) as scope:
        made = listings.history(scope)
        if options.json:
            print_json(list(map(shapes.decision, made)))
        elif made:
            rows = ((d.proposal, clock.local(d.time), d.described, d.target, d.text) for d in made)
            print_table(("ID", "WHEN", "DECISION", "TARGET", "RULE"), rows)
        else:
            warn("Nothing has been decided yet.")
