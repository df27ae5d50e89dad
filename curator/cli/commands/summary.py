from argparse import Namespace

from curator.cli.command import Parser, add_json, command, open_scope
from curator.cli.output import print_json, say, warn
from curator.reports import summary


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--quotes", action="store_true", help="quote the sessions too; read it before you publish it")
    add_json(parser)


@command("summary", "summary --quotes", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Print a commit or pull request message for the accepted rules that are not committed yet."""
    with open_scope(options) as scope:
        items = summary.uncommitted(scope.project(), options.quotes)
        for target in summary.left_out_of_the_commit(scope.project(), items):
            warn(f"Warning: {target} is not staged, so a commit now would lack its rules.")
    if options.json:
        print_json([item._asdict() for item in items])
    elif items:
        say(summary.message(items))
    else:
        warn("Nothing that you accepted is waiting to be committed.")
