"""A list beside its details: the shape of every view and picker."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Static

from curator.tui.actions import Action, Handlers, Hints
from curator.tui.base_app import BaseApp, app_of
from curator.tui.drawing import line
from curator.tui.themes import Palette

Row = TypeVar("Row")


class Rows(ScrollView, Generic[Row], can_focus=False):
    """Draws only the lines in view. Its cursor moves at once, so a key always acts on the intended row."""

    def __init__(
        self, draw: Callable[[Row], Sequence[Text]], tail: Callable[[Row], Text], moved: Callable[[], None]
    ) -> None:
        super().__init__()
        self._draw, self._tail, self._moved = draw, tail, moved
        self.items: Sequence[Row] = []
        self.cursor, self.lines_each = 0, 1
        # For one paint, in which each row is asked for once for each of its lines.
        self._drawn: dict[int, Sequence[Text]] = {}

    @property
    def current(self) -> Row | None:
        return self.items[self.cursor] if self.items else None

    @property
    def text_width(self) -> int:
        """What is left of a line after the cursor's mark."""
        return self.scrollable_content_region.width - 1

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

    def render_lines(self, crop: Region) -> list[Strip]:
        self._drawn.clear()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row, part = divmod(y + self.scroll_offset.y, self.lines_each)
        width, palette = self.scrollable_content_region.width, app_of(self).palette
        if row >= len(self.items) or width < 2:
            return Strip.blank(width, self.rich_style)
        if row not in self._drawn:
            self._drawn[row] = self._draw(self.items[row])
        lines, is_current = self._drawn[row], row == self.cursor
        text = Text.assemble(("▌" if is_current else " ", palette.key), lines[part] if part < len(lines) else "")
        tail = self._tail(self.items[row]) if part == 0 else Text()
        text.truncate(max(1, width - tail.cell_len - bool(tail)), overflow="ellipsis", pad=True)
        text = Text.assemble(text, " ", tail) if tail else text
        if is_current:
            text.stylize_before(palette.cursor)
        return Strip(text.render(self.app.console)).apply_style(self.rich_style)


if TYPE_CHECKING:
    from curator.tui.fields import Field

WIDE_FROM = 110


class Panes(Container, Generic[Row]):
    TITLE = ""
    HINTS: Hints = ()
    # How many lines a row takes on a wide screen.
    WIDE_LINES = 1

    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows[Row] = Rows(self.draw, self.tail, self.show_detail)
        self.detail = Static()
        self.scroller = VerticalScroll(self.detail, classes="detail", can_focus=False)
        self.side = Vertical(self.scroller, classes="side")
        self.everything: Sequence[Row] = []
        self.wanted = ""
        self.field: Field | None = None
        self._is_filtering = False

    @property
    def owner(self) -> BaseApp:
        return app_of(self)

    @property
    def palette(self) -> Palette:
        return self.owner.palette

    @property
    def is_wide(self) -> bool:
        return self.app.size.width >= WIDE_FROM

    def load(self) -> Sequence[Row]:
        raise NotImplementedError

    def draw(self, row: Row) -> Sequence[Text]:
        raise NotImplementedError

    def tail(self, row: Row) -> Text:
        """What stands at the right of a row's first line, and is never cut."""
        return Text()

    def describe(self, row: Row) -> tuple[str, RenderableType]:
        """The details' title, and the details."""
        raise NotImplementedError

    def when_empty(self) -> str:
        raise NotImplementedError

    def identity(self, row: Row) -> object:
        return row

    def searched(self, row: Row) -> str:
        return " ".join(text.plain for text in (*self.draw(row), self.tail(row)))

    def hints(self) -> Hints:
        return [(Action.OPEN, "keep the filter"), (Action.BACK, "clear it")] if self._is_filtering else self.HINTS

    def handlers(self) -> Handlers:
        page = max(1, self.rows.size.height // self.rows.lines_each)
        return {
            Action.DOWN: partial(self.move, 1),
            Action.UP: partial(self.move, -1),
            Action.PAGE_DOWN: partial(self.move, page),
            Action.PAGE_UP: partial(self.move, -page),
            Action.FIRST: partial(self.rows.move_to, 0),
            Action.LAST: partial(self.rows.move_to, len(self.rows.items)),
            Action.SCROLL_DETAIL: partial(self.scroller.scroll_relative, y=5, animate=False),
            Action.SCROLL_DETAIL_UP: partial(self.scroller.scroll_relative, y=-5, animate=False),
            Action.FILTER: self._start_filter,
            Action.OPEN: self._open,
            Action.BACK: self.back,
        }

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self.side

    def reload(self) -> None:
        self.everything = self.load()
        self.refilter()

    def listed(self) -> Sequence[Row]:
        words = self.wanted.casefold().split()
        if not words:
            return self.everything
        return [row for row in self.everything if all(word in self.searched(row).casefold() for word in words)]

    def fit(self) -> None:
        self.refilter()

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
        nothing = f"Nothing matches. {self.owner.keymap.key(Action.BACK)} clears the filter." if self.wanted else ""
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

    async def open_field(self, text: str, changed: Callable[[], object], title: str, moves_rows: bool = False) -> None:
        from curator.tui.fields import Field

        self.owner.clear_error()
        self.field = Field(text, changed, title, moves_rows)
        await self.side.mount(self.field, before=0)
        self.field.focus_at_end()

    def close_field(self) -> None:
        if self.field:
            self.field.close()
        self.field, self._is_filtering = None, False

    async def _start_filter(self) -> None:
        self._is_filtering = True
        await self.open_field(self.wanted, self._follow_filter, "Filter", moves_rows=True)

    def _follow_filter(self) -> None:
        self.wanted = self.field.text.strip() if self.field else ""
        self.refilter()

    async def _open(self) -> None:
        if self._is_filtering:
            self._follow_filter()
            self.close_field()
            await self.end_filter()
        else:
            await self.choose()

    async def end_filter(self) -> None:
        """What else Enter does in the filter."""

    async def choose(self) -> None:
        """What Enter does on a row."""

    def back(self) -> None:
        self.close_field()
        self._follow_filter()

    def move(self, rows: int) -> None:
        if self._is_filtering:  # the news of what was typed just before may not have come yet
            self._follow_filter()
        self.rows.move_to(self.rows.cursor + rows)

    def project_label(self, project: int) -> str:
        scope = self.owner.scope
        return "" if scope.project_id else f"{scope.workspace(project).project.name}  "
