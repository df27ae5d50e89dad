from argparse import Namespace

from curator.base.text import one_line
from curator.cli.command import Parser, add_all, command, open_to_change
from curator.cli.output import say, warn
from curator.review import undoing


def add_arguments(parser: Parser) -> None:
    parser.add_argument("id", nargs="?", metavar="ID", help="the proposal; by default, the last decided")
    parser.add_argument("--leave-files", action="store_true", help="take back only the decision, and change no file")
    add_all(parser)


@command("undo", "undo 4f9a1c", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Take a decision back."""
    with open_to_change(options, "undo a decision", needs_config=False) as scope:
        if options.id:
            undone = undoing.undo_on(scope, options.id, options.leave_files)
        else:
            undone = undoing.undo_last(scope, options.leave_files)
    for decision in undone.decisions:
        say(f"Undone: {decision.described} {decision.proposal}: {one_line(decision.text, 100)}")
    for note in undone.notes:
        warn(note)
