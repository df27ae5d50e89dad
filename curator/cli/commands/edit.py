from argparse import Namespace

from curator.base.errors import UsageError
from curator.cli.command import add_revision, command, open_to_change, revision_from
from curator.cli.output import print_proposal
from curator.review import deciding


@command("edit 4f9a1c --text 'Use pnpm.'", "edit 4f9a1c --guard 'block npm install'", arguments=add_revision)
def run(options: Namespace) -> None:
    """Change a proposal's text, target or guard, and leave it pending."""
    if {options.text, options.target, options.section, options.guard} == {None} and not options.no_guard:
        raise UsageError("Say what to change, with --text, --target, --section, --guard or --no-guard.")
    with open_to_change(options, "edit a proposal") as scope:
        for workspace, proposal in deciding.named(scope, options.ids):
            revised = deciding.revise(workspace, proposal.id, revision_from(options, workspace))
            print_proposal(scope, revised, options.json)
