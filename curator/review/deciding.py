"""Editing, accepting, rejecting and keeping."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from curator.base import clock, invisible
from curator.base.errors import CuratorError, StaleError
from curator.base.limits import RULE_CHARS
from curator.base.records import (
    GUARD,
    Audience,
    Decision,
    Edit,
    Guarding,
    LearningSource,
    Proposal,
    Reason,
    Status,
    Verdict,
)
from curator.base.text import one_line, plain
from curator.guards import making
from curator.guidance.plans import Plan
from curator.memory import remembering
from curator.proposals import guarding, lifecycle, queue
from curator.proposals.preview import preview
from curator.redaction.redact import redact
from curator.review import writing
from curator.review.scope import Scope
from curator.store import decisions, proposals
from curator.store.database import Store
from curator.store.store_errors import StoreFailure
from curator.workspace import Workspace

_WHY_NOT_PENDING = {
    Status.ACCEPTED: "was already accepted; `curator undo {id}` takes that back",
    Status.REJECTED: "was already rejected; `curator undo {id}` takes that back",
    Status.KEPT: "is kept in memory; `curator undo {id}` returns it to the queue",
    Status.MERGED: "was merged into {parent}",
    Status.COVERED: "seems to be in the guidance already; `curator queue {id}` queues it all the same",
    Status.SUPERSEDED: "was superseded by a newer rule",
    Status.CANDIDATE: "was passed over; `curator queue {id}` queues it",
    Status.WITHDRAWN: "was withdrawn",
}


class Revision(NamedTuple):
    """What the reviewer changes about a proposal. None leaves a part as it is."""

    text: str | None = None
    target: str | None = None
    section: str | None = None
    # The existing rule that the text is to take the place of.
    rewrites: str | None = None
    # Whether it goes to the user's personal guidance files.
    personal: bool | None = None
    # Whether a guard is written with it; and its trigger, where that is not to be the suggested one.
    guarded: bool | None = None
    trigger: str | None = None

    def applied_to(self, proposal: Proposal) -> Proposal:
        revised = replace(proposal, touched=proposal.touched or any(part is not None for part in self))
        if self.text is not None:
            require_wording(proposal)
            text = validate_rule_text(self.text)
            revised.edited_text = "" if text == proposal.text else text
        if proposal.kind == GUARD and (self.target or self.section or self.guarded is False):
            raise CuratorError("This proposal is about a guard alone. Change its trigger, accept it or reject it.")
        if proposal.steps and (self.target or self.section):
            raise CuratorError("This proposal changes lines where they stand, so it has no other target.")
        if self.guarded is not None:
            revised.guarding = Guarding.ON if self.guarded else Guarding.OFF
        if self.guarded:
            guarding.require_guardable(proposal)
        if self.trigger:
            revised.trigger = making.from_line(revised.shown_text, self.trigger).described
        if self.target is not None:
            revised.target, revised.section = self.target, ""
        if self.section is not None:
            revised.section = validate_section(self.section)
        if self.personal is not None:
            revised.audience = Audience.PERSONAL if self.personal else Audience.TEAM
        if self.rewrites is not None:
            revised.action, revised.replaces = Edit.REWRITE, self.rewrites
        return revised


def require_wording(proposal: Proposal) -> None:
    if proposal.action == Edit.SEVERAL:
        raise CuratorError("This proposal changes several lines, so it has no one wording. Accept it, then edit them.")
    if proposal.action in (Edit.REMOVE, Edit.EXTRACT, Edit.UNGUARD):
        raise CuratorError("This proposal takes text out of a file, so it has no wording to edit.")


def new_batch() -> str:
    return os.urandom(8).hex()


def pending(store: Store, proposal_id: str) -> Proposal:
    """The proposal as it is now, if it is still undecided."""
    proposal = proposals.get(store, proposal_id)
    if proposal is None:
        raise StaleError(f"Proposal {proposal_id} is no longer in the store.")
    if proposal.status != Status.PENDING:
        why = _WHY_NOT_PENDING[proposal.status].format(id=proposal.id, parent=proposal.parent)
        raise StaleError(f"Proposal {proposal.id} {why}.")
    return proposal


def named(scope: Scope, prefixes: list[str]) -> list[tuple[Workspace, Proposal]]:
    """The pending proposals whose ids start so. All are looked up before any is decided."""
    found = {each.id: pending(scope.store, each.id) for each in map(scope.proposal, prefixes)}
    return [(scope.workspace(proposal.project), proposal) for proposal in found.values()]


def revise(workspace: Workspace, proposal_id: str, revision: Revision) -> Proposal:
    """Keep a changed text or target without deciding. One that could not be written is refused."""
    preview(workspace, revision.applied_to(pending(workspace.store, proposal_id)))
    return _save_revision(workspace, proposal_id, revision)


@contextmanager
def held(workspace: Workspace, proposal: Proposal) -> Iterator[None]:
    """While a person is editing a proposal, the drafter neither rewords nor drops it."""
    was_touched = pending(workspace.store, proposal.id).touched
    _set_touched(workspace, proposal.id, True)
    try:
        yield
    finally:
        _set_touched(workspace, proposal.id, was_touched)


def _set_touched(workspace: Workspace, proposal_id: str, is_touched: bool) -> None:
    with workspace.store.transaction():
        proposal = proposals.get(workspace.store, proposal_id)
        if proposal and proposal.status == Status.PENDING:
            proposal.touched = is_touched or bool(proposal.edited_text)
            lifecycle.update(workspace, proposal)


def _save_revision(workspace: Workspace, proposal_id: str, revision: Revision) -> Proposal:
    with workspace.store.transaction():
        proposal = revision.applied_to(pending(workspace.store, proposal_id))
        lifecycle.update(workspace, proposal)
    return proposal


def accept(
    workspace: Workspace,
    proposal_id: str,
    revision: Revision | None = None,
    shown: Plan | None = None,
    batch: str = "",
    automatic: bool = False,
) -> tuple[Decision, Plan]:
    """Write a proposal. Given the plan that was `shown`, it writes exactly that or nothing.

    Counting a new guard's past may take seconds, so whoever showed a plan does that, with `attempts.begin`.
    """
    revision = revision or Revision()
    with writing.one_at_a_time(workspace.store):
        proposal = pending(workspace.store, proposal_id)
        revised = revision.applied_to(proposal)
        try:
            workspace.drop_stale_guidance()
            plan = preview(workspace, revised)
            if shown is not None and shown.diff != plan.diff:
                raise StaleError(f"{plan.target} or the proposal changed, so nothing was written. Check the new diff.")
            decision = new_decision(workspace, proposal, _verdict_on(revised, revision), batch)
            decision.text, decision.target, decision.automatic = plan.text, plan.target, automatic
            writing.write_decision(workspace, decision, plan.changes)
        except CuratorError:
            if revision.text is not None and revision.rewrites is None:  # what a person typed is not lost
                with suppress(StoreFailure, CuratorError):
                    _save_revision(workspace, proposal_id, Revision(revision.text))
            workspace.forget_guidance()
            raise
    if plan.guard and shown is None:
        from curator.guards import attempts  # it loads the readers, which no other decision needs

        attempts.begin(workspace, plan.guard, decision.time)
    return decision, plan


def _verdict_on(revised: Proposal, revision: Revision) -> Verdict:
    if revision.rewrites:
        return Verdict.MERGED
    return Verdict.EDITED if revised.edited_text else Verdict.ACCEPTED


def accept_among_several(workspace: Workspace, proposal_id: str, shown: Plan | None, batch: str) -> None:
    """Each write shifts the next one's context, so what must be as `shown` is its file and its changed lines."""
    workspace.drop_stale_guidance()
    plan = preview(workspace, pending(workspace.store, proposal_id))
    if shown is None or (plan.target, plan.text) != (shown.target, shown.text) or plan.guard not in (None, shown.guard):
        raise StaleError("A diff is no longer the one that was shown.")
    accept(workspace, proposal_id, shown=plan, batch=batch)


