from argparse import Namespace

from curator.cli import shapes
from curator.cli.command import Parser, add_listing, command, open_scope
from curator.cli.output import print_json, print_queue, print_table, warn
from curator.proposals import queue
from curator.review import cards, passing_over
from curator.review.scope import Scope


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
            _print_passed_over(scope, options.json)
        elif options.json:
            print_json(list(map(shapes.proposal, cards.pending_cards(scope))))
        else:
            print_queue(scope)
        for problem in cards.skipped_team_files(scope):
            warn(f"Warning: {problem}")


def _print_passed_over(scope: Scope, as_json: bool) -> None:
    cards.follow_guidance(scope)
    lessons = passing_over.listed(scope)
    if as_json:
        found = cards.cards_for(scope, queue.assess(scope.store, [each.proposal for each in lessons], scope.config))
        print_json([shapes.passed_over(card, each.reason) for card, each in zip(found, lessons, strict=True)])
    elif lessons:
        rows = [(proposal.id, reason, proposal.sessions, proposal.shown_text) for proposal, reason in lessons]
        print_table(("ID", "REASON", "SESSIONS", "RULE"), rows)
        warn("`curator queue ID` queues one.")
    else:
        warn("Nothing was passed over.")
