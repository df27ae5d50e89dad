from argparse import Namespace

from curator.base.text import one_line
from curator.cli.command import Parser, add_all, command, open_to_change
from curator.cli.output import say
from curator.review import undoing


def add_arguments(parser: Parser) -> None:
    parser.add_argument("id", nargs="?", metavar="ID", help="the proposal; by default, the last decided")
    add_all(parser)


@command("undo", "undo 4f9a1c", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Take a decision back."""
    with open_to_change(options, "undo a decision") as scope:
        for decision in [undoing.undo_on(scope, options.id)] if options.id else undoing.undo_last(scope):
            say(f"Undone: {decision.described} {decision.proposal}: {one_line(decision.text, 100)}")
