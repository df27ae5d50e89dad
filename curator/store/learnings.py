"""Memory, and the failures from which insights come."""

from curator.base.records import FailureRecord, Learning, LearningSource
from curator.store.database import Store
from curator.store.table import Table

TABLE = Table(
    "learnings",
    Learning,
    notes_changes=True,
    is_backed_up=lambda each: each.pinned or each.source != LearningSource.FAILURES,
)
_FAILURES = Table("failures", FailureRecord)
add, save, remove = TABLE.insert, TABLE.update, TABLE.delete
add_failure, save_failure, remove_failure = _FAILURES.insert, _FAILURES.update, _FAILURES.delete


def get(store: Store, learning: int) -> Learning | None:
    return TABLE.first(store, "id = ?", learning)


def visible(store: Store, project: int | None, limit: int = -1) -> list[Learning]:
    """The global tier and this project's, best first."""
    order = "ORDER BY pinned DESC, hits DESC, last_seen DESC, id DESC LIMIT ?"
    return TABLE.select(store, f"(project IS NULL OR project = ?) AND NOT hidden {order}", project, limit)


def count(store: Store, project: int) -> int:
    sql = "SELECT count(*) FROM learnings WHERE (project IS NULL OR project = ?) AND NOT hidden"
    return int(store.value(sql, project))


def with_key(store: Store, project: int | None, key: str) -> Learning | None:
    return TABLE.first(store, "key = ? AND +project IS ?", key, project)


def of_proposal(store: Store, proposal: str) -> list[Learning]:
    return TABLE.select(store, "proposal = ?", proposal)


def expire(store: Store, before: float, min_hits: int) -> None:
    store.run("DELETE FROM learnings WHERE NOT pinned AND hits < ? AND max(last_seen, ingested) < ?", min_hits, before)
    store.run(
        "DELETE FROM failures WHERE max(time, ingested) < ? AND NOT EXISTS "
        "(SELECT 1 FROM learnings WHERE learnings.key = failures.key AND learnings.project IS failures.project)",
        before,
    )


def failing_subjects(store: Store, project: int) -> list[str]:
    # One index seek for each subject, where DISTINCT would read every failure.
    sql, found = "SELECT min(subject) FROM failures WHERE project IS ? AND subject > ?", []
    for tier in (None, project):
        subject = ""
        while subject := store.value(sql, tier, subject):
            found.append(subject)
    return found


def failures_of(store: Store, project: int | None, subject: str) -> list[FailureRecord]:
    return _FAILURES.select(store, "project IS ? AND subject = ? ORDER BY time, id", project, subject)


def latest_failures(store: Store, like: FailureRecord, limit: int, with_fix: bool = False) -> list[FailureRecord]:
    """Those of the same kind, newest first."""
    condition = "key = ? AND project IS ?" + (" AND fix != ''" if with_fix else "")
    return _FAILURES.select(store, f"{condition} ORDER BY time DESC, id DESC LIMIT ?", like.key, like.project, limit)


def sessions_failing(store: Store, like: FailureRecord) -> int:
    sql = "SELECT count(DISTINCT session) FROM failures WHERE key = ? AND project IS ?"
    return int(store.value(sql, like.key, like.project))


def has_failed_so(store: Store, like: FailureRecord) -> bool:
    """Whether its session has a failure of the same kind."""
    return bool(store.value("SELECT 1 FROM failures WHERE session = ? AND +key = ?", like.session, like.key))


def failure_at(store: Store, event: str) -> FailureRecord | None:
    return _FAILURES.first(store, "event = ?", event)


def failures_in(store: Store, project: int) -> list[FailureRecord]:
    """Those of a project's sessions, whether they are about it or about the machine."""
    condition = "(SELECT project FROM sessions WHERE sessions.id = session) = ? ORDER BY time, id"
    return _FAILURES.select(store, condition, project)


def failures_of_session(store: Store, session: int) -> list[FailureRecord]:
    return _FAILURES.select(store, "session = ?", session)


def remove_failures(store: Store, project: int | None, key: str) -> list[str]:
    """Returns the events that they came from."""
    among = "FROM failures WHERE project IS ? AND key = ?"
    removed = [event for (event,) in store.run(f"SELECT event {among}", project, key)]
    store.run(f"DELETE {among}", project, key)
    return removed
