"""A session's events, from which any prompt can be made a proposal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from rich.console import RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.events import Event
from curator.base.text import one_line, plain
from curator.review import learning
from curator.store import events, sessions
from curator.tui.dialogs import Picker
from curator.tui.drawing import line, stacked

if TYPE_CHECKING:
    from curator.tui.app import ReviewApp

_LABELS = {
    "prompt": "you",
    "command": "ran",
    "edit": "edited",
    "tool_error": "error",
    "denial": "denied",
    "interrupt": "stopped",
}


class Timeline(Picker[Event]):
    TITLE = "Timeline"
    HINTS = (("open", "propose this prompt"), "filter", "back")

    def __init__(self, session: int, at: str = "") -> None:
        super().__init__()
        self._session, self._at = session, at

    def load(self) -> Sequence[Event]:
        held = events.latest(self.shell.scope.store, self._session)
        self.rows.cursor = next((number for number, event in enumerate(held) if event.key == self._at), 0)
        return held

    def identity(self, row: Event) -> str:
        return row.key

    def draw(self, row: Event) -> Sequence[Text]:
        ink, label = self.ink, "failed" if row.failed else _LABELS.get(row.kind, row.kind)
        style = ink.key if row.kind == "prompt" else ink.bad if label in ("failed", "error", "denied") else ink.muted
        text = line(one_line(row.text[:400]), "" if row.kind == "prompt" else ink.muted)
        return [Text.assemble((f"{clock.local(row.time)[-5:]} ", ink.muted), (f"{label:<8}", style), text)]

    def describe(self, row: Event) -> tuple[str, RenderableType]:
        title = f"{row.kind.replace('_', ' ')}{f', exit {row.exit_code}' * row.failed}, {clock.local(row.time)}"
        return title, stacked(Text(plain(row.text)), Text(plain(row.output), self.ink.muted) if row.output else None)

    def when_empty(self) -> str:
        return "This session's events have expired. Its counts, its score and its proposals' evidence stay."

    async def choose(self) -> None:
        scope, event = self.shell.scope, self.rows.current
        if event is None or event.kind != "prompt" or (session := sessions.get(scope.store, self._session)) is None:
            raise CuratorError("Only a prompt can be made a proposal.")
        proposal = learning.propose_prompt(scope.workspace(session.project), session, event)
        self.close()
        await cast("ReviewApp", self.app).show_proposal(proposal)

    def do_timeline(self) -> None:
        self.close()
