"""Fitting the calibration model to the decisions made so far."""

from curator.base.records import GitState, Verdict
from curator.proposals import queue
from curator.scoring import calibration
from curator.scoring.calibration import Example, Model
from curator.store import decisions, facts
from curator.store.database import Store

_RESET_AFTER = "calibration counts decisions after"
_MOST_DECISIONS = 2_000


def fitted(store: Store) -> Model:
    """One model serves all projects, since the taste is the reviewer's. A rule that a commit removed was not wanted."""
    counted = decisions.lessons_for_calibration(store, facts.get(store, _RESET_AFTER, 0), _MOST_DECISIONS)
    unwanted = {each.id for each in counted if each.action == Verdict.REJECTED or each.git_state == GitState.REMOVED}
    return calibration.fit([Example(each.features, each.prior, each.id not in unwanted, each.time) for each in counted])


def refit(store: Store) -> Model:
    model = fitted(store)
    facts.put(store, queue.MODEL, model.to_json())
    return model


def refit_after_undo(store: Store) -> None:
    """An undone decision stops counting at once."""
    if queue.current_model(store).decisions:
        refit(store)


def reset(store: Store) -> None:
    """The decisions stay, and can be undone. They no longer teach."""
    with store.transaction():
        facts.put(store, _RESET_AFTER, decisions.last_id(store))
        refit(store)
