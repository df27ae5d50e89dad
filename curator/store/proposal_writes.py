"""Writing proposals. Only `proposals.lifecycle` may, so that no change skips what has to follow it."""

from collections.abc import Iterable

from curator.base.records import Proposal
from curator.base.state_files import digest
from curator.store.database import Store
from curator.store.proposals import TABLE, get
from curator.store.table import EACH, each

save, remove = TABLE.update, TABLE.delete

_ID_LENGTH = 6


def add(store: Store, proposal: Proposal) -> None:
    seed = digest(proposal.text + proposal.replaces)
    while get(store, seed[:_ID_LENGTH]):
        seed = digest(seed)
    proposal.id = seed[:_ID_LENGTH]
    TABLE.insert(store, proposal)


def index(store: Store, proposal: Proposal, terms: Iterable[str]) -> None:
    rows = [(proposal.project, term, proposal.id) for term in sorted(terms)]
    store.run_many("INSERT OR IGNORE INTO terms (project, term, proposal) VALUES (?, ?, ?)", rows)


def unindex(store: Store, proposal: Proposal) -> None:
    store.run("DELETE FROM terms WHERE proposal = ?", proposal.id)


def mark_batched(store: Store, ids: Iterable[str]) -> None:
    store.run(f"UPDATE proposals SET batched = 1 WHERE id IN {EACH}", each(ids))


def expire_candidates(store: Store, before: float) -> None:
    store.run(
        "DELETE FROM proposals WHERE status = 'candidate' AND NOT EXISTS "
        "(SELECT 1 FROM evidence WHERE proposal = proposals.id AND max(time, ingested) >= ?)",
        before,
    )
