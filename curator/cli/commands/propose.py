"""`propose`."""

from argparse import Namespace

from curator.base.errors import CuratorError
from curator.base.events import EventKind
from curator.cli.command import Command, Parser, add_json, open_to_change, positive
from curator.cli.printing import print_proposal
from curator.reports import listings
from curator.review import learning


def add_arguments(parser: Parser) -> None:
    parser.add_argument("session", metavar="SESSION", help="a session's id")
    parser.add_argument("number", type=positive, metavar="N", help="the prompt's number in `curator show SESSION`")
    add_json(parser)


def run(options: Namespace) -> None:
    with open_to_change(options, "propose a prompt") as scope:
        session = scope.session(options.session)
        prompts = [event for event in listings.events_of(scope, session.id) if event.kind == EventKind.PROMPT]
        if options.number > len(prompts):
            raise CuratorError(
                f"The store holds {len(prompts)} of that session's prompts. "
                f"`curator show {options.session}` numbers them."
            )
        print_proposal(scope, learning.propose_prompt(scope, session, prompts[options.number - 1]), options.json)


COMMAND = Command("make one of a session's prompts a proposal", ("propose 0eb7c13a 2",), run, add_arguments)
