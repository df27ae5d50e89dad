"""Memory: what the next session is told."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.records import Learning
from curator.memory import remembering
from curator.store import learnings
from curator.tui.dialogs import Question, open_dialog
from curator.tui.drawing import labelled, rule_text, stacked
from curator.tui.panes import Panes

_SOURCES = {
    "person": "you typed it",
    "kept": "you kept it from the queue",
    "agent": "an agent submitted it",
    "failures": "repeated failures; it goes when the command works",
    "imported": "imported from continual-learning",
}


class MemoryView(Panes[Learning]):
    TITLE = "Memory"
    HINTS = ("pin", "forget", "filter", "next_view", "help", "quit")

    def load(self) -> Sequence[Learning]:
        scope = self.shell.scope
        tiers = [None, *(workspace.project.id for workspace in scope.workspaces())]
        return list({each.id: each for tier in tiers for each in learnings.visible(scope.store, tier)}.values())

    def identity(self, row: Learning) -> int:
        return row.id

    def draw(self, row: Learning) -> Sequence[Text]:
        ink, project = self.ink, self.project_label(row.project) if row.project else ""
        return [
            Text.assemble(
                ("◆ " if row.pinned else "  ", ink.key),
                (f"{row.scope:<7}", ink.muted),
                rule_text(project + row.text, ink),
            )
        ]

    def describe(self, row: Learning) -> tuple[str, RenderableType]:
        lasts = row.pinned or row.hits >= remembering.HITS_TO_STAY
        until = clock.date(max(row.last_seen, row.ingested) + remembering.KEEP_DAYS * clock.DAY)
        facts = [("from", _SOURCES[row.source]), ("hits", str(row.hits)), ("seen", clock.date(row.last_seen))]
        facts.append(
            ("stays", "pinned" if row.pinned else "for its hits" if lasts else f"until {until}, unless it recurs")
        )
        return f"{row.scope} {row.category}", stacked(rule_text(row.text, self.ink), labelled(facts, self.ink))

    def when_empty(self) -> str:
        return (
            "Memory is empty. In the queue, "
            f"{self.shell.keymap.key('keep')} keeps a lesson here instead of writing it to a file."
        )

    def do_pin(self) -> None:
        if row := self.rows.current:
            remembering.pin(self.shell.scope.store, row, not row.pinned)
            self.reload()

    async def do_forget(self) -> None:
        if row := self.rows.current:

            def forget() -> None:
                remembering.forget(self.shell.scope.store, row)
                self.reload()

            await open_dialog(
                self, Question("Forget 1 learning? This cannot be undone.", rule_text(row.text, self.ink), forget)
            )
