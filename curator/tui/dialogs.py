"""What opens over a view: a picker, a page to read, or a question."""

from collections.abc import Callable

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from curator.tui.base_app import shell_of
from curator.tui.drawing import line
from curator.tui.panes import Hints, Panes
from curator.tui.rows import Row


class Dialog(ModalScreen[None], inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, body: "Picker[Row] | Page") -> None:
        super().__init__(classes="-picker" if isinstance(body, Picker) else "-page")
        self.body, self._footer = body, Static(classes="footer")

    def compose(self) -> ComposeResult:
        yield Vertical(self.body, classes="frame")
        yield self._footer

    def draw_footer(self) -> None:
        self._footer.update(shell_of(self).hints(self.body.hints(), self.app.size.width - 2))


async def open_dialog(opener: Widget, body: "Picker[Row] | Page") -> None:
    dialog = Dialog(body)
    await opener.app.push_screen(dialog)
    if isinstance(body, Picker):
        body.reload()
    dialog.draw_footer()


class Picker(Panes[Row]):
    def close(self) -> None:
        self.app.pop_screen()

    def do_back(self) -> None:
        if self.field or self.wanted:
            super().do_back()
        else:
            self.close()

    def do_quit(self) -> None:
        self.close()


class Sheet(VerticalScroll, can_focus=False):
    def __init__(self, title: str, body: RenderableType) -> None:
        super().__init__(Static(body), classes="page")
        self.border_title = line(title)

    def do_down(self) -> None:
        self.scroll_relative(y=3, animate=False)

    def do_up(self) -> None:
        self.scroll_relative(y=-3, animate=False)

    def do_page_down(self) -> None:
        self.scroll_page_down(animate=False)

    def do_page_up(self) -> None:
        self.scroll_page_up(animate=False)


class Page(Sheet):
    def hints(self) -> Hints:
        return [("down", "scroll"), ("back", "close")]

    def do_back(self) -> None:
        self.app.pop_screen()

    def do_open(self) -> None:
        self.do_back()

    do_quit = do_help = do_why = do_back


class Question(Page):
    def __init__(self, title: str, body: RenderableType, confirmed: Callable[[], None]) -> None:
        super().__init__(title, body)
        self._confirmed = confirmed

    def hints(self) -> Hints:
        return [("open", "confirm"), ("back", "cancel")]

    def do_open(self) -> None:
        self.do_back()
        self._confirmed()
