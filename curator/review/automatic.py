"""Writing without asking, which only the user's own `policy = "auto"` allows."""

from curator.base import clock, log, state_files
from curator.base.errors import CuratorError
from curator.base.records import CLEANUP, Audience, Decision, Tier
from curator.config.keys import Policy
from curator.proposals import queue
from curator.proposals.preview import preview
from curator.review import deciding
from curator.store import decisions
from curator.workspace import Workspace


def apply_confirmed(workspace: Workspace) -> list[Decision]:
    store, project, applied = workspace.store, workspace.project.id, []
    if workspace.config.policy != Policy.AUTO:
        return []
    with state_files.lock("automatic"):
        for entry in queue.queue(store, project, workspace.config):
            if decisions.automatic_since(store, project, clock.now() - clock.DAY) >= workspace.config["auto.daily_cap"]:
                break
            # One that a person has undone is theirs to decide.
            if _is_confirmed(entry) and not decisions.any_on(store, entry.proposal.id):
                try:
                    plan = preview(workspace, entry.proposal)
                    if not plan.warnings:
                        applied.append(deciding.accept(workspace, entry.proposal.id, shown=plan, automatic=True)[0])
                except CuratorError as error:
                    log.note(f"Proposal {entry.proposal.id} was not applied: {error}")
    return applied


def _is_confirmed(entry: queue.QueueEntry) -> bool:
    proposal = entry.proposal
    is_plain = proposal.kind != CLEANUP and proposal.audience == Audience.TEAM and not proposal.edited_text
    # A complaint says what is wrong, and the rule made from it is a guess at what is right.
    is_repeated = proposal.repeats > 1 and "complaint" not in proposal.cues
    return is_plain and entry.tier == Tier.HIGH and (is_repeated or proposal.confirmed)
