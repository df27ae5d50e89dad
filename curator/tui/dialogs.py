"""What opens over a view: a picker, a page to read, or a question."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from curator.tui.actions import Action, Handlers, Hints
from curator.tui.base_app import app_of
from curator.tui.drawing import line
from curator.tui.panes import Panes, Row


class Dialog(ModalScreen[None], inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, body: "View") -> None:
        super().__init__(classes=body.LAYOUT if isinstance(body, Sheet) else "-picker")
        self.body, self._footer = body, Static(classes="footer")

    def compose(self) -> ComposeResult:
        yield Vertical(self.body, classes="frame")
        yield self._footer

    def draw_footer(self) -> None:
        self._footer.update(app_of(self).footer(self.body.hints()))


async def open_dialog(opener: Widget, body: "View") -> None:
    app_of(opener).clear_error()
    dialog = Dialog(body)
    await opener.app.push_screen(dialog)
    body.reload()
    dialog.draw_footer()


class Picker(Panes[Row]):
    def handlers(self) -> Handlers:
        return {**super().handlers(), Action.QUIT: self.close}

    def close(self) -> None:
        self.app.pop_screen()

    def back(self) -> None:
        if self.field or self.wanted:
            super().back()
        else:
            self.close()


class Sheet(VerticalScroll, can_focus=False):
    """Something to read."""

    # The class by which style.tcss sizes it in a dialog.
    LAYOUT = "-page"

    def __init__(self, title: str, body: RenderableType) -> None:
        super().__init__(Static(body), classes="page")
        self.border_title = line(title)

    def handlers(self) -> Handlers:
        return {
            Action.DOWN: partial(self.scroll_relative, y=3, animate=False),
            Action.UP: partial(self.scroll_relative, y=-3, animate=False),
            Action.PAGE_DOWN: partial(self.scroll_page_down, animate=False),
            Action.PAGE_UP: partial(self.scroll_page_up, animate=False),
        }

    def hints(self) -> Hints:
        return [(Action.DOWN, "scroll"), (Action.BACK, "close")]

    def reload(self) -> None:
        """Read again what is shown."""

    def fit(self) -> None:
        """Follow a change of the terminal's size."""


class Page(Sheet):
    def handlers(self) -> Handlers:
        closing = (Action.BACK, Action.OPEN, Action.QUIT, Action.HELP, Action.WHY)
        return {**super().handlers(), **dict.fromkeys(closing, self.close)}

    def close(self) -> None:
        self.app.pop_screen()


class Question(Page):
    def __init__(self, title: str, body: RenderableType, confirmed: Callable[[], None]) -> None:
        super().__init__(title, body)
        self._confirmed = confirmed

    def handlers(self) -> Handlers:
        return {**super().handlers(), Action.OPEN: self._confirm}

    def hints(self) -> Hints:
        return [(Action.OPEN, "confirm"), (Action.BACK, "cancel")]

    def _confirm(self) -> None:
        self.close()
        self._confirmed()


# What a tab or a dialog shows.
View = Panes[Any] | Sheet
