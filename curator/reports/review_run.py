"""One review_run in the review app, and what is said when it ends."""

from collections import Counter
from pathlib import Path

from curator.base.checkout import shown
from curator.base.records import Decision
from curator.base.text import counted
from curator.review.scope import Scope
from curator.store import decisions, proposals, sessions


class ReviewRun:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.made: list[Decision] = []
        self.skipped: set[str] = set()
        self.automatic = decisions.unacknowledged(scope.store, scope.project_id)

    def close(self) -> list[str]:
        """Record the outcomes, as `--record-outcomes` does. Returns the summary."""
        from curator.proposals import lifecycle
        from curator.reports import outcomes

        scope, store = self._scope, self._scope.store
        for decision in self.automatic:
            decisions.acknowledge(store, decision)
        unevaluated = [summary.id for summary in sessions.summaries(store, scope.project_id) if not summary.evaluated]
        news = outcomes.record(store, scope.workspaces(), unevaluated).news
        standing = [d for each in self.made if (d := decisions.get(store, each.id)) and d.state == "done"]
        combined = {d.proposal for d in standing if lifecycle.is_combination(d)}
        last = {decision.proposal: decision for decision in standing}
        counts = Counter(
            "merged" if d.proposal in combined and d.action == "accepted" else d.action for d in last.values()
        )
        parts = [f"{number} {action}" for action, number in counts.items()]
        parts += [f"{len(skipped)} skipped" for skipped in [self.skipped - last.keys()] if skipped]
        pending = sum(
            n for project, n in proposals.pending_counts(store).items() if scope.project_id in (None, project)
        )
        summary = f"{', '.join(parts) or 'Nothing decided'}. {counted(pending, 'proposal')} pending."
        return [summary, *self._to_commit([*standing, *self.automatic]), *news]

    def _to_commit(self, made: list[Decision]) -> list[str]:
        paths = {(Path(entry["path"]), Path(decision.checkout)) for decision in made for entry in decision.journal}
        inside = sorted((path, root) for path, root in paths if path.is_relative_to(root))
        names = [str(path.relative_to(root)) if self._scope.project_id else shown(path) for path, root in inside]
        return ["Files to commit:", *(f"  {name}" for name in names)] if names else []
