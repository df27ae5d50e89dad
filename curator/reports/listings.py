"""The sessions and decisions that both faces list."""

from collections.abc import Sequence
from typing import NamedTuple

from curator.base.events import Event
from curator.base.records import Decision, Proposal, Session, SessionSummary, Tier
from curator.proposals import queue
from curator.review.scope import Scope
from curator.store import decisions, events, proposals, sessions


class RatedSession(NamedTuple):
    summary: SessionSummary
    tier: Tier


class SessionRecord(NamedTuple):
    rated: RatedSession
    lessons: list[Proposal]
    events: list[Event]


def rated_sessions(scope: Scope, limit: int | None = None) -> list[RatedSession]:
    """Newest first."""
    return rate(scope, sessions.summaries(scope.store, scope.project_id, limit), scope.project_id)


def rate(scope: Scope, summaries: Sequence[SessionSummary], project: int | None) -> list[RatedSession]:
    entries = queue.queue(scope.store, project, scope.config)
    return list(map(RatedSession, summaries, queue.session_tiers(scope.store, summaries, entries, scope.config)))


def record_of(scope: Scope, session: Session) -> SessionRecord:
    (rated,) = rate(scope, list(sessions.summaries_of(scope.store, [session.id]).values()), session.project)
    return SessionRecord(rated, lessons_of(scope, session.id), events_of(scope, session.id))


def lessons_of(scope: Scope, session: int) -> list[Proposal]:
    return proposals.of_session(scope.store, session)


def events_of(scope: Scope, session: int) -> list[Event]:
    return events.latest(scope.store, session)


def opening_of(scope: Scope, session: int) -> str:
    first = events.first_prompt(scope.store, session)
    return first.text if first else ""


def history(scope: Scope) -> list[Decision]:
    """The decisions that were not undone, newest first."""
    return decisions.active(scope.store, scope.project_id)


def unseen_automatic_writes(scope: Scope) -> list[Decision]:
    return decisions.unacknowledged(scope.store, scope.project_id)
