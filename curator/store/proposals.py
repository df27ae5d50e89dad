"""Proposals in every state, candidates included, and the index by which a repeat finds them."""

from collections import defaultdict
from collections.abc import Iterable

from curator.base.enums import Status
from curator.base.records import Proposal
from curator.base.state_files import digest
from curator.store.database import Store
from curator.store.table import EACH, Table, each, in_project

_TABLE = Table("proposals", Proposal, edited_text="draft")
save, remove = _TABLE.update, _TABLE.delete
_ID_LENGTH = 6
# A term that more proposals than this share says little, and only its newest holders are read.
_POSTINGS = 40


def add(store: Store, proposal: Proposal) -> None:
    seed = proposal.text + proposal.replaces
    while get(store, (seed := digest(seed))[:_ID_LENGTH]):
        pass
    proposal.id = seed[:_ID_LENGTH]
    _TABLE.insert(store, proposal)


def get(store: Store, proposal: str) -> Proposal | None:
    return _TABLE.first(store, "id = ?", proposal)


def several(store: Store, ids: Iterable[str]) -> dict[str, Proposal]:
    return {proposal.id: proposal for proposal in _TABLE.select(store, f"id IN {EACH}", each(ids))}


def starting_with(store: Store, prefix: str) -> list[Proposal]:
    return _TABLE.select(store, "id >= ? AND id < ? LIMIT 5", prefix, prefix + "\U0010ffff")


def with_status(store: Store, project: int | None, status: Status) -> list[Proposal]:
    return _TABLE.select(store, f"status = ? AND {in_project(project)} ORDER BY rowid", status)


def with_key(store: Store, project: int, key: str) -> list[Proposal]:
    """Newest first."""
    return _TABLE.select(store, "project = ? AND key = ? ORDER BY rowid DESC", project, key)


def children(store: Store, parent: str, status: Status) -> list[Proposal]:
    return _TABLE.select(store, "parent = ? AND +status = ? ORDER BY rowid", parent, status)


def pending_counts(store: Store) -> dict[int, int]:
    return dict(store.run("SELECT project, count(*) FROM proposals WHERE status = 'pending' GROUP BY 1").fetchall())


def pending_count(store: Store, project: int) -> int:
    return int(store.value("SELECT count(*) FROM proposals WHERE status = 'pending' AND project = ?", project))


def index(store: Store, proposal: Proposal, terms: Iterable[str]) -> None:
    rows = [(proposal.project, term, proposal.id) for term in sorted(terms)]
    store.run_many("INSERT OR IGNORE INTO terms (project, term, proposal) VALUES (?, ?, ?)", rows)


def sharing_terms(store: Store, project: int, terms: Iterable[str], limit: int = 16) -> list[Proposal]:
    """The proposals that share the most, and the rarest, of these terms."""
    weights: dict[str, float] = defaultdict(float)
    sql = "SELECT proposal FROM terms WHERE project = ? AND term = ? ORDER BY id DESC LIMIT ?"
    for term in sorted(terms):
        holders = store.run(sql, project, term, _POSTINGS).fetchall()
        for (holder,) in holders:
            weights[holder] += 1 / len(holders)
    best = sorted(weights, key=lambda holder: -weights[holder])[:limit]
    found = several(store, best)
    return [found[holder] for holder in best]


def mark_batched(store: Store, ids: Iterable[str]) -> None:
    store.run(f"UPDATE proposals SET batched = 1 WHERE id IN {EACH}", each(ids))


def expire_candidates(store: Store, before: float) -> None:
    store.run(
        "DELETE FROM proposals WHERE status = 'candidate' AND NOT EXISTS "
        "(SELECT 1 FROM evidence WHERE proposal = proposals.id AND max(time, ingested) >= ?)",
        before,
    )
