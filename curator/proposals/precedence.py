"""Where a lesson stands against the guidance and against other proposals. It only judges; `lifecycle` acts."""

from collections.abc import Sequence
from pathlib import Path

from curator.base import checkout, clock
from curator.base.records import MANUAL, Audience, Author, Decision, Edit, GitState, Proposal, Reason, Status
from curator.guidance.history import WRITTEN_EARLIER, Written, rule_states, written_at
from curator.guidance.index import Guidance, Rule
from curator.language.comparing.parsed_rule import terms
from curator.language.comparing.relation import Relation, is_same_wording, relate
from curator.language.similarity import rank
from curator.markdown import journal
from curator.signals.kinds import DISCOVERY, RECOVERY, commands_in
from curator.store import decisions, proposals
from curator.store.database import Store
from curator.workspace import Workspace

_DAYS_TO_STAND = 7
_COMPARED = 16


def covering_rule(workspace: Workspace, proposal: Proposal) -> Rule | None:
    if proposal.action != Edit.ADD or proposal.edited_text or not workspace.root.is_dir():
        return None
    guidance = workspace.guidance
    said = (rule for rule in guidance.coverings(proposal.text) if not guidance.is_for_other_hosts(rule.target))
    if proposal.touched or (proposal.kind == MANUAL and proposal.worded_by != Author.AGENT):
        said = (rule for rule in said if is_same_wording(rule.meaning, proposal.text))  # a person has asked for it
    if proposal.kind == MANUAL:
        if proposal.audience != Audience.TEAM:  # one project's file does not reach the others
            return next((rule for rule in said if rule.target.startswith("~")), None)
        return next((rule for rule in said if proposal.target in ("", rule.target)), None)
    rule = next(said, None)
    if rule is None and proposal.kind == RECOVERY.name and proposal.is_detected and not proposal.confidence:
        return _recommending(guidance, proposal.text)
    return rule


def _recommending(guidance: Guidance, recovery: str) -> Rule | None:
    """Guidance that already gives the commands which worked covers a recovery, unless it gives the failed one too."""
    right, wrong = commands_in(recovery)
    rules = list(map(guidance.recommending, right))
    return rules[0] if rules and all(rules) and not any(map(guidance.recommending, wrong)) else None


def misplaced(workspace: Workspace, only: Proposal | None = None) -> list[Proposal]:
    """Pending proposals that the guidance has come to say, and once-pending ones that it says no longer."""
    store, project = workspace.store, workspace.project.id
    if only:
        return [only] if covering_rule(workspace, only) else []
    if not workspace.root.is_dir():
        return []
    found = [each for each in proposals.with_status(store, project, Status.PENDING) if covering_rule(workspace, each)]
    for each in proposals.with_status(store, project, Status.COVERED):
        if each.was_queued and not covering_rule(workspace, each) and not _was_removed(workspace, each):
            found.append(each)
    return found


def _was_removed(workspace: Workspace, covered: Proposal) -> bool:
    # A rule that went at once was undone, and another branch may never have had it.
    has_stood_long = clock.now() - covered.covered_since > _DAYS_TO_STAND * clock.DAY
    return has_stood_long and covered.covered_on == checkout.branch(workspace.root)


def has_lapsed(workspace: Workspace, proposal: Proposal, time: float) -> bool:
    """Whether a rule that was once in the guidance had left it by `time`, so that saying it again is news."""
    if proposal.status == Status.COVERED:
        return not (covering_rule(workspace, proposal) or covering_rule(workspace.with_all_guidance(), proposal))
    decision = decisions.latest_on(workspace.store, proposal.id) if proposal.status == Status.ACCEPTED else None
    if decision is None or time <= proposal.last_seen or is_still_said(workspace, decision.text):
        return False
    if time > decision.time:
        written = Written(decision.target, decision.text, decision.time)
        if rule_states(workspace.checkout_of(decision), [written])[0] in (GitState.REMOVED, GitState.MISSING):
            return True
    return workspace.guidance.contradicted(decision.text) is not None


