"""Memory: what the next session is told."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.records import Learning, LearningSource
from curator.memory import remembering
from curator.tui.actions import Action, Handlers
from curator.tui.dialogs import Question, open_dialog
from curator.tui.drawing import labelled, rule_text, stacked
from curator.tui.panes import Panes

_SOURCES = {
    LearningSource.PERSON: "you typed it",
    LearningSource.KEPT: "you kept it from the queue",
    LearningSource.AGENT: "an agent submitted it",
    LearningSource.FAILURES: "repeated failures; it goes when the command works",
    LearningSource.IMPORTED: "imported from continual-learning",
}


class MemoryView(Panes[Learning]):
    TITLE = "Memory"
    HINTS = (Action.PIN, Action.FORGET, Action.FILTER, Action.NEXT_VIEW, Action.HELP, Action.QUIT)

    def handlers(self) -> Handlers:
        return {**super().handlers(), Action.PIN: self._pin, Action.FORGET: self._forget}

    def load(self) -> Sequence[Learning]:
        scope = self.owner.scope
        return remembering.of_projects(scope.store, [workspace.project.id for workspace in scope.workspaces()])

    def identity(self, row: Learning) -> int:
        return row.id

    def draw(self, row: Learning) -> Sequence[Text]:
        palette, project = self.palette, self.project_label(row.project) if row.project else ""
        pin = Text("◆ " if row.pinned else "  ", palette.key)
        return [Text.assemble(pin, rule_text(project + row.text, palette))]

    def tail(self, row: Learning) -> Text:
        return Text(f"{row.scope:<6}", self.palette.muted)

    def describe(self, row: Learning) -> tuple[str, RenderableType]:
        stays = "pinned" if row.pinned else "for its hits"
        if expiry := remembering.expiry(row):
            stays = f"until {clock.date(expiry)}, unless it recurs"
        facts = [("from", _SOURCES[row.source]), ("hits", str(row.hits))]
        facts += [("seen", clock.date(row.last_seen)), ("stays", stays)]
        return f"{row.scope} {row.category}", stacked(rule_text(row.text, self.palette), labelled(facts, self.palette))

    def when_empty(self) -> str:
        key = self.owner.keymap.key(Action.KEEP)
        return f"Memory is empty. In the queue, {key} keeps a lesson here instead of writing it to a file."

    def _pin(self) -> None:
        if row := self.rows.current:
            remembering.pin(self.owner.scope.store, row, not row.pinned)
            self.reload()

    async def _forget(self) -> None:
        if row := self.rows.current:

            def forget() -> None:
                remembering.forget(self.owner.scope.store, row)
                self.reload()

            body = rule_text(row.text, self.palette)
            await open_dialog(self, Question("Forget 1 learning? This cannot be undone.", body, forget))
