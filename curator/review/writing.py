"""Changing files and the store together, so that a crash between the two loses and doubles nothing.

The intent is committed first, then the files are written, then the decision is completed. Whoever finds an
intent while holding the lock knows that its writer died, and settles it from what reached the files.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from curator.base import log, state_files
from curator.base.errors import CuratorError
from curator.base.files import FileChange, remove_leftovers
from curator.base.records import Decision
from curator.proposals import lifecycle
from curator.store import decisions
from curator.store.database import Store, StoreFailure

_LOCK = "decisions"


@contextmanager
def deciding(store: Store) -> Iterator[None]:
    """One decision at a time, across all processes."""
    with state_files.lock(_LOCK):
        _settle_unfinished(store)
        yield


def recover(store: Store) -> None:
    if decisions.unfinished(store):
        with state_files.lock(_LOCK):
            _settle_unfinished(store)


def write_decision(store: Store, decision: Decision, changes: Sequence[FileChange]) -> None:
    from curator.markdown import journal

    decision.state, decision.journal = "writing", [journal.record(change) for change in changes]
    decisions.add(store, decision)
    _write_and_settle(store, decision, changes)


def take_back(store: Store, decision: Decision) -> None:
    from curator.markdown import journal

    changes = journal.reversals(decision.journal)
    decision.state, decision.reversal = "undoing", [journal.record(change) for change in changes]
    decisions.save(store, decision)
    _write_and_settle(store, decision, changes)
    journal.remove_made_folders(decision.journal)


def overwritten_by(store: Store, decision: Decision) -> Decision | None:
    """The latest standing decision that replaced or removed what this one wrote."""
    from curator.markdown import journal

    later = decisions.standing_after(store, decision)
    return next((each for each in later if journal.overwrites(each.journal, decision.journal)), None)


def _write_and_settle(store: Store, decision: Decision, changes: Sequence[FileChange]) -> None:
    from curator.markdown import journal

    try:
        journal.write_all(changes)
    except CuratorError:
        with suppress(StoreFailure):  # the next command settles it
            _abandon(store, decision)
        raise
    _complete(store, decision)


def _settle_unfinished(store: Store) -> None:
    for decision in decisions.unfinished(store):
        from curator.markdown import journal

        records = decision.journal if decision.state == "writing" else decision.reversal
        for record in records:
            remove_leftovers(Path(record["path"]))
        written = [record for record in records if journal.is_written(record)]
        if len(written) == len(records):
            _complete(store, decision)
            continue
        try:
            journal.write_all(journal.reversals(written))
        except CuratorError as error:
            log.note(f"An interrupted write could not be taken back: {error}")
        _abandon(store, decision)


def _complete(store: Store, decision: Decision) -> None:
    with store.transaction():
        if decision.state == "writing":
            lifecycle.carry_out(store, decision)
        else:
            lifecycle.reverse(store, decision)


def _abandon(store: Store, decision: Decision) -> None:
    if decision.state == "writing":
        decisions.remove(store, decision)
    else:
        decision.state, decision.reversal = "done", []
        decisions.save(store, decision)
