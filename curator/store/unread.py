"""Which sessions, and which lines of them, the drafter has read. A line is known by two hashes, and no text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from curator.base.records import Session
from curator.store.database import Store
from curator.store.table import EACH, each

# After this many failed calls, a session may be their cause, as with a provider's content filter.
SUSPECT_FROM = 2
_IS_UNREAD = (
    "project = ?1 AND prompts + commands + replies > 0 AND NOT is_drafting "
    "AND (prompts + commands > read_activity OR ?2 AND replies > read_replies)"
)


class Unread(NamedTuple):
    id: int
    updated: float
    hooked: float
    ended: float


def sessions(store: Store, project: int, with_prose: bool) -> list[Unread]:
    """Newest first, and then the suspects, which take turns."""
    order = f"failed_reads * (failed_reads >= {SUSPECT_FROM}), updated DESC, id DESC"
    sql = f"SELECT id, updated, hooked, ended FROM sessions WHERE {_IS_UNREAD} ORDER BY {order}"
    return list(map(Unread._make, store.run(sql, project, with_prose)))


def count(store: Store, project: int, with_prose: bool) -> int:
    return int(store.value(f"SELECT count(*) FROM sessions WHERE {_IS_UNREAD}", project, with_prose))


def count_failure(store: Store, session_ids: Iterable[int]) -> None:
    store.run(f"UPDATE sessions SET failed_reads = failed_reads + 1 WHERE id IN {EACH}", each(session_ids))


def mark_lines(store: Store, session: int, lines: Sequence[tuple[str, str]]) -> None:
    """Each line is its identity and its origin."""
    store.run_many("INSERT OR IGNORE INTO lines_read VALUES (?, ?, ?)", [(session, *line) for line in lines])


def identities_read(store: Store, session: Session, identities: Iterable[str]) -> set[str]:
    """Those that were read in any session of the project."""
    sql = (
        f"SELECT identity FROM lines_read CROSS JOIN sessions ON id = session WHERE identity IN {EACH} AND project = ?"
    )
    return {identity for (identity,) in store.run(sql, each(identities), session.project)}


def origins_replayed(store: Store, session: Session, origins: Iterable[str]) -> set[str]:
    """Those that were read in another session, where one of the two may be a replay of the other."""
    sql = (
        f"SELECT origin FROM lines_read CROSS JOIN sessions ON id = session WHERE origin IN {EACH} "
        "AND project = ? AND id != ? AND (? OR may_replay)"
    )
    return {origin for (origin,) in store.run(sql, each(origins), session.project, session.id, session.may_replay)}
