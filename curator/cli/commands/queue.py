from argparse import Namespace

from curator.cli import shapes
from curator.cli.command import Parser, add_ids, add_json, command, open_to_change
from curator.cli.output import print_json, say
from curator.review import cards, passing_over


def add_arguments(parser: Parser) -> None:
    add_ids(parser)
    add_json(parser)


@command("queue 4f9a1c", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Queue lessons that were passed over."""
    with open_to_change(options, "queue what was passed over") as scope:
        named = list(map(scope.proposal, options.ids))
        queued = [passing_over.queue(scope.workspace(each.project), each.id) for each in named]
        if options.json:
            print_json([shapes.proposal(cards.card_of(scope, each)) for each in queued])
        else:
            say(*(f"Queued {each.id}: {each.shown_text}" for each in queued))
