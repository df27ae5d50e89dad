"""Choosing what to merge a proposal with."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from curator.base.errors import CuratorError
from curator.base.records import Proposal
from curator.base.text import counted
from curator.guidance.index import Rule
from curator.review import cards, merging
from curator.tui.actions import Action, Handlers
from curator.tui.dialogs import Picker
from curator.tui.drawing import line, rule_text, stacked
from curator.tui.queue_editor import QueueEditor, wordings_view


class MergePicker(Picker[merging.Partner]):
    TITLE = "Merge with"
    HINTS = ((Action.OPEN, "word the merged rule"), (Action.MERGE, "merge, decide later"), Action.FILTER, Action.BACK)

    def __init__(self, queue: QueueEditor, card: cards.Card, marked: list[Proposal]) -> None:
        merging.require_mergeable(card.proposal)
        super().__init__()
        self._queue, self._card, self._marked = queue, card, marked

    def handlers(self) -> Handlers:
        return {**super().handlers(), Action.ACCEPT: self.choose, Action.MERGE: self._merge_only}

    def load(self) -> Sequence[merging.Partner]:
        card = self._card
        return [self._marked] if len(self._marked) > 1 else merging.partners_for(card.workspace, card.proposal)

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
        wordings = merging.wordings(self._card.proposal, row)
        try:
            merging.merged_with(self._card.proposal, row, wordings[0])
        except CuratorError as error:
            return "They cannot be merged", line(f"! {error}", self.palette.bad)
        return "It starts from", stacked(
            rule_text(wordings[0], self.palette), wordings_view(wordings[1:], self.palette)
        )

    def when_empty(self) -> str:
        return "There is no other proposal, and no similar rule in the guidance."

    async def choose(self) -> None:
        if partner := self.rows.current:
            self.close()
            await self._queue.start_editing(self._card, partner)

    def _merge_only(self) -> None:
        partner, batch = self.rows.current, self.owner.review_run.new_batch()
        if isinstance(partner, Rule):
            raise CuratorError(f"Merging into a rule writes it. {self.owner.keymap.key(Action.OPEN)} does that.")
        if partner:
            self.close()
            self._queue.go_to(merging.merge(self._card.workspace, partner, batch=batch).id)
