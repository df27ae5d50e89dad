"""Sessions, with their counts and scores."""

import json
import os
from collections.abc import Iterable
from functools import lru_cache

from curator.base.records import Session, SessionSummary
from curator.store.database import Store
from curator.store.table import EACH, Table, decode_score, each, in_project

TABLE = Table("sessions", Session, {"file_version": "stamp"}, notes_changes=True)
add, save, remove = TABLE.insert, TABLE.update, TABLE.delete
_NEWEST_FIRST = "ORDER BY updated DESC, id DESC"
_decode_knowledge = lru_cache(maxsize=128)(json.loads)


def get(store: Store, session: int) -> Session | None:
    return TABLE.first(store, "id = ?", session)


def branch_of(store: Store, session: int) -> str:
    return os.fsdecode(store.value("SELECT branch FROM sessions WHERE id = ?", session) or "")


def several(store: Store, ids: Iterable[int]) -> list[Session]:
    return TABLE.select(store, f"id IN {EACH} {_NEWEST_FIRST}", each(ids))


def find(store: Store, host: str, native_id: str) -> Session | None:
    return TABLE.first(store, "native_id = ? AND host = ?", native_id, host)


def with_transcript(store: Store, path: str) -> Session | None:
    return TABLE.first(store, "transcript = ?", path)


def starting_with(store: Store, prefix: str, limit: int = -1) -> list[Session]:
    """Sessions whose id starts with `prefix`, an exact match first."""
    condition = "native_id >= ? AND native_id < ? ORDER BY native_id LIMIT ?"
    return TABLE.select(store, condition, prefix, prefix + "\U0010ffff", limit)


def summaries(store: Store, project: int | None, limit: int | None = None) -> list[SessionSummary]:
    """Sessions in which anything happened, newest first."""
    condition = f"{in_project(project)} AND prompts + commands + (files != '[]') > 0 {_NEWEST_FIRST} LIMIT ?"
    return _summaries(store, condition, -1 if limit is None else limit)


def summaries_of(store: Store, ids: Iterable[int]) -> dict[int, SessionSummary]:
    return {summary.id: summary for summary in _summaries(store, f"id IN {EACH}", each(ids))}


def exist(store: Store, project: int | None) -> bool:
    return bool(store.value(f"SELECT 1 FROM sessions WHERE {in_project(project)} AND prompts + commands > 0"))


def latest_with_prompt(store: Store, project: int, checkout: str | None = None) -> Session | None:
    if checkout is None:
        return TABLE.first(store, f"project = ? AND prompts > 0 {_NEWEST_FIRST}", project)
    return TABLE.first(store, f"project = ? AND checkout = ? AND prompts > 0 {_NEWEST_FIRST}", project, checkout)


def checkouts(store: Store, project: int) -> list[str]:
    # One index seek for each checkout, where DISTINCT would read every session.
    found = [""]
    sql = "SELECT min(checkout) FROM sessions WHERE project = ? AND checkout > ?"
    while following := store.value(sql, project, found[-1]):
        found.append(following)
    return list(map(os.fsdecode, found[1:]))


def hosts_seen(store: Store, project: int, among_latest: int = 500) -> list[str]:
    sql = f"SELECT DISTINCT host FROM (SELECT host FROM sessions WHERE project = ? {_NEWEST_FIRST} LIMIT ?)"
    return sorted(host for (host,) in store.run(sql, project, among_latest))


def watched(store: Store, since: float) -> list[tuple[int, str, str]]:
    """The id, transcript and its version of each session for which a hook fired after `since`."""
    sql = "SELECT id, transcript, stamp FROM sessions WHERE hooked > 0 AND hooked > ? AND transcript != ''"
    return store.run(sql, since).fetchall()


def to_read_again(store: Store) -> list[Session]:
    """A repair or a migration marks them with a word in the place of their transcript's version."""
    return TABLE.select(store, "stamp = 'again' ORDER BY started")


def start_over(store: Store, session: int) -> None:
    """Forget its events, so that its transcript gives them afresh. Its evidence stays."""
    store.run("DELETE FROM events WHERE session = ?", session)
    store.run(
        "UPDATE sessions SET stamp = 'again', cursor = '{}', conversation = '', expired_until = 0, prompts = 0, "
        "stand_ins = 0, questions = 0, commands = 0, failed_commands = 0 WHERE id = ?",
        session,
    )


def of_project(store: Store, project: int) -> list[Session]:
    return TABLE.select(store, "project = ?", project)


def last_hook(store: Store, project: int, host: str) -> float:
    return store.value("SELECT max(hooked) FROM sessions WHERE project = ? AND host = ?", project, host) or 0.0


def still_standing_in(store: Store, project: int, host: str, start: float, end: float) -> list[Session]:
    """Sessions, last hooked in that period, whose transcript supplied none of their prompts."""
    condition = "project = ? AND host = ? AND stand_ins > 0 AND stand_ins = prompts AND hooked BETWEEN ? AND ?"
    return TABLE.select(store, condition, project, host, start, end)


def latest_of_host(store: Store, project: int, host: str, limit: int) -> list[Session]:
    condition = f"project = ? AND host = ? AND transcript != '' {_NEWEST_FIRST} LIMIT ?"
    return TABLE.select(store, condition, project, host, limit)


def scored_before(store: Store, detector: int) -> list[int]:
    return [row[0] for row in store.run("SELECT id FROM sessions WHERE detector < ? ORDER BY detector, id", detector)]


def overlapping(store: Store, project: int, host: str, start: float, end: float) -> list[Session]:
    return TABLE.select(store, "project = ? AND updated >= ? AND started <= ? AND host = ?", project, start, end, host)


def start_times(store: Store, project: int) -> list[float]:
    sql = "SELECT started FROM sessions WHERE project = ? AND prompts > 0 ORDER BY started"
    return [started for (started,) in store.run(sql, project)]


def mark_evaluated(store: Store, ids: Iterable[int], time: float) -> int:
    sql = f"UPDATE sessions SET evaluated = ? WHERE evaluated = 0 AND id IN {EACH}"
    return store.run(sql, time, each(ids)).rowcount


def move_checkout(store: Store, project: int, old: str, new: str) -> None:
    store.run("UPDATE sessions SET checkout = ? WHERE project = ? AND checkout = ?", new, project, old)


def _summaries(store: Store, condition: str, *values: object) -> list[SessionSummary]:
    rows = store.run(f"SELECT {', '.join(SessionSummary._fields)} FROM sessions WHERE {condition}", *values)
    make = SessionSummary._make
    return [
        make((*row[:6], os.fsdecode(row[6]), *row[7:10], _decode_knowledge(row[10]), decode_score(row[11]), *row[12:]))
        for row in rows
    ]


def set_file_version(store: Store, session: int, version: str) -> None:
    store.run("UPDATE sessions SET stamp = ? WHERE id = ?", version, session)


def identities(store: Store, project: int) -> list[tuple[str, str]]:
    return store.run("SELECT host, native_id FROM sessions WHERE project = ?", project).fetchall()
