"""`keep`."""

from argparse import Namespace

from curator.base.text import one_line
from curator.cli.command import Command, add_ids, open_to_change
from curator.cli.output import say
from curator.review import deciding


def run(options: Namespace) -> None:
    with open_to_change(options, "keep a proposal") as scope:
        batch = deciding.new_batch()
        for workspace, proposal in deciding.named(scope, options.ids):
            deciding.keep(workspace, proposal.id, batch)
            say(f"Kept {proposal.id} in memory: {one_line(proposal.shown_text, 100)}")


COMMAND = Command("keep a proposal in memory, and off the queue", ("keep 4f9a1c",), run, add_ids)
