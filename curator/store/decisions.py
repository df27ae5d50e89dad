"""Decisions, which are both the outcomes and the journal of writes."""

from curator.base.records import Decision, GitState
from curator.store.database import Store
from curator.store.table import Table, in_project

TABLE = Table("decisions", Decision, notes_changes=True, is_backed_up=lambda decision: True)
add, save, remove = TABLE.insert, TABLE.update, TABLE.delete


def get(store: Store, decision: int) -> Decision | None:
    return TABLE.first(store, "id = ?", decision)


def active(store: Store, project: int | None, limit: int = -1) -> list[Decision]:
    """Those not undone, newest first."""
    return TABLE.select(store, f"state = 'done' AND {in_project(project)} ORDER BY id DESC LIMIT ?", limit)


def active_after(store: Store, decision: Decision) -> list[Decision]:
    return TABLE.select(store, "id > ? AND +state = 'done' ORDER BY id DESC", decision.id)


def latest_on(store: Store, proposal: str) -> Decision | None:
    return TABLE.first(store, "proposal = ? AND +state = 'done' ORDER BY id DESC", proposal)


def any_on(store: Store, proposal: str) -> bool:
    return bool(store.value("SELECT 1 FROM decisions WHERE proposal = ?", proposal))


def of_batch(store: Store, batch: str) -> list[Decision]:
    return TABLE.select(store, "state = 'done' AND batch = ? ORDER BY id DESC", batch)


def batches(store: Store, project: int | None) -> list[str]:
    """Those not undone, newest first."""
    sql = f"SELECT batch FROM decisions WHERE state = 'done' AND {in_project(project)} ORDER BY id DESC"
    return list(dict.fromkeys(batch for (batch,) in store.run(sql)))


def undone_in_part(store: Store, project: int) -> list[Decision]:
    return TABLE.select(store, "state = 'undone' AND project = ? AND reversal != '[]' ORDER BY id DESC", project)


def unfinished(store: Store) -> list[Decision]:
    return TABLE.select(store, "state IN ('writing', 'undoing') ORDER BY id")


def lessons_for_calibration(store: Store, after: int, limit: int) -> list[Decision]:
    """The newest decisions that say what the reviewer wants, oldest first.

    A merge that wrote nothing is not yet an outcome, and "already covered" is no fault of the detector.
    """
    condition = (
        "state = 'done' AND id > ? AND NOT automatic AND reason != 'covered' "
        "AND (action IN ('accepted', 'edited', 'rejected') OR action = 'merged' AND journal != '[]') "
        "ORDER BY id DESC LIMIT ?"
    )
    return TABLE.select(store, condition, after, limit)[::-1]


def last_id(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM decisions"))


def automatic_since(store: Store, project: int, time: float) -> int:
    sql = "SELECT count(*) FROM decisions WHERE state IN ('done', 'undone') AND project = ? AND automatic AND time > ?"
    return int(store.value(sql, project, time))


def unacknowledged(store: Store, project: int | None) -> list[Decision]:
    return TABLE.select(store, f"state = 'done' AND {in_project(project)} AND automatic AND NOT acknowledged")


def acknowledge(store: Store, decision: Decision) -> None:
    store.run("UPDATE decisions SET acknowledged = 1 WHERE id = ?", decision.id)


def set_git_state(store: Store, decision: Decision, state: GitState) -> None:
    store.note_change(decision.project)
    store.run("UPDATE decisions SET git_state = ? WHERE id = ?", state, decision.id)


def of_checkout(store: Store, checkout: str) -> list[Decision]:
    return TABLE.select(store, "checkout = ?", checkout)
