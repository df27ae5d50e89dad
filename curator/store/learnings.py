"""Memory, and the failures from which insights come."""

from curator.base.records import FailureRecord, Learning, LearningSource
from curator.store.database import Store
from curator.store.table import Table

_TABLE = Table(
    "learnings", Learning, notes_changes=True, is_backed_up=lambda each: each.source != LearningSource.FAILURES
)
_FAILURES = Table("failures", FailureRecord)
add, save, remove = _TABLE.insert, _TABLE.update, _TABLE.delete
add_failure, save_failure, remove_failure = _FAILURES.insert, _FAILURES.update, _FAILURES.delete


def get(store: Store, learning: int) -> Learning | None:
    return _TABLE.first(store, "id = ?", learning)


def visible(store: Store, project: int | None, limit: int = -1) -> list[Learning]:
    """The global tier and this project's, best first."""
    order = "ORDER BY pinned DESC, hits DESC, last_seen DESC, id DESC LIMIT ?"
    return _TABLE.select(store, f"(project IS NULL OR project = ?) AND NOT hidden {order}", project, limit)


def count(store: Store, project: int) -> int:
    sql = "SELECT count(*) FROM learnings WHERE (project IS NULL OR project = ?) AND NOT hidden"
    return int(store.value(sql, project))


def with_key(store: Store, project: int | None, key: str) -> Learning | None:
    return _TABLE.first(store, "key = ? AND +project IS ?", key, project)


def of_proposal(store: Store, proposal: str) -> list[Learning]:
    return _TABLE.select(store, "proposal = ?", proposal)


def expire(store: Store, before: float, min_hits: int) -> None:
    store.run("DELETE FROM learnings WHERE NOT pinned AND hits < ? AND max(last_seen, ingested) < ?", min_hits, before)
    store.run(
        "DELETE FROM failures WHERE max(time, ingested) < ? AND NOT EXISTS "
        "(SELECT 1 FROM learnings WHERE learnings.key = failures.key AND learnings.project IS failures.project)",
        before,
    )


def failing_subjects(store: Store, project: int) -> list[str]:
    sql = "SELECT DISTINCT subject FROM failures WHERE project IS NULL OR project = ?"
    return [subject for (subject,) in store.run(sql, project)]


def failures_of(store: Store, project: int | None, subject: str) -> list[FailureRecord]:
    return _FAILURES.select(store, "project IS ? AND subject = ? ORDER BY time, id", project, subject)


def failures_in(store: Store, project: int) -> list[FailureRecord]:
    """Those of a project's sessions, whether they are about it or about the machine."""
    condition = "(SELECT project FROM sessions WHERE sessions.id = session) = ? ORDER BY time, id"
    return _FAILURES.select(store, condition, project)


def failures_of_session(store: Store, session: int) -> list[FailureRecord]:
    return _FAILURES.select(store, "session = ?", session)


def has_failure(store: Store, event: str) -> bool:
    return bool(store.value("SELECT 1 FROM failures WHERE event = ?", event))


def remove_failures(store: Store, project: int | None, key: str) -> None:
    store.run("DELETE FROM failures WHERE project IS ? AND key = ?", project, key)
