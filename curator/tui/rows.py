"""A list that draws only the lines in view. Its cursor moves at once, so a key always acts on the intended row."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from curator.tui.base_app import app_of

Row = TypeVar("Row")


class Rows(ScrollView, Generic[Row], can_focus=False):
    def __init__(self, draw: Callable[[Row], Sequence[Text]], moved: Callable[[], None]) -> None:
        super().__init__()
        self._draw, self._moved = draw, moved
        self.items: Sequence[Row] = []
        self.cursor, self.lines_each = 0, 1

    @property
    def current(self) -> Row | None:
        return self.items[self.cursor] if self.items else None

    def show(self, items: Sequence[Row], cursor: int = 0) -> None:
        self.items = items
        self.virtual_size = Size(0, len(items) * self.lines_each)
        self.move_to(cursor)

    def move_to(self, cursor: int) -> None:
        self.cursor = max(0, min(cursor, len(self.items) - 1))
        self.on_resize()
        self.refresh()
        self._moved()

    def on_resize(self) -> None:
        current = Region(0, self.cursor * self.lines_each, 1, self.lines_each)
        self.scroll_to_region(current, animate=False, immediate=True)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) and not app_of(self).text_input:
            row = (offset.y + self.scroll_offset.y) // self.lines_each
            if row < len(self.items):
                self.move_to(row)

    def render_line(self, y: int) -> Strip:
        row, part = divmod(y + self.scroll_offset.y, self.lines_each)
        width, palette = self.scrollable_content_region.width, app_of(self).palette
        if row >= len(self.items) or width < 2:
            return Strip.blank(width, self.rich_style)
        lines, is_current = self._draw(self.items[row]), row == self.cursor
        text = Text.assemble(("▌" if is_current else " ", palette.key), lines[part] if part < len(lines) else "")
        text.truncate(width, overflow="ellipsis", pad=True)
        if is_current:
            text.stylize_before(palette.cursor)
        return Strip(text.render(self.app.console)).apply_style(self.rich_style)
