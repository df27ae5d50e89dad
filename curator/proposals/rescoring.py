"""What a proposal's evidence adds up to, and the scores of the sessions that gave it."""

import re
from collections.abc import Iterable

from curator.base.records import CLEANUP, MANUAL, Author, Evidence, Proposal, Reason, Session, Status, Strength
from curator.scoring import rubric
from curator.signals.kinds import FRAGMENT, KINDS, is_a_note
from curator.store import decisions, evidence, proposals, sessions
from curator.store.database import Store

SESSIONS_TO_REVIVE = 2
_REVIVING_REASONS = (Reason.ONE_OFF, Reason.VAGUE)
_NAMES_SOMETHING = re.compile(r"`[^`]|\w[/_]\w|\w\.[a-z]{2,4}\b")
_CUES_KEPT = 8


def follow_evidence(store: Store, proposal: Proposal, lead: Evidence | None, added: Evidence | None = None) -> None:
    """Set a proposal's counts and score. `lead` is its strongest evidence. Nothing is stored."""
    tally = (added and _tally_with(store, added)) or evidence.tally(store, proposal.id)
    proposal.sessions, proposal.repeats = tally.sessions, tally.repeats
    proposal.lead_session = lead.session if lead else 0
    if proposal.broken_in:
        proposal.sessions = proposal.repeats = len(proposal.broken_in)
        proposal.lead_session = proposal.broken_in[-1]
    if lead:
        proposal.first_seen = tally.first_seen
        # A person who asks for a rule has stated it, with no session to show for it.
        is_asked_for = proposal.kind == MANUAL or proposal.worded_by in (Author.PERSON, Author.MERGE)
        proposal.last_seen = max(tally.last_seen, proposal.last_seen) if is_asked_for else tally.last_seen
        if proposal.kind not in (MANUAL, CLEANUP):
            _follow_lead(store, proposal, lead)
    proposal.dropped = is_offline(store, proposal) and evidence.is_all_read(store, proposal.id)
    # The candidates in a synthesis are alike, not the same, so they are no repeat of one lesson.
    repeated = proposal.is_repeated and proposal.worded_by != Author.SYNTHESIS
    borne_out = lead is not None and lead.kind in KINDS and KINDS[lead.kind].is_borne_out(lead.features)
    names_something = bool(_NAMES_SOMETHING.search(proposal.text))
    proposal.score = rubric.lesson_score(proposal.strength or Strength.FAINT, repeated, names_something, borne_out)


def _tally_with(store: Store, added: Evidence) -> evidence.Tally | None:
    """A plain repeat adds one to the stored counts. To count all again for each would make an import quadratic."""
    was = proposals.get(store, added.proposal)
    if not was or was.repeats != was.sessions or not evidence.is_from_a_new_source(store, added):
        return None
    first, last = min(was.first_seen, added.time), max(was.last_seen, added.time)
    return evidence.Tally(was.sessions + 1, was.repeats + 1, first, last)


def is_offline(store: Store, proposal: Proposal) -> bool:
    """Whether the patterns found and worded it, and no person has touched it since."""
    is_unworded = proposal.worded_by in (Author.DETECTOR, Author.SYNTHESIS) and not proposal.confidence
    return is_unworded and proposal.is_detected and not decisions.any_on(store, proposal.id)


def is_a_fragment(store: Store, proposal: Proposal) -> bool:
    lead = evidence.strongest(store, proposal.id)
    return lead is not None and FRAGMENT in lead.features


def holds_a_note(store: Store, proposal: Proposal) -> bool:
    """Whether it, or any proposal merged into it, is a note from an agent's own memory."""
    return any(map(is_a_note, proposals.with_parts(store, proposal)))


def _follow_lead(store: Store, proposal: Proposal, lead: Evidence) -> None:
    """Take wording and routing from the strongest evidence, unless somebody has chosen them."""
    is_worded = proposal.worded_by != Author.DETECTOR
    proposal.strength = max(lead.strength, Strength.BORDERLINE if is_worded else Strength.FAINT)
    if proposal.confidence and lead.kind in KINDS:
        proposal.kind = lead.kind
    proposal.cues = sorted(lead.features, key=lambda name: -abs(lead.features[name]))[:_CUES_KEPT]
    if proposal.status in (Status.CANDIDATE, Status.PENDING) and not is_worded and not proposal.revived:
        proposal.text, proposal.paths = lead.rule, lead.paths
        if not proposal.was_queued:  # once in the queue, a reviewer may have chosen
            proposal.audience = lead.audience
    if session := sessions.get(store, lead.session):
        proposal.skills = session.skills


def has_come_back(store: Store, rejected: Proposal) -> bool:
    """Whether a rejected lesson has come up often enough since to be shown once more."""
    if rejected.revived or rejected.repeats - rejected.repeats_at_rejection < SESSIONS_TO_REVIVE:
        return False
    rejection = decisions.latest_on(store, rejected.id)
    return rejection is not None and rejection.reason in _REVIVING_REASONS


def rescore_sessions_of(store: Store, lessons: Iterable[Proposal]) -> None:
    rescore_sessions(store, [session for _, session in evidence.sessions_of(store, [each.id for each in lessons])])


def rescore_sessions(store: Store, ids: Iterable[int]) -> None:
    for session in sessions.several(store, ids):
        save_session(store, session)


def save_session(store: Store, session: Session) -> None:
    """Save a session with the score that its lessons and its counts now give."""
    semantic = session.semantic.get("actionability", 0) + session.semantic.get("gap", 0)
    scores = [lesson.score for lesson in proposals.of_session(store, session.id)]
    session.score = rubric.session_score(scores, semantic, session.prompts, session.questions)
    sessions.save(store, session)
