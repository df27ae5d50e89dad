"""A proposal's evidence, on the whole screen."""

from collections.abc import Sequence
from contextlib import suppress

from rich.console import RenderableType
from textual.widgets import Static

from curator.base.errors import CuratorError
from curator.conversations.exchange import Excerpt, exchange_of, wide_exchanges_of
from curator.review import cards
from curator.store.store_errors import StoreFailure
from curator.tui.actions import Action, Handlers
from curator.tui.background import in_background
from curator.tui.card_drawing import evidence_view
from curator.tui.dialogs import Page
from curator.tui.drawing import rule_text, stacked
from curator.tui.themes import Palette

_MOST_SHOWN = 30


class EvidencePage(Page):
    LAYOUT = "-whole"

    def __init__(self, card: cards.Card, palette: Palette) -> None:
        self._card, self._palette = card, palette
        self._items = [item for item, _ in card.best_evidence[:_MOST_SHOWN]]
        super().__init__("Evidence", self._drawn([exchange_of(card.workspace, item) for item in self._items]))

    def handlers(self) -> Handlers:
        return {**super().handlers(), Action.EVIDENCE: self.close}

    def reload(self) -> None:
        self.run_worker(self._widen())

    async def _widen(self) -> None:
        """The transcripts hold more than the store does, and take a moment to read."""
        with suppress(CuratorError, StoreFailure, OSError):
            exchanges = await in_background(self._card.workspace, lambda own: wide_exchanges_of(own, self._items))
            self.query_one(Static).update(self._drawn(exchanges))

    def _drawn(self, exchanges: Sequence[list[Excerpt]]) -> RenderableType:
        title = rule_text(self._card.proposal.shown_text, self._palette)
        return stacked(title, evidence_view(self._card, exchanges, self._palette))
