from argparse import Namespace

from curator.base.text import one_line
from curator.cli.command import add_ids, command, open_to_change
from curator.cli.output import say
from curator.review import deciding


@command("keep 4f9a1c", arguments=add_ids)
def run(options: Namespace) -> None:
    """Keep a proposal in memory, and off the queue."""
    with open_to_change(options, "keep a proposal") as scope:
        batch = deciding.new_batch()
        for workspace, proposal in deciding.named(scope, options.ids):
            deciding.keep(workspace, proposal.id, batch)
            say(f"Kept {proposal.id} in memory: {one_line(proposal.shown_text, 100)}")
