from argparse import Namespace

from curator.cli import shapes
from curator.cli.command import Parser, add_listing, command, open_scope
from curator.cli.output import print_json, print_queue, print_table, warn
from curator.review import cards


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "--passed-over", action="store_true", help="the lessons that are kept out of the queue, and why"
    )
    add_listing(parser)


@command("list", "list --all --json", "list --passed-over", arguments=add_arguments)
def run(options: Namespace) -> None:
    """List the pending proposals, in queue order."""
    with open_scope(options) as scope:
        if options.passed_over:
            _print_passed_over(cards.passed_over_cards(scope), options.json)
        elif options.json:
            print_json(list(map(shapes.proposal, cards.pending_cards(scope))))
        else:
            print_queue(scope)


def _print_passed_over(found: list[cards.Card], as_json: bool) -> None:
    if as_json:
        print_json([shapes.proposal(card) | {"reason": card.why_passed_over} for card in found])
    elif found:
        rows = [
            (card.proposal.id, card.why_passed_over, card.proposal.sessions, card.proposal.shown_text) for card in found
        ]
        print_table(("ID", "REASON", "SESSIONS", "RULE"), rows)
        warn("`curator learn TEXT` queues one.")
    else:
        warn("Nothing was passed over.")
