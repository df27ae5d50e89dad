"""Past decisions, each of which can be undone."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.checkout import shown
from curator.base.errors import CuratorError
from curator.base.records import Decision, Verdict
from curator.reports import listings
from curator.review import undoing
from curator.tui.actions import Action, Handlers
from curator.tui.drawing import heading, labelled, line, rule_text, stacked
from curator.tui.panes import Panes


class HistoryView(Panes[Decision]):
    TITLE = "History"
    HINTS = ((Action.UNDO, "undo this one"), Action.FILTER, Action.NEXT_VIEW, Action.HELP, Action.QUIT)

    def handlers(self) -> Handlers:
        return {**super().handlers(), Action.UNDO: self._undo}

    def load(self) -> Sequence[Decision]:
        return listings.history(self.owner.scope)

    def identity(self, row: Decision) -> int:
        return row.id

    def draw(self, row: Decision) -> Sequence[Text]:
        return [rule_text(self.project_label(row.project) + row.text, self.palette)]

    def tail(self, row: Decision) -> Text:
        palette = self.palette
        action, colour = row.action.value, palette.bad if row.action == Verdict.REJECTED else palette.good
        if row.automatic:
            action, colour = "automatic", palette.warning
        return Text.assemble((f"{action:<9}", colour), (f"{clock.age(row.time):>4}", palette.muted))

    def describe(self, row: Decision) -> tuple[str, RenderableType]:
        palette, written = self.palette, []
        for entry in row.journal:
            sides = (("old", "- ", palette.removed), ("new", "+ ", palette.added))
            lines = []
            for hunk in entry["hunks"]:
                lines += [line(mark + text, tint) for side, mark, tint in sides for text in hunk[side][:40]]
            written.append(Group(heading(shown(entry["path"]), palette), *lines))
        facts = [("when", clock.local(row.time))]
        if row.journal:
            facts.append(("in git", row.git_state))
        body = stacked(rule_text(row.text, palette), labelled(facts, palette), *written)
        return f"{row.described} {row.proposal}", body

    def when_empty(self) -> str:
        return "Nothing has been decided yet. Decisions appear here, and each can be undone."

    def _undo(self) -> None:
        row = self.rows.current
        if row is None:
            raise CuratorError("There is no decision to undo.")
        notes = undoing.undo_decision(self.owner.scope, row.id).notes
        self.owner.tell(f"Undone. {undoing.whereabouts(self.owner.scope, row)}".strip(), *notes)
        self.reload()
