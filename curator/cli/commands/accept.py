from argparse import Namespace

from curator.cli.command import add_revision, command, open_to_change, revision_from
from curator.cli.output import print_written
from curator.review import deciding


@command("accept 4f9a1c", "accept 4f9a1c --target docs/testing.md", arguments=add_revision)
def run(options: Namespace) -> None:
    """Write a proposal into its file."""
    with open_to_change(options, "accept a proposal") as scope:
        batch = deciding.new_batch()
        for workspace, proposal in deciding.named(scope, options.ids):
            decision, plan = deciding.accept(workspace, proposal.id, revision_from(options, workspace), batch=batch)
            print_written(workspace, decision, plan, options.json)
            if plan.guard:
                from curator.cli.guard_output import offer_the_hook  # slow to load

                offer_the_hook(workspace, may_ask=not options.json)
