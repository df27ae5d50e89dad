from argparse import Namespace

from curator.cli import shapes
from curator.cli.command import add_listing, command, open_scope
from curator.cli.output import print_json, print_queue
from curator.review import cards


@command("list", "list --all --json", arguments=add_listing)
def run(options: Namespace) -> None:
    """List the pending proposals, in queue order."""
    with open_scope(options) as scope:
        if options.json:
            print_json(list(map(shapes.proposal, cards.pending_cards(scope))))
        else:
            print_queue(scope)
