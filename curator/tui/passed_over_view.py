"""What was kept out of the queue, and why."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from curator.base.text import one_line
from curator.review import cards, passing_over
from curator.review.passing_over import PassedOver
from curator.tui import card_drawing
from curator.tui.actions import Action, Handlers
from curator.tui.drawing import line, rule_text, stacked
from curator.tui.panes import Panes


class PassedOverView(Panes[PassedOver]):
    TITLE = "Passed over"
    HINTS = (Action.QUEUE, Action.FILTER, Action.NEXT_VIEW, Action.HELP, Action.QUIT)
    WIDE_LINES = 2

    def handlers(self) -> Handlers:
        return {**super().handlers(), Action.QUEUE: self._queue}

    def load(self) -> Sequence[PassedOver]:
        return passing_over.listed(self.owner.scope)

    def identity(self, row: PassedOver) -> str:
        return row.proposal.id

    def draw(self, row: PassedOver) -> Sequence[Text]:
        text = rule_text(self.project_label(row.proposal.project) + one_line(row.proposal.shown_text), self.palette)
        return [text, line(row.reason, self.palette.muted)] if self.is_wide else [text]

    def tail(self, row: PassedOver) -> Text:
        return line("" if self.is_wide else row.reason, self.palette.muted)

    def describe(self, row: PassedOver) -> tuple[str, RenderableType]:
        card, palette = cards.card_of(self.owner.scope, row.proposal), self.palette
        why = line(passing_over.explanation(card.workspace, row.proposal), f"italic {palette.muted}")
        parts = card_drawing.title_of(card, palette), why, card_drawing.best_evidence_view(card, palette)
        return row.reason.capitalize(), stacked(*parts)

    def when_empty(self) -> str:
        return "Nothing was passed over. Faint lessons, and those that the guidance already has, wait here."

    async def choose(self) -> None:
        self._queue()

    def _queue(self) -> None:
        if row := self.rows.current:
            try:
                passing_over.queue(self.owner.scope.workspace(row.proposal.project), row.proposal.id)
            finally:
                self.reload()
            self.owner.tell(f"Queued. {self.owner.keymap.key(Action.SHOW_QUEUE)} shows the queue.")
