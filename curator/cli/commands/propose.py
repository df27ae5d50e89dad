from argparse import Namespace

from curator.base.errors import CuratorError
from curator.base.events import EventKind
from curator.cli.command import Parser, add_json, command, open_to_change, positive
from curator.cli.output import print_proposal
from curator.reports import listings
from curator.review import learning


def add_arguments(parser: Parser) -> None:
    parser.add_argument("session", metavar="SESSION", help="a session's id")
    parser.add_argument("number", type=positive, metavar="N", help="the prompt's number in `curator show SESSION`")
    add_json(parser)


@command("propose 0eb7c13a 2", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Make one of a session's prompts a proposal."""
    with open_to_change(options, "propose a prompt") as scope:
        session = scope.session(options.session)
        prompts = [event for event in listings.events_of(scope, session.id) if event.kind == EventKind.PROMPT]
        if options.number > len(prompts):
            remedy = f"`curator show {options.session}` numbers them."
            raise CuratorError(f"The store holds {len(prompts)} of that session's prompts. {remedy}")
        print_proposal(scope, learning.propose_prompt(scope, session, prompts[options.number - 1]), options.json)
