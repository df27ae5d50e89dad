"""The evidence for each proposal."""

from collections.abc import Iterable
from typing import NamedTuple

from curator.base.records import Evidence, Status
from curator.store.database import Store
from curator.store.table import EACH, Table, each

TABLE = Table("evidence", Evidence)
add, save, remove = TABLE.insert, TABLE.update, TABLE.delete


class Tally(NamedTuple):
    sessions: int
    repeats: int
    first_seen: float
    last_seen: float


def of_session(store: Store, session: int) -> list[Evidence]:
    return TABLE.select(store, "session = ? ORDER BY time, id", session)


def of_copies(store: Store, item: Evidence) -> list[Evidence]:
    """From the very same event in the project's other sessions, as a fork and its parent have."""
    same_event = "event_key = ?1 AND +origin = ?2 AND time = ?3 AND session != ?4"
    same_project = "(SELECT count(DISTINCT project) FROM sessions WHERE id IN (session, ?4)) = 1"
    return TABLE.select(store, f"{same_event} AND {same_project}", item.event_key, item.origin, item.time, item.session)


def of_event(store: Store, session: int, event_key: str) -> list[Evidence]:
    return TABLE.select(store, "event_key = ? AND +session = ?", event_key, session)


def of_proposals(store: Store, proposals: Iterable[str]) -> dict[str, list[Evidence]]:
    """Newest first."""
    found: dict[str, list[Evidence]] = {proposal: [] for proposal in proposals}
    for row in TABLE.select(store, f"proposal IN {EACH} ORDER BY time DESC, id DESC", each(found)):
        found[row.proposal].append(row)
    return found


def of_proposal(store: Store, proposal: str) -> list[Evidence]:
    return of_proposals(store, [proposal])[proposal]


def latest_from_scripts(store: Store, proposal: str, other_than: int, limit: int) -> list[Evidence]:
    by_script = "(SELECT json_extract(cursor, '$.info.is_headless') FROM sessions WHERE id = session)"
    condition = f"proposal = ? AND session != ? AND {by_script} ORDER BY id DESC LIMIT ?"
    return TABLE.select(store, condition, proposal, other_than, limit)


def newest(store: Store, limit: int) -> list[Evidence]:
    return TABLE.select(store, "1 ORDER BY id DESC LIMIT ?", limit)


def strongest(store: Store, proposal: str) -> Evidence | None:
    """What the user said or a command showed comes before an agent's own account."""
    order = (  # as in the index evidence_by_strength
        "kind IN ('manual', 'discovery'), exchange = '[]', strength DESC, exchange != '[]' AND kind != 'instruction'"
    )
    return TABLE.first(store, f"proposal = ? ORDER BY {order}, time, id", proposal)


def is_all_read(store: Store, proposal: str) -> bool:
    """Whether the drafter has read each session as far as this proposal's evidence in it."""
    # The first that is unread settles it, and that is most likely the newest.
    held = "SELECT 1 FROM evidence INDEXED BY evidence_by_proposal CROSS JOIN sessions ON sessions.id = session"
    unread = f"{held} WHERE proposal = ?1 AND (time > read_until OR read_until = 0) ORDER BY evidence.id DESC LIMIT 1"
    return bool(store.value(f"SELECT ({unread}) IS NULL AND EXISTS ({held} WHERE proposal = ?1)", proposal))


def is_from_a_new_source(store: Store, item: Evidence) -> bool:
    """Whether its proposal has other evidence, and none from its session or its origin."""
    other = "EXISTS (SELECT 1 FROM evidence WHERE id != ?1 AND {})"
    shared = ("+proposal = ?2 AND session = ?3", "+proposal = ?2 AND origin = ?4")
    sql = f"SELECT {other.format('proposal = ?2')} AND NOT {' AND NOT '.join(map(other.format, shared))}"
    return bool(store.value(sql, item.id, item.proposal, item.session, item.origin))


def repeats_found_offline(store: Store, proposal: str) -> int:
    """An agent's own word does not count."""
    sql = "SELECT min(count(DISTINCT session), count(DISTINCT origin)) FROM evidence WHERE proposal = ?"
    return int(store.value(f"{sql} AND exchange = '[]' AND kind NOT IN ('manual', 'discovery')", proposal))


def tally(store: Store, proposal: str, after: float = 0.0, until: float = float("inf")) -> Tally:
    sql = (
        "SELECT count(DISTINCT session), min(count(DISTINCT session), count(DISTINCT origin)), "
        "coalesce(min(time), 0), coalesce(max(time), 0) FROM evidence WHERE proposal = ? AND time > ? AND time <= ?"
    )
    return Tally(*store.run(sql, proposal, after or -1, until).fetchone())


def sessions_of(store: Store, proposals: Iterable[str]) -> list[tuple[str, int]]:
    sql = f"SELECT DISTINCT proposal, session FROM evidence WHERE proposal IN {EACH}"
    return store.run(sql, each(proposals)).fetchall()


def sessions_with_status(store: Store, status: Status) -> set[int]:
    sql = "SELECT session FROM proposals JOIN evidence ON proposal = proposals.id WHERE status = ?"
    return {session for (session,) in store.run(sql, status)}


def is_copy(store: Store, project: int, item: Evidence, may_replay: bool) -> bool:
    """Whether another session already holds this very event or, for a replay, these words after the same prompts."""
    sql = (
        "SELECT 1 FROM evidence CROSS JOIN sessions ON sessions.id = session "
        "WHERE {} = ? AND session != ? AND rule = ? AND project = ? AND ({})"
    )
    facts = (item.session, item.rule, project)
    if store.value(sql.format("event_key", "time = ? OR length(event_key) > 15"), item.event_key, *facts, item.time):
        return True
    return bool(store.value(sql.format("origin", "? OR may_replay"), item.origin, *facts, may_replay))


def move(store: Store, source: str, destination: str, first_proposals: Iterable[str] | None = None) -> None:
    """Hand a proposal's evidence to another: all of it, or what first joined one of `first_proposals`."""
    if first_proposals is None:
        store.run("UPDATE evidence SET proposal = ? WHERE proposal = ?", destination, source)
    else:
        sql = f"UPDATE evidence SET proposal = ? WHERE proposal = ? AND first_proposal IN {EACH}"
        store.run(sql, destination, source, each(first_proposals))
