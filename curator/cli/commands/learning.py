"""`learn` and `propose`."""

from argparse import Namespace
from pathlib import Path

from curator.base import locations
from curator.base.errors import CuratorError
from curator.cli.commands.reading import print_card
from curator.cli.opening import open_scope, open_to_change, target_named, working_folder
from curator.cli.output import print_json, say, warn
from curator.config.load import load_config
from curator.memory import prime
from curator.proposals.rule_text import validate_rule_text
from curator.review import cards, learning, policy
from curator.review.submission import submission_from
from curator.store import events
from curator.store.database import StoreFailure, is_unwritable

_STANDING = {
    "covered": "The guidance already says this, so nothing was queued.",
    "accepted": "This was already accepted.",
    "rejected": "The user has rejected this before, so it was not queued.",
    "kept": "It is in memory, and off the queue.",
    "superseded": "A newer rule contradicts this, so it was not queued.",
}


def learn(options: Namespace) -> None:
    is_agent = bool(options.agent or policy.agent_shell())
    try:
        with open_scope(options) as scope:
            workspace = scope.project()
            target = target_named(workspace, options.target) if options.target else ""
            proposal = learning.learn(workspace, submission_from(options, is_agent, target))
            prime.refresh_all([workspace])
            print_card(scope, cards.card_of(scope, proposal), options.json)
            warn(_STANDING.get(proposal.status, "Queued for review."))
    except (OSError, StoreFailure) as error:
        if not policy.agent_shell() or not (isinstance(error, OSError) or is_unwritable(error)):
            raise
        _leave_to_the_transcript(options)


def _leave_to_the_transcript(options: Namespace) -> None:
    """In a sandbox the store is out of reach. The worker, outside it, reads this command from the transcript."""
    from curator.base import project_flags
    from curator.guidance.index import Guidance
    from curator.guidance.planning import Request, plan

    checkout, project = map(Path, locations.locate(str(working_folder())) or (working_folder(),) * 2)
    policy.require_may_propose(load_config(project, checkout))
    if not project_flags.is_on(project, "enabled"):
        raise CuratorError(
            "curator's home cannot be written from here, and capture is off. Ask the user to run `curator init`."
        )
    text = validate_rule_text(options.text)
    if options.replaces:
        plan(Guidance(checkout), Request(text, options.target, replaces=options.replaces, action="rewrite"))
    if options.json:
        print_json({"text": text, "status": "submitted"})
    else:
        say("Submitted. It joins the queue for review when this turn ends.")


def propose(options: Namespace) -> None:
    with open_to_change(options, "propose a prompt") as scope:
        session = scope.session(options.session)
        prompts = events.latest_prompts(scope.store, session.id)
        if options.number > len(prompts):
            raise CuratorError(
                f"The store holds {len(prompts)} of that session's prompts. "
                f"`curator show {options.session}` numbers them."
            )
        proposal = learning.propose_prompt(scope.workspace(session.project), session, prompts[options.number - 1])
        print_card(scope, cards.card_of(scope, proposal), options.json)