def reject(workspace: Workspace, proposal_id: str, reason: Reason = Reason.NONE, batch: str = "") -> None:
    store = workspace.store
    with writing.one_at_a_time(store), store.transaction():
        decision = new_decision(workspace, pending(store, proposal_id), Verdict.REJECTED, batch)
        decision.reason = reason
        writing.record(workspace, decision)


def give_reason(scope: Scope, batch: str, reason: Reason) -> None:
    """For rejections that were just made. The result is as if they had been made with it."""
    store = scope.store
    with writing.one_at_a_time(store), store.transaction():
        for decision in decisions.of_batch(store, batch):
            decisions.save(store, replace(decision, reason=reason))
            lifecycle.follow_reason(scope.workspace(decision.project), scope.proposal(decision.proposal), reason)


def keep(workspace: Workspace, proposal_id: str, batch: str = "") -> None:
    """Move a proposal from the queue to memory, and pin it there."""
    store = workspace.store
    with writing.one_at_a_time(store), store.transaction():
        proposal = pending(store, proposal_id)
        if proposal.action != Edit.ADD:
            raise CuratorError(f"Proposal {proposal.id} corrects a file, so it is no learning. Accept or reject it.")
        remembering.remember(store, proposal, LearningSource.KEPT, pinned=True)
        writing.record(workspace, new_decision(workspace, proposal, Verdict.KEPT, batch))


def new_decision(workspace: Workspace, proposal: Proposal, verdict: Verdict, batch: str = "") -> Decision:
    (entry,) = queue.assess(workspace.store, [proposal], workspace.config)
    return Decision(
        project=proposal.project,
        proposal=proposal.id,
        action=verdict,
        time=clock.now(),
        text=proposal.shown_text,
        checkout=str(workspace.root),
        features=entry.features,
        prior=entry.prior,
        batch=batch or new_batch(),
    )


def validate_rule_text(text: str, what: str = "The text") -> str:
    if len(text) > RULE_CHARS:
        raise CuratorError(f"{what} has {len(text):,} characters, and the limit is {RULE_CHARS:,}. Shorten it.")
    text = redact(invisible.removed(plain(text))).strip()
    if not text:
        raise CuratorError(f"{what} is empty. Say what the rule is.")
    return text


def validate_section(title: str) -> str:
    return one_line(validate_rule_text(title, "The section")) if title.strip() else ""
