"""A session's events, from which any prompt can be made a proposal."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.events import Event, EventKind
from curator.base.records import SessionSummary
from curator.base.text import one_line, plain
from curator.reports import listings
from curator.review import learning
from curator.tui.actions import Action, Handlers
from curator.tui.dialogs import Picker
from curator.tui.drawing import line, stacked

_LABELS = {
    EventKind.PROMPT: "you",
    EventKind.COMMAND: "ran",
    EventKind.EDIT: "edited",
    EventKind.TOOL_ERROR: "error",
    EventKind.DENIAL: "denied",
    EventKind.INTERRUPT: "stopped",
}


class Timeline(Picker[Event]):
    TITLE = "Timeline"
    HINTS = ((Action.OPEN, "propose this prompt"), Action.FILTER, Action.BACK)

    def __init__(self, session: SessionSummary, at: str = "") -> None:
        super().__init__()
        self._session, self._at = session, at

    def handlers(self) -> Handlers:
        return {**super().handlers(), Action.TIMELINE: self.close}

    def load(self) -> Sequence[Event]:
        held = listings.events_of(self.owner.scope, self._session.id)
        self.rows.cursor = next((number for number, event in enumerate(held) if event.key == self._at), 0)
        return held

    def identity(self, row: Event) -> str:
        return row.key

    def draw(self, row: Event) -> Sequence[Text]:
        palette, label = self.palette, "failed" if row.failed else _LABELS.get(row.kind, row.kind)
        style = palette.key if row.kind == EventKind.PROMPT else palette.muted
        if row.failed or row.kind in (EventKind.TOOL_ERROR, EventKind.DENIAL):
            style = palette.bad
        text = line(one_line(row.text[:400]), "" if row.kind == EventKind.PROMPT else palette.muted)
        return [Text.assemble((f"{clock.local(row.time)[-5:]} ", palette.muted), (f"{label:<8}", style), text)]

    def describe(self, row: Event) -> tuple[str, RenderableType]:
        what = f"command, exit {row.exit_code}" if row.failed else row.kind.replace("_", " ")
        title = f"{what}, {clock.local(row.time)}"
        output = Text(plain(row.output), self.palette.muted) if row.output else None
        return title, stacked(Text(plain(row.text)), output)

    def when_empty(self) -> str:
        return "This session's events have expired. Its counts, its score and its proposals' evidence stay."

    async def choose(self) -> None:
        scope, event = self.owner.scope, self.rows.current
        if event:
            proposal = learning.propose_prompt(scope, scope.session_of(self._session), event)
            self.close()
            await self.owner.show_proposal(proposal)
