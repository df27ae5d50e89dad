"""Accepting, rejecting and keeping."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from curator.base import clock
from curator.base.enums import Verdict as Action
from curator.base.errors import CuratorError, StaleError
from curator.base.records import Decision, Proposal
from curator.memory import remembering
from curator.proposals import lifecycle, precedence, queue
from curator.proposals.preview import preview
from curator.proposals.rule_text import validate_rule_text
from curator.review import writing
from curator.store import decisions, proposals
from curator.store.database import Store, StoreFailure
from curator.workspace import Workspace

if TYPE_CHECKING:
    from curator.guidance.planning import Plan

_WHY_NOT_PENDING = {
    "accepted": "was already accepted; `curator undo {id}` takes that back",
    "rejected": "was already rejected; `curator undo {id}` takes that back",
    "kept": "is kept in memory; `curator undo {id}` returns it to the queue",
    "merged": "was merged into {parent}",
    "covered": "is already in the guidance",
    "superseded": "was superseded by a newer rule",
    "candidate": "is only a candidate; `curator learn` proposes it in your words",
    "withdrawn": "was withdrawn",
}


@dataclass(frozen=True, slots=True)
class Revision:
    """What the reviewer changes about a proposal. None leaves a part as it is."""

    text: str | None = None
    target: str | None = None
    section: str | None = None
    # The existing rule that the text is to take the place of.
    rewrites: str | None = None
    # Whether it goes to the user's personal guidance files.
    personal: bool | None = None

    def applied_to(self, proposal: Proposal) -> Proposal:
        revised = replace(proposal)
        if self.text is not None:
            text = validate_rule_text(self.text)
            revised.edited_text = "" if text == proposal.text else text
        if self.target is not None:
            revised.target, revised.section = self.target, self.section or ""
        if self.personal is not None:
            revised.audience = "personal" if self.personal else "team"
        if self.rewrites is not None:
            revised.action, revised.replaces = "rewrite", self.rewrites
        return revised


def new_batch() -> str:
    return os.urandom(8).hex()


def pending(store: Store, proposal_id: str) -> Proposal:
    """The proposal as it is now, if it is still undecided."""
    if (proposal := proposals.get(store, proposal_id)) is None:
        raise StaleError(f"Proposal {proposal_id} is no longer in the store.")
    if proposal.status != "pending":
        why = _WHY_NOT_PENDING[proposal.status].format(id=proposal.id, parent=proposal.parent)
        raise StaleError(f"Proposal {proposal.id} {why}.")
    return proposal


def revise(workspace: Workspace, proposal_id: str, revision: Revision) -> Proposal:
    """Keep a changed text or target without deciding."""
    with workspace.store.transaction():
        proposal = revision.applied_to(pending(workspace.store, proposal_id))
        proposals.save(workspace.store, proposal)
    return proposal


def accept(
    workspace: Workspace,
    proposal_id: str,
    revision: Revision | None = None,
    shown: "Plan | None" = None,
    batch: str = "",
    automatic: bool = False,
) -> tuple[Decision, "Plan"]:
    """Write a proposal. Given the plan that was `shown`, it writes exactly that or nothing."""
    store, revision = workspace.store, revision or Revision()
    with writing.deciding(store):
        proposal = pending(store, proposal_id)
        revised = revision.applied_to(proposal)
        try:
            workspace.follow_guidance()
            plan = preview(workspace, revised)
            if shown is not None and shown.diff != plan.diff:
                raise StaleError(f"{plan.target} or the proposal changed, so nothing was written. Check the new diff.")
            action: Action = "merged" if revision.rewrites else "edited" if revised.edited_text else "accepted"
            decision = outcome(workspace, proposal, action, batch)
            decision.text, decision.target, decision.automatic = plan.text, plan.target, automatic
            writing.write_decision(store, decision, plan.changes)
        except CuratorError:
            _keep_edited_text(workspace, proposal, revision)
            raise
        finally:
            workspace.forget_guidance()
    return decision, plan


def reject(workspace: Workspace, proposal_id: str, reason: str = "", batch: str = "") -> Decision:
    store = workspace.store
    with writing.deciding(store), store.transaction():
        proposal = pending(store, proposal_id)
        decision = replace(outcome(workspace, proposal, "rejected", batch), reason=reason)
        lifecycle.carry_out(store, decision)
        if reason != "covered":
            precedence.release_older(workspace, proposal)
    return decision


def give_reason(store: Store, batch: str, reason: str) -> None:
    with store.transaction():
        for decision in decisions.of_batch(store, batch):
            decisions.save(store, replace(decision, reason=reason))


def keep(workspace: Workspace, proposal_id: str, batch: str = "") -> Decision:
    """Take a proposal off the queue, and pin it in memory."""
    store = workspace.store
    with writing.deciding(store), store.transaction():
        proposal = pending(store, proposal_id)
        if proposal.action != "add":
            raise CuratorError(f"Proposal {proposal.id} corrects a file, so it is no learning. Accept or reject it.")
        remembering.remember(store, proposal, source="kept", pinned=True)
        lifecycle.carry_out(store, decision := outcome(workspace, proposal, "kept", batch))
    return decision


def outcome(workspace: Workspace, proposal: Proposal, action: Action, batch: str) -> Decision:
    (item,) = queue.assess(workspace.store, [proposal], workspace.config)
    return Decision(
        project=proposal.project,
        proposal=proposal.id,
        action=action,
        time=clock.now(),
        text=proposal.shown_text,
        checkout=str(workspace.root),
        features=item.features,
        prior=item.prior,
        batch=batch or new_batch(),
    )


def _keep_edited_text(workspace: Workspace, proposal: Proposal, revision: Revision) -> None:
    if revision.text is not None and revision.rewrites is None:
        with suppress(StoreFailure, StaleError):
            revise(workspace, proposal.id, Revision(text=revision.text))
