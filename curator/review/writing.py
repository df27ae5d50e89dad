"""Changing files and the store together, so that a crash between the two loses and doubles nothing.

The intent is committed first, then the files are written, then the decision is completed. Whoever finds an
intent while holding the lock knows that its writer died, and finishes it from what reached the files.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from curator.base import log, state_files
from curator.base.errors import CuratorError
from curator.base.files import FileChange, remove_leftovers
from curator.base.records import Decision, DecisionState, Verdict
from curator.markdown import journal
from curator.memory import remembering
from curator.proposals import lifecycle
from curator.review import calibrating
from curator.store import decisions, projects
from curator.store.database import Store
from curator.store.store_errors import StoreFailure
from curator.workspace import Workspace

_LOCK = "decisions"


@contextmanager
def one_at_a_time(store: Store) -> Iterator[None]:
    """Every decision and every undo is made inside this, across all processes."""
    with state_files.lock(_LOCK):
        _finish_interrupted(store)
        yield


def recover(store: Store) -> None:
    if decisions.unfinished(store):
        with state_files.lock(_LOCK):
            _finish_interrupted(store)


def write_decision(workspace: Workspace, decision: Decision, changes: Sequence[FileChange]) -> None:
    decision.state, decision.journal = DecisionState.WRITING, [journal.record(change) for change in changes]
    decisions.add(workspace.store, decision)
    _write(workspace, decision, changes)


def write_undo(workspace: Workspace, decision: Decision) -> None:
    changes = journal.reversals(decision.journal)
    decision.state, decision.reversal = DecisionState.UNDOING, [journal.record(change) for change in changes]
    decisions.save(workspace.store, decision)
    _write(workspace, decision, changes)
    journal.remove_made_folders(decision.journal)
    # What an earlier undo had to leave for this rule's sake can go now.
    for earlier in decisions.undone_in_part(workspace.store, decision.project):
        with suppress(CuratorError, OSError):
            journal.write_all(journal.reversals(earlier.reversal))
            journal.remove_made_folders(earlier.reversal)
            earlier.reversal = journal.left_behind(earlier.reversal)
            decisions.save(workspace.store, earlier)


def _write(workspace: Workspace, decision: Decision, changes: Sequence[FileChange]) -> None:
    try:
        journal.write_all(changes)
    except CuratorError:
        with suppress(StoreFailure):  # the next command finishes it
            _abandon(workspace.store, decision)
        raise
    finally:
        workspace.forget_guidance()
    _complete(workspace, decision)


def _finish_interrupted(store: Store) -> None:
    for decision in decisions.unfinished(store):
        records = decision.journal if decision.state == DecisionState.WRITING else decision.reversal
        for entry in records:
            remove_leftovers(Path(entry["path"]))
        written = [entry for entry in records if journal.is_written(entry)]
        project = projects.get(store, decision.project)
        is_whole = len(written) == len(records)
        try:
            if is_whole and project:
                _complete(Workspace(store, project, Path(decision.checkout)), decision)
            else:
                journal.write_all(journal.reversals(written))
        except CuratorError as error:
            log.note(f"An interrupted write could not be finished: {error}")
        if not is_whole:
            _abandon(store, decision)


def _complete(workspace: Workspace, decision: Decision) -> None:
    with workspace.store.transaction():
        if decision.state == DecisionState.WRITING:
            record(workspace, decision)
        else:
            reverse(workspace, decision)


def _abandon(store: Store, decision: Decision) -> None:
    if decision.state == DecisionState.WRITING:
        decisions.remove(store, decision)
    else:
        decision.state, decision.reversal = DecisionState.DONE, []
        decisions.save(store, decision)


def record(workspace: Workspace, decision: Decision) -> None:
    """What a decision changes in the store. Like `reverse`, it runs inside a transaction."""
    decision.state = DecisionState.DONE
    if decision.id:
        decisions.save(workspace.store, decision)
    else:
        decisions.add(workspace.store, decision)
    lifecycle.decide(workspace, decision)
    if decision.action == Verdict.REJECTED:
        remembering.hide(workspace.store, decision.proposal, True)


def reverse(workspace: Workspace, decision: Decision) -> None:
    store = workspace.store
    decision.state, decision.reversal = DecisionState.UNDONE, journal.left_behind(decision.journal)
    decisions.save(store, decision)
    if decision.action == Verdict.REJECTED:
        remembering.hide(store, decision.proposal, False)
    elif decision.action == Verdict.KEPT:
        remembering.unkeep(store, decision.proposal)
    lifecycle.undo(workspace, decision)
    calibrating.refit_after_undo(store)
