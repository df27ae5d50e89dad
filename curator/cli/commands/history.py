"""`history`."""

from argparse import Namespace

from curator.base import clock
from curator.cli import shapes
from curator.cli.command import Command, add_listing, open_scope
from curator.cli.output import print_json, print_table, warn
from curator.reports import listings


def run(options: Namespace) -> None:
    with open_scope(options) as scope:
        made = listings.history(scope)
        if options.json:
            print_json(list(map(shapes.decision, made)))
        elif made:
            rows = ((d.proposal, clock.local(d.time), d.described, d.target, d.text) for d in made)
            print_table(("ID", "WHEN", "DECISION", "TARGET", "RULE"), rows)
        else:
            warn("Nothing has been decided yet.")


COMMAND = Command("list past decisions", ("history",), run, add_listing)
