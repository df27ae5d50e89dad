"""Outcomes: the sessions evaluated, what git says of each accepted rule, and what a run of the app decided."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from curator.base import clock
from curator.base.checkout import git, shown
from curator.base.records import CLEANUP, GUARD, Decision, GitState, Verdict
from curator.base.text import counted, one_line
from curator.guidance.discovery import is_personal
from curator.guidance.history import Written, rule_states
from curator.proposals import queue
from curator.reports import listings
from curator.review import calibrating, deciding
from curator.review.scope import Scope
from curator.scoring import calibration_report
from curator.store import decisions, facts, proposals, sessions
from curator.store.database import Store
from curator.workspace import Workspace

_NEWS = {GitState.COMMITTED: "committed in", GitState.REMOVED: "removed by a commit from"}
_MOST_FILES_NAMED = 3
_SET_UP = "files that init changed"


@dataclass(slots=True)
class Recorded:
    evaluations: int = 0
    # What moved, a sentence each.
    news: list[str] = field(default_factory=list)


def record(store: Store, workspaces: Sequence[Workspace], session_ids: Sequence[int]) -> Recorded:
    recorded = Recorded(sessions.mark_evaluated(store, session_ids, clock.now()))
    changed = [pair for workspace in workspaces for pair in follow_git(workspace)]
    for wanted, phrase in _NEWS.items():
        if rules := [decision for decision, state in changed if state == wanted]:
            recorded.news.append(_what_became_of(rules, phrase))
    before = queue.current_model(store)
    recorded.news += calibration_report.what_moved(before, calibrating.refit(store))
    return recorded


def _what_became_of(rules: Sequence[Decision], phrase: str) -> str:
    files = sorted({rule.target for rule in rules})
    where = ", ".join(files) if len(files) <= _MOST_FILES_NAMED else counted(len(files), "file")
    subject = f'"{one_line(rules[0].text, 60)}" was' if len(rules) == 1 else f"{len(rules)} accepted rules were"
    return f"{subject} {phrase} {where}."


def written_rules(workspace: Workspace) -> list[Decision]:
    """The decisions that put a rule into a file, newest first."""
    written = [each for each in decisions.active(workspace.store, workspace.project.id) if each.journal]
    lessons = proposals.several(workspace.store, {each.proposal for each in written})
    return [each for each in written if lessons[each.proposal].kind not in (CLEANUP, GUARD)]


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


def note_set_up(workspace: Workspace, paths: Sequence[Path]) -> None:
    """`init` changed these files of the checkout. Without them, a committed rule may reach nobody."""
    known = facts.get(workspace.store, _SET_UP, {})
    facts.put(workspace.store, _SET_UP, known | dict.fromkeys(map(str, paths), str(workspace.root)))


def _uncommitted_set_up(scope: Scope) -> set[tuple[Path, Path]]:
    """Each with its checkout. What has been committed is forgotten."""
    known = facts.get(scope.store, _SET_UP, {})
    roots = {str(workspace.root) for workspace in scope.workspaces()}
    ours = {(Path(path), Path(root)) for path, root in known.items() if root in roots}
    waiting = {(path, root) for path, root in ours if git(root, "status", "--porcelain", "-uall", "--", str(path))}
    if done := {str(path) for path, _ in ours - waiting}:
        facts.put(scope.store, _SET_UP, {path: root for path, root in known.items() if path not in done})
    return waiting


class ReviewRun:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._batches: list[str] = []
        self.skipped: set[str] = set()
        self.automatic = listings.unseen_automatic_writes(scope)

    def new_batch(self) -> str:
        """For the decisions that one key makes."""
        self._batches.append(deciding.new_batch())
        return self._batches[-1]

    def close(self) -> list[str]:
        """Record the outcomes, as `--record-outcomes` does. Returns the summary."""
        scope, store = self._scope, self._scope.store
        for decision in self.automatic:
            decisions.acknowledge(store, decision)
        unevaluated = [summary.id for summary in sessions.summaries(store, scope.project_id) if not summary.evaluated]
        news = record(store, scope.workspaces(), unevaluated).news
        made = [decision for batch in self._batches for decision in reversed(decisions.of_batch(store, batch))]
        pending = scope.queue()
        folded = f", {count} of them folded" if (count := sum(entry.is_hidden for entry in pending)) else ""
        summary = f"{self._tally(made) or 'Nothing decided'}. {counted(len(pending), 'proposal')} pending{folded}."
        return [summary, *self._to_commit([*made, *self.automatic]), *news]

    def _tally(self, made: list[Decision]) -> str:
        verdicts: dict[str, Verdict] = {}
        for decision in made:
            # Merging and then accepting is one merge.
            if (verdicts.get(decision.proposal), decision.action) != (Verdict.MERGED, Verdict.ACCEPTED):
                verdicts[decision.proposal] = decision.action
        parts = [f"{number} {verdict}" for verdict, number in Counter(verdicts.values()).items()]
        if skipped := self.skipped - verdicts.keys():
            parts.append(f"{len(skipped)} skipped")
        return ", ".join(parts)

    def _to_commit(self, made: list[Decision]) -> list[str]:
        paths = {(Path(entry["path"]), Path(decision.checkout)) for decision in made for entry in decision.journal}
        paths |= _uncommitted_set_up(self._scope)
        inside = sorted((path, root) for path, root in paths if path.is_relative_to(root))
        names = [str(path.relative_to(root)) if self._scope.project_id else shown(path) for path, root in inside]
        has_rules = any(each.journal and not is_personal(each.target) for each in made)
        hint = ["`curator summary` prints a message for the commit or the pull request."] * has_rules
        return ["Files to commit:", *(f"  {name}" for name in names), *hint] if names else []
