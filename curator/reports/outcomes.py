"""Recording outcomes: which sessions were evaluated, and what git says became of each accepted rule."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from curator.base import clock
from curator.base.records import CLEANUP, Decision, GitState
from curator.base.text import one_line
from curator.guidance.history import Written, rule_states
from curator.proposals import queue
from curator.review import calibrating
from curator.scoring import calibration_report
from curator.store import decisions, proposals, sessions
from curator.store.database import Store
from curator.workspace import Workspace

_NEWS = {GitState.COMMITTED: "is committed in", GitState.REMOVED: "was removed by a commit from"}


@dataclass(slots=True)
class Recorded:
    evaluations: int = 0
    # What moved, a sentence each.
    news: list[str] = field(default_factory=list)


def record(store: Store, workspaces: Sequence[Workspace], session_ids: Sequence[int]) -> Recorded:
    recorded = Recorded(sessions.mark_evaluated(store, session_ids, clock.now()))
    for workspace in workspaces:
        for decision, state in follow_git(workspace):
            if state in _NEWS:
                recorded.news.append(f'"{one_line(decision.text, 60)}" {_NEWS[state]} {decision.target}.')
    before = queue.current_model(store)
    recorded.news += calibration_report.what_moved(before, calibrating.refit(store))
    return recorded


def written_rules(workspace: Workspace) -> list[Decision]:
    """The decisions that put a rule into a file, newest first."""
    written = [each for each in decisions.active(workspace.store, workspace.project.id) if each.journal]
    lessons = proposals.several(workspace.store, {each.proposal for each in written})
    return [each for each in written if lessons[each.proposal].kind != CLEANUP]


def follow_git(workspace: Workspace) -> list[tuple[Decision, GitState]]:
    """Update each accepted rule's state. Returns those that changed."""
    by_checkout: dict[Path, list[Decision]] = {}
    for decision in written_rules(workspace):
        by_checkout.setdefault(workspace.checkout_of(decision), []).append(decision)
    changed = []
    for root, written in by_checkout.items():
        if root.is_dir():
            states = rule_states(root, [Written(each.target, each.text, each.time) for each in written])
            changed += [(each, state) for each, state in zip(written, states, strict=True) if state != each.git_state]
    with workspace.store.transaction():
        for decision, state in changed:
            decisions.set_git_state(workspace.store, decision, state)
    return changed
