"""What prime says of a learning, once its proposal has been edited, accepted or overtaken."""

from dataclasses import dataclass

from curator.base.records import Decision, Learning
from curator.proposals import rescoring
from curator.review import writing
from curator.store import decisions, proposals
from curator.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Telling:
    text: str
    # The guidance files that say it already.
    targets: frozenset[str]


def telling_of(workspace: Workspace, learning: Learning) -> Telling | None:
    """None for a learning that a later rule has overtaken."""
    store = workspace.store
    proposal = proposals.get(store, learning.proposal) if learning.proposal else None
    holder = rescoring.after_merges(store, proposal) if proposal else None
    if holder and holder.status == "superseded":
        return None
    decision = decisions.latest_on(store, holder.id) if holder and holder.status == "accepted" else None
    written = decision.text if decision else holder.shown_text if holder else learning.text
    text = written if holder is proposal and not (decision and decision.action == "merged") else learning.text
    if not workspace.root.is_dir():
        return Telling(text, frozenset())
    targets = frozenset(rule.target for rule in workspace.guidance.coverings(written if decision else text))
    return None if decision and not targets and _was_replaced(workspace, decision) else Telling(text, targets)


def _was_replaced(workspace: Workspace, decision: Decision) -> bool:
    """A branch that merely lacks the rule is still told it."""
    if decision.git_state == "removed" or workspace.guidance.contradicted(decision.text):
        return True
    return writing.overwritten_by(workspace.store, decision) is not None
