"""Every session, discarded ones too, so that a missed lesson can be rescued."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.enums import Tier
from curator.base.records import SessionSummary
from curator.base.text import counted, one_line
from curator.proposals import queue
from curator.store import events, evidence, proposals, sessions
from curator.tui.card_drawing import score_view
from curator.tui.dialogs import Question, open_dialog
from curator.tui.drawing import heading, labelled, line, rule_text, stacked, tier_text
from curator.tui.panes import Panes
from curator.tui.timeline import Timeline

Row = tuple[SessionSummary, Tier]


class SessionsView(Panes[Row]):
    TITLE = "Sessions"
    HINTS = (("open", "timeline"), "erase", "filter", "next_view", "help", "quit")

    def load(self) -> Sequence[Row]:
        scope = self.shell.scope
        summaries = sessions.summaries(scope.store, scope.project_id)
        tiers = queue.session_tiers(
            scope.store, summaries, queue.queue(scope.store, scope.project_id, scope.config), scope.config
        )
        self._openings: dict[int, str] = {}
        return list(zip(summaries, tiers, strict=True))

    def identity(self, row: Row) -> int:
        return row[0].id

    def _opening(self, session: int) -> str:
        if session not in self._openings:
            first = events.first_prompt(self.shell.scope.store, session)
            self._openings[session] = one_line(first.text[:300]) if first else ""
        return self._openings[session]

    def searched(self, row: Row) -> str:
        each = row[0]
        return (
            f"{row[1]} {each.host} {each.branch} {each.native_id} "
            f"{self.project_label(each.project)} {self._opening(each.id)}"
        )

    def draw(self, row: Row) -> Sequence[Text]:
        each, ink = row[0], self.ink
        facts = f"{each.score.total:>3} {each.host:<7} {clock.age(each.updated):>3}  "
        about = line(self.project_label(each.project) + (self._opening(each.id) or each.native_id))
        return [Text.assemble(tier_text(row[1], ink), (facts, ink.muted), about)]

    def describe(self, row: Row) -> tuple[str, RenderableType]:
        each, ink, store = row[0], self.ink, self.shell.scope.store
        lessons = proposals.several(store, {item.proposal for item in evidence.of_session(store, each.id)}).values()
        work = f"{counted(each.prompts, 'prompt')}, {counted(each.commands, 'command')}, {each.failed_commands} failed"
        facts = [
            ("when", f"{clock.local(each.updated)} {each.branch}"),
            ("work", work),
            ("about", ", ".join(each.knowledge) or "general"),
        ]
        facts_view = labelled(
            [*facts, *((lesson.status, rule_text(lesson.shown_text, ink)) for lesson in lessons)], ink
        )
        score = Group(heading(f"Score {each.score.total}", ink), score_view(each.score, ink))
        return f"{each.host} session {each.native_id}", stacked(facts_view, score)

    def when_empty(self) -> str:
        return self.shell.scope.why_empty()

    async def choose(self) -> None:
        if row := self.rows.current:
            await open_dialog(self, Timeline(row[0].id))

    do_timeline = choose

    async def do_erase(self) -> None:
        from curator.capture.erasing import erase_session

        scope, row = self.shell.scope, self.rows.current
        if row and (session := sessions.get(scope.store, row[0].id)):

            def erase() -> None:
                erase_session(scope.workspace(session.project), session)
                self.reload()

            body = line(f"Session {session.native_id} and what only it supports will go. This cannot be undone.")
            await open_dialog(self, Question("Erase 1 session?", body, erase))