def is_still_said(workspace: Workspace, text: str) -> bool:
    """Anywhere. The guidance at hand is asked first, since reading every folder's is slow."""
    return bool(workspace.guidance.covering(text) or workspace.with_all_guidance().guidance.covering(text))


def overwritten_by(store: Store, decision: Decision) -> Decision | None:
    """The latest decision in force that replaced or removed what this one wrote."""
    later = decisions.active_after(store, decision)
    return next((each for each in later if journal.overwrites(each.journal, decision.journal)), None)


def time_of(workspace: Workspace, rule: Rule) -> float:
    """When a rule of the guidance was written."""
    path = Path(rule.target).expanduser() if rule.target.startswith("~/") else workspace.root / rule.target
    return written_at(path, rule.line)


def is_overtaken_by_guidance(workspace: Workspace, proposal: Proposal) -> bool:
    """Whether the guidance took the opposite side after the lesson last came up. That evicts nothing from the queue."""
    if not proposal.is_detected or proposal.status == Status.PENDING or not workspace.root.is_dir():
        return False
    rule = workspace.guidance.contradicted(proposal.text)
    return rule is not None and time_of(workspace, rule) > proposal.last_seen


def rivals_of(workspace: Workspace, proposal: Proposal) -> list[Proposal]:
    """The proposals that contradict this one and still hold: pending, accepted, or rejected as covered."""
    if proposal.action != Edit.ADD:
        return []
    others = [each for each in related_proposals(workspace, proposal.shown_text) if each.id != proposal.id]
    return [each for each in others if _holds(workspace.store, each) and are_opposed(each, proposal)]


def are_opposed(one: Proposal, other: Proposal) -> bool:
    return relate(one.shown_text, other.shown_text) is Relation.CONTRADICTS


def _holds(store: Store, proposal: Proposal) -> bool:
    if proposal.status == Status.REJECTED and (rejection := decisions.latest_on(store, proposal.id)):
        return rejection.reason == Reason.COVERED
    return proposal.status in (Status.PENDING, Status.ACCEPTED)


def newer_rival(proposal: Proposal, rivals: Sequence[Proposal]) -> Proposal | None:
    newer = (rival for rival in rivals if _stated_at(rival) > proposal.last_seen)
    return next((rival for rival in newer if _may_supersede(rival, proposal)), None)


def older_rivals(proposal: Proposal, rivals: Sequence[Proposal]) -> list[Proposal]:
    older = (rival for rival in rivals if rival.status == Status.PENDING and rival.last_seen <= proposal.last_seen)
    return [rival for rival in older if _may_supersede(proposal, rival) and not rival.touched]


def gives_way(proposal: Proposal) -> bool:
    """Whether a newer rival keeps it out of the queue. What a person is working on must not vanish."""
    return proposal.is_detected or _is_agents_own(proposal) or proposal.status == Status.SUPERSEDED


def _may_supersede(newer: Proposal, older: Proposal) -> bool:
    """An agent's word does not displace a person's."""
    return not _is_agents_own(newer) or _is_agents_own(older)


def _is_agents_own(proposal: Proposal) -> bool:
    is_adopted = proposal.edited_text or proposal.status == Status.ACCEPTED
    is_submitted = proposal.kind == MANUAL and proposal.worded_by == Author.AGENT
    return (is_submitted or proposal.kind == DISCOVERY.name) and not is_adopted


def _stated_at(proposal: Proposal) -> float:
    if proposal.status == Status.ACCEPTED and not proposal.sessions:
        return proposal.last_seen - WRITTEN_EARLIER
    return proposal.last_seen


def related_proposals(workspace: Workspace, text: str) -> list[Proposal]:
    """Those that may hold the same lesson as `text`, or its opposite; the likeliest first."""
    best = rank(proposals.holders_of_terms(workspace.store, workspace.project.id, terms(text)), _COMPARED)
    found = proposals.several(workspace.store, best)
    return [found[each] for each in best]
