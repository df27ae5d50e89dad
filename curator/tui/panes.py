"""A list beside its details: the shape of every view and picker."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.widgets import Static

from curator.tui.base_app import Shell, shell_of
from curator.tui.drawing import line
from curator.tui.rows import Row, Rows
from curator.tui.themes import Palette

if TYPE_CHECKING:
    from curator.tui.fields import Field

Hints = Sequence[str | tuple[str, str]]
WIDE_FROM = 110


class Panes(Container, Generic[Row]):
    TITLE = ""
    HINTS: Hints = ()
    # How many lines a row takes on a wide screen.
    WIDE_LINES = 1

    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows[Row] = Rows(self.draw, self.show_detail)
        self.detail = Static()
        self.scroller = VerticalScroll(self.detail, classes="detail", can_focus=False)
        self.side = Vertical(self.scroller, classes="side")
        self.everything: Sequence[Row] = []
        self.wanted = ""
        self.field: Field | None = None
        self._is_filtering = False

    @property
    def shell(self) -> Shell:
        return shell_of(self)

    @property
    def ink(self) -> Palette:
        return self.shell.ink

    @property
    def is_wide(self) -> bool:
        return self.app.size.width >= WIDE_FROM

    def load(self) -> Sequence[Row]:
        raise NotImplementedError

    def draw(self, row: Row) -> Sequence[Text]:
        raise NotImplementedError

    def describe(self, row: Row) -> tuple[str, RenderableType]:
        """The details' title, and the details."""
        raise NotImplementedError

    def when_empty(self) -> str:
        raise NotImplementedError

    def identity(self, row: Row) -> object:
        return row

    def searched(self, row: Row) -> str:
        return " ".join(text.plain for text in self.draw(row))

    def hints(self) -> Hints:
        return [("open", "keep the filter"), ("back", "clear it")] if self._is_filtering else self.HINTS

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self.side

    def reload(self) -> None:
        self.everything = self.load()
        self.refilter()

    def listed(self) -> Sequence[Row]:
        words = self.wanted.casefold().split()
        return (
            [r for r in self.everything if all(w in self.searched(r).casefold() for w in words)]
            if words
            else self.everything
        )

    def refilter(self) -> None:
        """The cursor stays on its row or, if that has gone, takes the next one that is still there."""
        items = self.listed()
        places = {self.identity(row): place for place, row in enumerate(items)}
        following = (self.identity(row) for row in self.rows.items[self.rows.cursor :])
        self.set_class(self.is_wide, "-wide")
        self.rows.lines_each = self.WIDE_LINES if self.is_wide else 1
        self.rows.styles.height = "1fr" if self.is_wide else max(1, min(len(items), self.app.size.height // 3 - 1)) + 2
        self.rows.show(items, next((places[each] for each in following if each in places), self.rows.cursor))

    def show_detail(self) -> None:
        row, count = self.rows.current, len(self.rows.items)
        nothing = f"Nothing matches. {self.shell.keymap.key('back')} clears the filter." if self.wanted else ""
        title, body = ("", line(nothing or self.when_empty())) if row is None else self.describe(row)
        self.rows.border_title = line(f"{self.TITLE} {self.position()}" if count else self.TITLE)
        self.rows.border_subtitle = line(self.footnote())
        self.scroller.border_title = line(title)
        self.detail.update(body)
        self.scroller.scroll_home(animate=False)

    def position(self) -> str:
        return f"{self.rows.cursor + 1} of {len(self.rows.items)}"

    def footnote(self) -> str:
        return f"filter: {self.wanted}" if self.wanted else ""

    async def open_field(self, text: str, changed: Callable[[], object], title: str) -> None:
        from curator.tui.fields import Field

        self.field = Field(text, changed, title)
        await self.side.mount(self.field, before=0)
        self.field.take_focus()

    def close_field(self) -> None:
        if self.field:
            self.field.close()
        self.field, self._is_filtering = None, False

    async def do_filter(self) -> None:
        self._is_filtering = True
        await self.open_field(self.wanted, self._follow_filter, "Filter")

    def _follow_filter(self) -> None:
        self.wanted = self.field.text.strip() if self.field else ""
        self.refilter()

    async def do_open(self) -> None:
        if self._is_filtering:
            self._follow_filter()
            self.close_field()
        else:
            await self.choose()

    async def choose(self) -> None:
        """What Enter does on a row."""

    def do_back(self) -> None:
        self.close_field()
        self._follow_filter()

    def do_down(self) -> None:
        self.rows.move_to(self.rows.cursor + 1)

    def do_up(self) -> None:
        self.rows.move_to(self.rows.cursor - 1)

    def do_first(self) -> None:
        self.rows.move_to(0)

    def do_last(self) -> None:
        self.rows.move_to(len(self.rows.items))

    def do_page_down(self) -> None:
        self.rows.move_to(self.rows.cursor + max(1, self.rows.size.height // self.rows.lines_each))

    def do_page_up(self) -> None:
        self.rows.move_to(self.rows.cursor - max(1, self.rows.size.height // self.rows.lines_each))

    def do_scroll_detail(self) -> None:
        self.scroller.scroll_relative(y=5, animate=False)

    def do_scroll_detail_up(self) -> None:
        self.scroller.scroll_relative(y=-5, animate=False)

    def project_label(self, project: int) -> str:
        scope = self.shell.scope
        return "" if scope.project_id else f"{scope.workspace(project).project.name}  "
