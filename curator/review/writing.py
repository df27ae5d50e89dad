"""Changing files and the store together, so that a crash between the two loses and doubles nothing.

The intent is committed first, then the files are written, then the decision is completed. Whoever finds an
intent while holding the lock knows that its writer died, and finishes it from what reached the files.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from curator.base import gate, log, state_files
from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.base.records import Decision, DecisionState, Verdict
from curator.markdown import journal
from curator.markdown.journal import Record
from curator.memory import remembering
from curator.proposals import lifecycle
from curator.review import calibrating, guard_journal
from curator.review.reversal import Reversal
from curator.store import decisions, projects
from curator.store.database import Store
from curator.store.store_errors import StoreFailure
from curator.workspace import Workspace

LOCK = "decisions"

Batch = Sequence[tuple[Workspace, Decision]]


@contextmanager
def one_at_a_time(store: Store) -> Iterator[None]:
    """Every decision and every undo is made inside this, across all processes."""
    with state_files.lock(LOCK):
        store.require_current()
        _finish_interrupted(store)
        yield


def recover(store: Store) -> None:
    if decisions.unfinished(store):
        with state_files.lock(LOCK):
            _finish_interrupted(store)


def write_decision(workspace: Workspace, decision: Decision, changes: Sequence[FileChange]) -> None:
    decision.state, decision.journal = DecisionState.WRITING, [guard_journal.record(change) for change in changes]
    decisions.add(workspace.store, decision)
    _write(workspace.store, [(workspace, decision)], changes)


def write_undo(store: Store, batch: Batch, changes: Sequence[FileChange]) -> None:
    """The decisions of a batch are undone together. Each change is journalled once, with one from its checkout."""
    waiting = list(changes)
    with store.transaction():
        for _, decision in batch:
            own = [change for change in waiting if change.root in (None, Path(decision.checkout))]
            waiting = [change for change in waiting if change not in own]
            decision.state, decision.reversal = DecisionState.UNDOING, [guard_journal.record(change) for change in own]
            decisions.save(store, decision)
    _write(store, batch, changes)
    for _, decision in batch:
        journal.remove_made_folders(decision.journal, Path(decision.checkout))
    for project in {decision.project for _, decision in batch}:
        _remove_what_was_left(store, project)


def _remove_what_was_left(store: Store, project: int) -> None:
    """What an earlier undo had to leave for another rule's sake may go now."""
    for earlier in decisions.undone_in_part(store, project):
        root = Path(earlier.checkout)
        with suppress(CuratorError):
            _take_back(earlier.reversal, root)
            journal.remove_made_folders(earlier.reversal, root)
            earlier.reversal = journal.left_behind(earlier.reversal, root)
            decisions.save(store, earlier)


def _take_back(entries: Sequence[Record], root: Path) -> None:
    reversal = Reversal()
    reversal.add_as_recorded(entries, root)
    journal.write_all(reversal.changes)


def _write(store: Store, batch: Batch, changes: Sequence[FileChange]) -> None:
    try:
        journal.write_all(changes)
    except CuratorError:
        with suppress(StoreFailure):  # the next command finishes it
            _abandon(store, [decision for _, decision in batch])
        raise
    finally:
        for workspace, _ in batch:
            workspace.forget_guidance()
    _complete(store, batch)


def _finish_interrupted(store: Store) -> None:
    """Under the lock only one write is ever under way, so all that are unfinished belong to it."""
    unfinished = decisions.unfinished(store)[::-1]
    written = [_written_part(decision) for decision in unfinished]
    is_whole = all(len(part) == len(_intent(each)) for each, part in zip(unfinished, written, strict=True))
    try:
        if not is_whole:
            for decision, part in zip(unfinished, written, strict=True):
                _take_back(part, Path(decision.checkout))
        elif unfinished:
            known = {project.id: project for project in projects.every(store)}
            _complete(
                store, [(Workspace(store, known[each.project], Path(each.checkout)), each) for each in unfinished]
            )
    except CuratorError as error:
        log.note(f"An interrupted write could not be finished: {error}")
    if not is_whole:
        _abandon(store, unfinished)


def _intent(decision: Decision) -> list[Record]:
    return decision.journal if decision.state == DecisionState.WRITING else decision.reversal


def _written_part(decision: Decision) -> list[Record]:
    written = []
    for entry in _intent(decision):
        place = journal.location(entry, Path(decision.checkout))
        gate.remove_leftovers(*place)
        with suppress(CuratorError):
            if journal.is_written(entry, gate.read(*place)):
                written.append(entry)
    return written


def _complete(store: Store, batch: Batch) -> None:
    with store.transaction():
        for workspace, decision in batch:
            if decision.state == DecisionState.WRITING:
                record(workspace, decision)
            else:
                _reverse(workspace, decision)


def _abandon(store: Store, unfinished: Sequence[Decision]) -> None:
    with store.transaction():
        for decision in unfinished:
            if decision.state == DecisionState.WRITING:
                decisions.remove(store, decision)
            else:
                decision.state, decision.reversal = DecisionState.DONE, []
                decisions.save(store, decision)


def record(workspace: Workspace, decision: Decision) -> None:
    """What a decision changes in the store. Like `_reverse`, it runs inside a transaction."""
    decision.state = DecisionState.DONE
    if decision.id:
        decisions.save(workspace.store, decision)
    else:
        decisions.add(workspace.store, decision)
    lifecycle.decide(workspace, decision)
    if decision.action == Verdict.REJECTED:
        remembering.hide(workspace.store, decision.proposal, True)


def _reverse(workspace: Workspace, decision: Decision) -> None:
    store = workspace.store
    decision.state = DecisionState.UNDONE
    decision.reversal = journal.left_behind(decision.journal, Path(decision.checkout))
    decisions.save(store, decision)
    if decision.action == Verdict.REJECTED:
        remembering.hide(store, decision.proposal, False)
    elif decision.action == Verdict.KEPT:
        remembering.unkeep(store, decision.proposal)
    lifecycle.undo(workspace, decision)
    calibrating.refit_after_undo(store)
