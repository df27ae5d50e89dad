"""Past decisions, each of which can be undone."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.checkout import shown
from curator.base.errors import CuratorError
from curator.base.records import Decision
from curator.review import undoing
from curator.store import decisions
from curator.tui.drawing import heading, labelled, line, rule_text, stacked
from curator.tui.panes import Panes


class HistoryView(Panes[Decision]):
    TITLE = "History"
    HINTS = (("undo", "undo this one"), "filter", "next_view", "help", "quit")

    def load(self) -> Sequence[Decision]:
        return decisions.standing(self.shell.scope.store, self.shell.scope.project_id)

    def identity(self, row: Decision) -> int:
        return row.id

    def draw(self, row: Decision) -> Sequence[Text]:
        ink = self.ink
        colour = ink.warning if row.automatic else ink.bad if row.action == "rejected" else ink.good
        action = "automatic" if row.automatic else row.action
        return [
            Text.assemble(
                (f"{action:<10}", colour),
                (f"{clock.age(row.time):>3}  ", ink.muted),
                rule_text(self.project_label(row.project) + row.text, ink),
            )
        ]

    def describe(self, row: Decision) -> tuple[str, RenderableType]:
        ink, written = self.ink, []
        for entry in row.journal:
            sides = (("old", "- ", ink.removed), ("new", "+ ", ink.added))
            lines = [
                line(mark + text, tint)
                for hunk in entry["hunks"]
                for side, mark, tint in sides
                for text in hunk[side][:40]
            ]
            written.append(Group(heading(shown(entry["path"]), ink), *lines))
        facts = [("when", clock.local(row.time)), *[("in git", row.git_state)] * bool(row.journal)]
        return f"{row.described} {row.proposal}", stacked(rule_text(row.text, ink), labelled(facts, ink), *written)

    def when_empty(self) -> str:
        return "Nothing has been decided yet. Decisions appear here, and each can be undone."

    def do_undo(self) -> None:
        if (row := self.rows.current) is None:
            raise CuratorError("There is no decision to undo.")
        undoing.undo_decision(self.shell.scope, row.id)
        self.shell.tell("Undone. The proposal is back in the queue.")
        self.reload()
