"""`list`."""

from argparse import Namespace

from curator.cli import shapes
from curator.cli.command import Command, add_listing, open_scope
from curator.cli.output import print_json
from curator.cli.printing import print_queue
from curator.review import cards


def run(options: Namespace) -> None:
    with open_scope(options) as scope:
        if options.json:
            print_json(list(map(shapes.proposal, cards.pending_cards(scope))))
        else:
            print_queue(scope)


COMMAND = Command("list the pending proposals, in queue order", ("list", "list --all --json"), run, add_listing)
