from argparse import Namespace

from curator.base.records import Status
from curator.cli.command import command, open_scope, target_named, working_folder
from curator.cli.output import print_json, print_proposal, say, warn
from curator.review import learning, policy
from curator.store.store_errors import StoreFailure

_NOT_QUEUED = {
    Status.COVERED: "The guidance already says this, so nothing was queued.",
    Status.ACCEPTED: "This was already accepted.",
    Status.REJECTED: "The user has rejected this before, so it was not queued.",
    Status.KEPT: "It is in memory, and off the queue.",
    Status.SUPERSEDED: "A newer rule contradicts this, so it was not queued.",
}


# Its arguments are shared with capture, which reads an agent's `curator learn` back from the transcript.
@command(
    "learn 'Keep prices in cents.'",
    "learn 'Run `make check`.' --replaces 'Run `make test`.'",
    arguments=learning.add_arguments,
)
def run(options: Namespace) -> None:
    """Add a learning, or correct existing guidance."""
    is_agent = options.agent or policy.is_agent()
    try:
        with open_scope(options) as scope:
            workspace = scope.project()
            target = target_named(workspace, options.target) if options.target else ""
            proposal = learning.learn(workspace, learning.submission_from(options, is_agent, target))
            print_proposal(scope, proposal, options.json)
            warn(_NOT_QUEUED.get(proposal.status, "Queued for review."))
    except (OSError, StoreFailure) as error:
        if not learning.is_sandboxed(error):
            raise
        submitted = learning.submission_from(options, True, options.target)
        text = learning.leave_to_the_transcript(working_folder(), submitted)
        if options.json:
            print_json({"text": text, "status": "submitted"})
        else:
            say("Submitted. It joins the queue for review when this turn ends.")
