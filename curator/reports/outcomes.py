"""Recording outcomes, and learning from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from curator.base import clock
from curator.base.records import Decision
from curator.base.text import one_line
from curator.proposals import queue
from curator.scoring import calibration, calibration_report
from curator.scoring.calibration import Example, Model
from curator.store import decisions, facts, proposals, sessions
from curator.store.database import Store
from curator.workspace import Workspace

_RESET_AFTER = "calibration counts decisions after"
_MOST_DECISIONS = 2_000


@dataclass(slots=True)
class Recorded:
    evaluations: int = 0
    # What moved, a sentence each.
    news: list[str] = field(default_factory=list)


def record(store: Store, workspaces: Sequence[Workspace], session_ids: Sequence[int]) -> Recorded:
    recorded = Recorded(sessions.mark_evaluated(store, session_ids, clock.now()))
    for workspace in workspaces:
        for decision, state in follow_git(workspace):
            if state in ("committed", "removed"):
                verb = "is committed in" if state == "committed" else "was removed by a commit from"
                recorded.news.append(f'"{one_line(decision.text, 60)}" {verb} {decision.target}.')
    before = queue.current_model(store)
    recorded.news += calibration_report.what_moved(before, refit(store))
    return recorded


def written_rules(workspace: Workspace) -> list[Decision]:
    """The decisions that put a rule into a file, newest first."""
    written = [each for each in decisions.standing(workspace.store, workspace.project.id) if each.journal]
    lessons = proposals.several(workspace.store, {each.proposal for each in written})
    return [each for each in written if lessons[each.proposal].kind != "cleanup"]


def follow_git(workspace: Workspace) -> list[tuple[Decision, str]]:
    """Update each accepted rule's state. Returns those that changed."""
    by_checkout: dict[Path, list[Decision]] = {}
    for decision in written_rules(workspace):
        by_checkout.setdefault(workspace.checkout_of(decision), []).append(decision)
    changed = []
    for root, written in by_checkout.items():
        from curator.guidance.history import Written, rule_states

        states = (
            rule_states(root, [Written(each.target, each.text, each.time) for each in written]) if root.is_dir() else []
        )
        changed += [(each, state) for each, state in zip(written, states, strict=False) if state != each.git_state]
    with workspace.store.transaction():
        for decision, state in changed:
            decisions.set_git_state(workspace.store, decision, state)
    return list(changed)


def fitted(store: Store) -> Model:
    """One model serves all projects, since the taste is the reviewer's. A rule that a commit removed was not wanted."""
    counted = decisions.lessons_for_calibration(store, facts.get(store, _RESET_AFTER, 0), _MOST_DECISIONS)
    return calibration.fit(
        [Example(d.features, d.prior, d.action != "rejected" and d.git_state != "removed", d.time) for d in counted]
    )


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
