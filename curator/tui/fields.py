"""The text field. It is imported when first needed, since that takes as long as drawing the first screen."""

from collections.abc import Callable

from textual.widgets import TextArea


class Field(TextArea):
    def __init__(self, text: str, changed: Callable[[], object], title: str, moves_rows: bool = False) -> None:
        super().__init__(text, highlight_cursor_line=False)
        self._changed, self.border_title, self.cursor_blink = changed, title, False
        self.moves_rows = moves_rows

    def focus_at_end(self) -> None:
        self.move_cursor(self.document.end)
        self.screen.set_focus(self)

    def type_text(self, text: str) -> None:
        if not self.read_only:
            self.replace(text, *self.selection, maintain_selection_offset=False)

    def replace_all(self, text: str) -> None:
        """Ctrl+Z takes it back."""
        self.select_all()
        self.type_text(text)

    # Textual's lines end where the text wraps, so its keys would clear one row and leave the rest.
    def get_cursor_line_start_location(self, smart_home: bool = False) -> tuple[int, int]:
        return self.cursor_location[0], 0

    def get_cursor_line_end_location(self) -> tuple[int, int]:
        row = self.cursor_location[0]
        return row, len(self.document[row])

    def close(self) -> None:
        self._changed = lambda: None  # news of the last keys may still be on its way
        self.screen.set_focus(None)
        self.remove()

    def on_text_area_changed(self) -> None:
        self._changed()
