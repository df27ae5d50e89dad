"""Offering a guard for a written rule that was ignored, and the removal of one that agents override."""

from contextlib import suppress

from curator.base import checkout, clock
from curator.base.errors import CuratorError
from curator.base.guard import Guard
from curator.base.records import GUARD, Edit, Proposal, Session, Status, Strength
from curator.base.text import counted
from curator.guards import files, making, rules
from curator.guards.files import GuardFile
from curator.guards.replay import PastSession, replay
from curator.guards.tally import tallies
from curator.guidance import reach
from curator.guidance.index import Rule
from curator.hosts.registry import HOSTS
from curator.proposals import guarding, lifecycle
from curator.redaction.redact import holds_secret
from curator.store import decisions, events, evidence, proposals, sessions
from curator.workspace import Workspace


def after_repeat(
    workspace: Workspace, holder: Proposal, session_id: int, time: float, trigger: str = "", is_broken: bool = False
) -> None:
    """A lesson came up at `time`. `trigger` and `is_broken` are the drafter's word. Call it inside a transaction."""
    text, since = _as_written(workspace, holder)
    if not text or time <= since:
        return
    workspace = workspace.with_all_guidance()
    if (rule := rules.rule_saying(workspace.guidance, text)) is None:
        return
    guard = _guard_for(rule, trigger or holder.trigger, holder)
    if guard is None or _is_guarded(workspace, guard):
        return
    session = sessions.get(workspace.store, session_id)
    if session is None or not _had_it(workspace, session, rule, since):
        return
    offer = proposal_for(workspace, Edit.GUARD, guard, rule.target)
    known = _offered_before(workspace, offer)
    if known and known.status == Status.PENDING and known.about == holder.id:
        known.last_seen, known.arrived = max(known.last_seen, time), clock.now()
        known.broken_in = list(dict.fromkeys([*known.broken_in, session.id]))
        lifecycle.update(workspace, known)
    # A user may also state a rule before anything has gone wrong.
    elif not known and (is_broken or _would_have_helped(workspace, session, guard, time)):
        offer.about, offer.broken_in, offer.first_seen, offer.last_seen = holder.id, [session.id], time, time
        offer.note = f"{rule.target}:{rule.line} says this, and the agent broke it all the same."
        lifecycle.add(workspace, offer)


def proposal_for(workspace: Workspace, action: Edit, guard: Guard, target: str) -> Proposal:
    """`target` is the file of the rule, or of the guard. Nothing is stored."""
    proposal = Proposal(workspace.project.id, GUARD, guard.rule, action=action, target=target)
    proposal.trigger, proposal.strength = guard.described, Strength.CLEAR
    proposal.first_seen = proposal.last_seen = clock.now()
    return proposal


def removal_of(workspace: Workspace, entry: files.Entry) -> Proposal:
    if holds_secret(" ".join(entry.guard.fields.values())):
        raise CuratorError(
            f"That guard seems to hold a secret, which this would store. Edit {entry.file.name} by hand."
        )
    return proposal_for(workspace, Edit.UNGUARD, entry.guard, "~" if entry.file.root is None else "")


def follow(workspace: Workspace) -> None:
    """Withdraw the offers that are no longer called for, and offer to remove what is nearly always overridden."""
    store = workspace.store
    if not workspace.root.is_dir():
        return
    for offer in proposals.of_guards(store, workspace.project.id):
        if offer.status == Status.PENDING and not _still_holds(workspace, offer):
            with store.transaction():
                if (now := proposals.get(store, offer.id)) and now.status == Status.PENDING:
                    lifecycle.withdraw(store, now)
    for entry, tally in tallies(workspace.project.root, files.in_force(workspace.root)):
        if tally.is_mostly_overridden:
            with suppress(CuratorError), store.transaction():
                offer = removal_of(workspace, entry)
                reminders = counted(len(tally.stopped), "reminder")
                offer.note = f"Remove this guard: after {tally.overridden} of {reminders}, the agent repeated its call."
                if not _offered_before(workspace, offer):
                    lifecycle.add(workspace, offer)


def forget_erased(workspace: Workspace) -> None:
    """An offer's trigger may be a session's words, so it goes with the last of them unless it was written."""
    store = workspace.store
    for offer in (each for each in proposals.of_guards(store, workspace.project.id) if each.about):
        left = {item.session for item in evidence.of_proposal(store, offer.about)}
        offer.broken_in = [session for session in offer.broken_in if session in left]
        if offer.broken_in or offer.status == Status.ACCEPTED:
            lifecycle.update(workspace, offer)
        else:
            lifecycle.remove(workspace, offer)


def _offered_before(workspace: Workspace, offer: Proposal) -> Proposal | None:
    """A rule whose guard was removed is not offered another."""
    for each in proposals.of_guards(workspace.store, offer.project):
        is_same = offer.action == Edit.GUARD or (each.action, each.trigger) == (offer.action, offer.trigger)
        if each.text == offer.text and is_same and each.status != Status.WITHDRAWN:
            return each
    return None


def _still_holds(workspace: Workspace, offer: Proposal) -> bool:
    if offer.action == Edit.UNGUARD:
        return bool(guarding.held_for(GuardFile.for_rule_in(offer.target, workspace.root), offer))
    if not offer.about:
        return True
    is_shown = any(item.session in offer.broken_in for item in evidence.of_proposal(workspace.store, offer.about))
    is_guarded = any(entry.guard.rule == offer.text for entry in files.in_force(workspace.root))
    return is_shown and not is_guarded and rules.rule_saying(workspace.guidance, offer.text) is not None


def _as_written(workspace: Workspace, holder: Proposal) -> tuple[str, float]:
    """The lesson's text and since when the guidance says it. Empty if it does not."""
    if holder.status == Status.COVERED:
        return holder.text, holder.covered_since
    decision = decisions.latest_on(workspace.store, holder.id) if holder.status == Status.ACCEPTED else None
    return (decision.text, decision.time) if decision else ("", 0.0)


def _guard_for(rule: Rule, trigger: str, holder: Proposal) -> Guard | None:
    """The rule may only say what to use, where the correction names what not to."""
    if holds_secret(rule.meaning):
        return None
    own = making.suggested_by(rule.meaning) or making.suggested_by(holder.text)
    for line in filter(None, (trigger, own and own.described)):
        with suppress(CuratorError):
            return making.from_line(rule.meaning, line)
    return None


def _is_guarded(workspace: Workspace, guard: Guard) -> bool:
    return any(guard.is_akin_to(entry.guard) for entry in files.in_force(workspace.root))


def _had_it(workspace: Workspace, session: Session, rule: Rule, since: float) -> bool:
    """Whether the session's agent was given the rule, and could be guarded. If not, a guard is the wrong remedy."""
    guidance, host = workspace.guidance, HOSTS.get(session.host)
    if host is None or not host.can_guard or session.started < since:
        return False
    if not guidance.loading(host, rule.target).is_dependable or reach.is_cut_off(guidance, host, rule):
        return False
    is_elsewhere = session.branch != checkout.branch(workspace.root) and not rule.target.startswith("~")
    return not (is_elsewhere and reach.is_missing_on(guidance, session.branch, rule.target, rule.text))


def _would_have_helped(workspace: Workspace, session: Session, guard: Guard, time: float) -> bool:
    earlier = (event for event in events.latest(workspace.store, session.id) if event.time <= time)
    return bool(replay(guard, [PastSession.of(session, earlier)]).hits)
