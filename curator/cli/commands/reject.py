from argparse import Namespace

from curator.base.records import Reason
from curator.base.text import one_line
from curator.cli.command import Parser, add_ids, command, open_to_change
from curator.cli.output import say
from curator.review import deciding


def add_arguments(parser: Parser) -> None:
    add_ids(parser)
    parser.add_argument("--reason", choices=[reason.value for reason in Reason if reason], default="", help="why")


@command("reject 4f9a1c --reason one-off", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Keep a proposal away, even reworded."""
    with open_to_change(options, "reject a proposal") as scope:
        batch = deciding.new_batch()
        for workspace, proposal in deciding.named(scope, options.ids):
            deciding.reject(workspace, proposal.id, Reason(options.reason), batch)
            say(f"Rejected {proposal.id}: {one_line(proposal.shown_text, 100)}")
