"""What a proposal's evidence adds up to, and the scores of the sessions that gave it."""

import re
from collections.abc import Iterable

from curator.base.enums import Strength
from curator.base.records import Evidence, Proposal, Session
from curator.scoring import rubric
from curator.store import decisions, evidence, proposals, sessions
from curator.store.database import Store

SESSIONS_TO_REVIVE = 2
_REVIVING_REASONS = ("one-off", "vague")
_NAMES_SOMETHING = re.compile(r"`[^`]|\w[/_]\w|\w\.[a-z]{2,4}\b")
_CUES_KEPT = 8


def after_merges(store: Store, proposal: Proposal) -> Proposal:
    while proposal.status == "merged" and (parent := proposals.get(store, proposal.parent)):
        proposal = parent
    return proposal


def is_detected(proposal: Proposal) -> bool:
    """Whether it stands on its evidence alone, with nobody having asked for it or worked on it."""
    touched = proposal.edited_text or proposal.target or proposal.worded_by in ("person", "agent", "merge")
    return proposal.kind in ("instruction", "recovery") and not touched


def settle(store: Store, proposal: Proposal) -> None:
    """Bring a proposal, and the scores that depend on it, into line with its evidence."""
    lead, score_before = evidence.strongest(store, proposal.id), proposal.score
    if lead is None and is_detected(proposal) and not decisions.any_on(store, proposal.id):
        _remove(store, proposal)
        return
    tally = evidence.tally(store, proposal.id)
    proposal.sessions, proposal.repeats = tally.sessions, tally.repeats
    proposal.lead_session = lead.session if lead else 0
    if lead:
        proposal.first_seen = tally.first_seen
        proposal.last_seen = max(tally.last_seen, proposal.last_seen if proposal.kind == "manual" else 0)
        _follow(store, proposal, lead)
    _score(proposal, lead)
    _set_status(store, proposal)
    proposals.save(store, proposal)
    if proposal.score != score_before:
        rescore_sessions(store, [session for _, session in evidence.sessions_of(store, [proposal.id])])


def rescore_sessions(store: Store, ids: Iterable[int]) -> None:
    for session in sessions.several(store, ids):
        score_session(store, session)
        sessions.save(store, session)


def score_session(store: Store, session: Session) -> None:
    lessons = proposals.several(store, {item.proposal for item in evidence.of_session(store, session.id)})
    semantic = session.semantic.get("actionability", 0) + session.semantic.get("gap", 0)
    scores = [lesson.score for lesson in lessons.values()]
    session.score = rubric.session_score(scores, semantic, session.prompts, session.questions)


def _follow(store: Store, proposal: Proposal, lead: Evidence) -> None:
    """Take wording and routing from the strongest evidence, unless somebody has chosen them."""
    if proposal.kind in ("manual", "cleanup"):
        return
    proposal.strength = max(lead.strength, Strength.BORDERLINE if proposal.worded_by else Strength.FAINT)
    proposal.cues = sorted(lead.features, key=lambda name: -abs(lead.features[name]))[:_CUES_KEPT]
    if proposal.status in ("candidate", "pending") and not proposal.worded_by:
        proposal.paths = lead.paths
        if not proposal.was_queued:  # once in the queue, a reviewer may have chosen
            proposal.audience = lead.audience
        if proposal.text != lead.rule:
            from curator.language.comparing.gist import terms

            proposal.text = lead.rule
            proposals.index(store, proposal, terms(lead.rule))
    if session := sessions.get(store, lead.session):
        proposal.skills = session.skills


def _score(proposal: Proposal, lead: Evidence | None) -> None:
    # The candidates in a synthesis are alike, not the same, so they are no repeat of one lesson.
    repeated = proposal.repeats > 1 and proposal.worded_by != "synthesis"
    borne_out = lead is not None and (lead.kind == "recovery" or "correction" in lead.features)
    names_something = bool(_NAMES_SOMETHING.search(proposal.text))
    proposal.score = rubric.lesson_score(proposal.strength or Strength.FAINT, repeated, names_something, borne_out)


def _set_status(store: Store, proposal: Proposal) -> None:
    if proposal.status in ("candidate", "pending") and is_detected(proposal):
        is_worth_showing = proposal.strength > Strength.FAINT or proposal.repeats > 1 or proposal.revived
        proposal.status = "pending" if is_worth_showing else "candidate"
    elif proposal.status == "rejected" and not proposal.revived:
        rejection = decisions.latest_on(store, proposal.id)
        came_back = proposal.repeats - proposal.repeats_at_rejection >= SESSIONS_TO_REVIVE
        if came_back and rejection and rejection.reason in _REVIVING_REASONS:
            proposal.status, proposal.revived = "pending", True


def _remove(store: Store, proposal: Proposal) -> None:
    proposals.remove(store, proposal)
    for older in proposals.children(store, proposal.id, "superseded"):
        older.status, older.parent = "pending", ""
        proposals.save(store, older)
