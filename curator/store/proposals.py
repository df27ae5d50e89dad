"""Reading proposals in every state, and the index by which a repeat finds them."""

from collections.abc import Iterable

from curator.base.records import Proposal, Status
from curator.store.database import Store
from curator.store.table import EACH, Table, each, in_project

# The fact that says with which version of the terms the index was made.
INDEXED_BY = "version of the terms"

TABLE = Table(
    "proposals",
    Proposal,
    {"edited_text": "draft", "trigger": "guard_trigger", "others": "seen_by_others"},
    notes_changes=True,
    is_backed_up=lambda each: bool(each.worded_by or each.touched or each.edited_text),
)

# A term that more proposals than this share says little, and only its newest holders are read.
_POSTINGS = 40


def get(store: Store, proposal: str) -> Proposal | None:
    return TABLE.first(store, "id = ?", proposal)


def several(store: Store, ids: Iterable[str]) -> dict[str, Proposal]:
    return {proposal.id: proposal for proposal in TABLE.select(store, f"id IN {EACH}", each(ids))}


def every(store: Store) -> list[Proposal]:
    return TABLE.select(store, "1")


def starting_with(store: Store, prefix: str) -> list[Proposal]:
    return TABLE.select(store, "id >= ? AND id < ? LIMIT 5", prefix, prefix + "\U0010ffff")


def with_status(store: Store, project: int | None, status: Status) -> list[Proposal]:
    return TABLE.select(store, f"status = ? AND {in_project(project)} ORDER BY rowid", status)


def of_guards(store: Store, project: int) -> list[Proposal]:
    return TABLE.select(store, "project = ? AND kind = 'guard'", project)


def with_key(store: Store, project: int, key: str) -> list[Proposal]:
    """Newest first."""
    return TABLE.select(store, "project = ? AND key = ? ORDER BY rowid DESC", project, key)


def children(store: Store, parent: str, status: Status) -> list[Proposal]:
    return children_of(store, [parent], status)


def children_of(store: Store, parents: Iterable[str], status: Status) -> list[Proposal]:
    return TABLE.select(store, f"parent IN {EACH} AND +status = ? ORDER BY rowid", each(parents), status)


def after_merges(store: Store, proposal: Proposal) -> Proposal:
    """The proposal that holds this one's lesson now: itself, unless it was merged."""
    while proposal.status == Status.MERGED and (parent := get(store, proposal.parent)):
        proposal = parent
    return proposal


def with_parts(store: Store, proposal: Proposal) -> list[Proposal]:
    """A proposal, and all that were merged into it."""
    parts = children(store, proposal.id, Status.MERGED)
    return [proposal, *(member for part in parts for member in with_parts(store, part))]


def of_session(store: Store, session: int) -> list[Proposal]:
    return TABLE.select(store, "id IN (SELECT proposal FROM evidence WHERE session = ?)", session)


def pending_counts(store: Store) -> dict[int, int]:
    return dict(store.run("SELECT project, count(*) FROM proposals WHERE status = 'pending' GROUP BY 1").fetchall())


def pending_count(store: Store, project: int) -> int:
    return int(store.value("SELECT count(*) FROM proposals WHERE status = 'pending' AND project = ?", project))


def holders_of_terms(store: Store, project: int, terms: Iterable[str]) -> dict[str, list[str]]:
    sql = "SELECT proposal FROM terms WHERE project = ? AND term = ? ORDER BY id DESC LIMIT ?"
    return {term: [holder for (holder,) in store.run(sql, project, term, _POSTINGS)] for term in sorted(terms)}
