"""Who may propose, decide and configure, and writing unasked where the user's own policy allows it."""

from contextlib import suppress
from pathlib import Path

from curator.base import clock, log, state_files
from curator.base.errors import CuratorError
from curator.base.records import CLEANUP, GUARD, Audience, Decision, Edit, Guarding, Tier
from curator.config.keys import Policy
from curator.config.load import Config, load_config
from curator.hosts.registry import whose_shell
from curator.proposals import queue
from curator.proposals.preview import preview
from curator.review import deciding
from curator.signals.kinds import DISCOVERY
from curator.store import decisions, evidence
from curator.store.database import Store
from curator.team import sightings
from curator.workspace import Workspace

# Only a person adds a guard.
_UNGUARDED = deciding.Revision(guarded=False)


def is_agent() -> bool:
    """Whether an agent is running this command."""
    return whose_shell() is not None


def require_person(project: Path | None, doing: str) -> None:
    """It needs no store, which an agent's sandbox would refuse for a less telling reason."""
    host = whose_shell()
    if host is None:
        return
    with suppress(CuratorError):  # a config that cannot be read allows nothing
        if load_config(project).policy == Policy.AUTO:
            return
    raise CuratorError(
        f"This command comes from {host.title}'s agent, and only a person may {doing}. "
        "Run it in a terminal of your own. An agent can propose with `curator learn`."
    )


def require_may_propose(config: Config) -> None:
    if config.policy == Policy.HUMANS:
        raise CuratorError('The policy is "humans", so an agent may not propose. Tell the user what you learned.')


def apply_confirmed(workspace: Workspace) -> list[Decision]:
    store, project, applied = workspace.store, workspace.project.id, []
    if workspace.config.policy != Policy.AUTO:
        return []
    with state_files.lock("automatic"):
        sightings.follow(workspace)
        for entry in queue.queue(store, project, workspace.config):
            if decisions.automatic_since(store, project, clock.now() - clock.DAY) >= workspace.config["auto.daily_cap"]:
                break
            # One that a person has undone is theirs to decide.
            if _is_confirmed(store, entry) and not decisions.any_on(store, entry.proposal.id):
                try:
                    plan = preview(workspace, _UNGUARDED.applied_to(entry.proposal))
                    # Beside a related rule it may be a contradiction, which only a person can tell.
                    if plan.only_adds and not plan.warnings and not plan.related:
                        applied.append(
                            deciding.accept(workspace, entry.proposal.id, _UNGUARDED, plan, automatic=True)[0]
                        )
                except CuratorError as error:
                    log.note(f"Proposal {entry.proposal.id} was not applied: {error}")
    return applied


def _is_confirmed(store: Store, entry: queue.QueueEntry) -> bool:
    proposal = entry.proposal
    is_plain = proposal.kind not in (CLEANUP, GUARD) and proposal.audience == Audience.TEAM and not proposal.edited_text
    if not is_plain or proposal.guarding == Guarding.ON or entry.tier != Tier.HIGH or proposal.kind == DISCOVERY.name:
        return False
    # A teammate's file may hold a write back. It must never be what lifts a lesson over the line.
    if proposal.objections or (proposal.others and proposal.repeats < 2):
        return False
    if proposal.confidence:
        return proposal.confirmed and proposal.action == Edit.ADD
    # A complaint says what is wrong, and the rule made from it is a guess at what is right.
    is_repeated = "complaint" not in proposal.cues and evidence.repeats_found_offline(store, proposal.id) > 1
    return is_repeated or proposal.confirmed
