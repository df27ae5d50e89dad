"""Choosing what to merge a proposal with."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from curator.base.errors import CuratorError
from curator.base.records import Proposal
from curator.base.text import counted
from curator.guidance.index import Rule
from curator.guidance.planning import Plan
from curator.review import cards, merging
from curator.tui.actions import Action, Handlers
from curator.tui.dialogs import Picker
from curator.tui.drawing import line, plan_view, rule_text, stacked
from curator.tui.queue_list import QueueList


class MergePicker(Picker[merging.Partner]):
    TITLE = "Merge with"
    HINTS = ((Action.OPEN, "merge and accept"), (Action.MERGE, "merge, decide later"), Action.FILTER, Action.BACK)

    def __init__(self, queue: QueueList, card: cards.Card, marked: list[Proposal]) -> None:
        merging.require_mergeable(card.proposal)
        super().__init__()
        self._queue, self._workspace, self._proposal, self._marked = queue, card.workspace, card.proposal, marked
        self._plan: Plan | None = None

    def handlers(self) -> Handlers:
        return {**super().handlers(), Action.ACCEPT: self.choose, Action.MERGE: self._merge_only}

    def load(self) -> Sequence[merging.Partner]:
        return [self._marked] if len(self._marked) > 1 else merging.partners_for(self._workspace, self._proposal)

    def identity(self, row: merging.Partner) -> object:
        return id(row)

    def draw(self, row: merging.Partner) -> Sequence[Text]:
        if isinstance(row, Rule):
            place = f"{row.target}:{row.line}"
        else:
            place = "proposal" if len(row) == 2 else counted(len(row), "proposal")
        gap = " " * max(1, 14 - len(place))
        return [Text.assemble(line(place, self.palette.muted), gap, rule_text(merging.text_of(row), self.palette))]

    def describe(self, row: merging.Partner) -> tuple[str, RenderableType]:
        try:
            whole = merging.merged_with(self._proposal, row)
            text, (self._plan, problem) = whole.shown_text, cards.planned(self._workspace, whole)
        except CuratorError as error:
            text, self._plan, problem = "", None, str(error)
        title = self._workspace.describe(self._plan.target) if self._plan else "They cannot be merged"
        return title, stacked(rule_text(text, self.palette), plan_view(self._plan, problem, self.palette, self.is_wide))

    def when_empty(self) -> str:
        return "There is no other proposal, and no similar rule in the guidance."

    async def choose(self) -> None:
        partner, batch = self.rows.current, self.owner.review_run.new_batch()
        if partner is None or self._plan is None:
            return
        self.close()
        try:
            decision, plan = merging.merge_and_accept(self._workspace, self._proposal, partner, self._plan, batch)
            self._queue.tell_written(decision, plan)
        finally:
            self._queue.reload()

    def _merge_only(self) -> None:
        partner, batch = self.rows.current, self.owner.review_run.new_batch()
        if isinstance(partner, Rule):
            raise CuratorError(f"Merging into a rule writes it. {self.owner.keymap.key(Action.OPEN)} does that.")
        if partner:
            self.close()
            self._queue.go_to(merging.merge(self._workspace, partner, batch=batch).id)
