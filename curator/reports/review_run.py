"""One run of the review app, and what is said when it ends."""

from collections import Counter
from pathlib import Path

from curator.base.checkout import shown
from curator.base.records import Decision, Verdict
from curator.base.text import counted
from curator.reports import listings, outcomes
from curator.review import deciding
from curator.review.scope import Scope
from curator.store import decisions, proposals, sessions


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
        news = outcomes.record(store, scope.workspaces(), unevaluated).news
        made = [decision for batch in self._batches for decision in reversed(decisions.of_batch(store, batch))]
        counts = proposals.pending_counts(store)
        pending = counts.get(scope.project_id, 0) if scope.project_id else sum(counts.values())
        summary = f"{self._tally(made) or 'Nothing decided'}. {counted(pending, 'proposal')} pending."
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
        inside = sorted((path, root) for path, root in paths if path.is_relative_to(root))
        names = [str(path.relative_to(root)) if self._scope.project_id else shown(path) for path, root in inside]
        return ["Files to commit:", *(f"  {name}" for name in names)] if names else []
