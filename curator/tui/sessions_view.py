"""Every session, discarded ones too, and its events, so that a missed lesson can be rescued."""

from collections.abc import Sequence
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.events import Event, EventKind
from curator.base.records import Session, SessionSummary
from curator.base.text import counted, one_line, plain
from curator.capture.erasing import erase_session
from curator.capture.unit_of_work import unit_of_work
from curator.reports import listings
from curator.review import learning
from curator.tui.actions import Action, Handlers
from curator.tui.dialogs import Picker, Question, open_dialog
from curator.tui.drawing import heading, labelled, line, rule_text, score_view, stacked, tier_text
from curator.tui.panes import Panes
from curator.workspace import Workspace


class SessionsView(Panes[listings.RatedSession]):
    TITLE = "Sessions"
    HINTS = ((Action.OPEN, "timeline"), Action.ERASE, Action.FILTER, Action.NEXT_VIEW, Action.HELP, Action.QUIT)

    def handlers(self) -> Handlers:
        return {**super().handlers(), Action.TIMELINE: self.choose, Action.ERASE: self._erase}

    def load(self) -> Sequence[listings.RatedSession]:
        self._openings: dict[int, str] = {}
        return listings.rated_sessions(self.owner.scope)

    def identity(self, row: listings.RatedSession) -> int:
        return row.summary.id

    def _opening(self, session: int) -> str:
        if session not in self._openings:
            self._openings[session] = one_line(listings.opening_of(self.owner.scope, session)[:300])
        return self._openings[session]

    def searched(self, row: listings.RatedSession) -> str:
        each = row.summary
        about = f"{self.project_label(each.project)} {self._opening(each.id)}"
        return f"{row.tier.label} {each.host} {each.branch} {each.native_id} {about}"

    def draw(self, row: listings.RatedSession) -> Sequence[Text]:
        each, palette = row.summary, self.palette
        facts = f"{each.score.total:>3} {each.host:<7} {clock.age(each.updated):>3}  "
        about = line(self.project_label(each.project) + (self._opening(each.id) or each.native_id))
        return [Text.assemble(tier_text(row.tier.label, palette, 7), (facts, palette.muted), about)]

    def describe(self, row: listings.RatedSession) -> tuple[str, RenderableType]:
        each, palette = row.summary, self.palette
        lessons = listings.lessons_of(self.owner.scope, each.id)
        work = f"{counted(each.prompts, 'prompt')}, {counted(each.commands, 'command')}, {each.failed_commands} failed"
        facts: list[tuple[str, str | Text]] = [("when", f"{clock.local(each.updated)} {each.branch}"), ("work", work)]
        facts.append(("about", ", ".join(each.knowledge) or "general"))
        facts += [(lesson.status.label, rule_text(lesson.shown_text, palette)) for lesson in lessons]
        facts_view = labelled(facts, palette)
        score = Group(heading(f"Score {each.score.total}", palette), score_view(each.score, palette))
        return f"{each.host} session {each.native_id}", stacked(facts_view, score)

    def when_empty(self) -> str:
        return self.owner.scope.why_empty()

    async def choose(self) -> None:
        if row := self.rows.current:
            await open_dialog(self, Timeline(row.summary))

    async def _erase(self) -> None:
        scope, row = self.owner.scope, self.rows.current
        if row:
            session = scope.session_of(row.summary)

            def erase() -> None:
                self.owner.tell("Erasing…")
                self.owner.run_to_the_end(scope.workspace(session.project), partial(_erase, session))

            body = line(f"Session {session.native_id} and what only it supports will go. This cannot be undone.")
            await open_dialog(self, Question("Erase 1 session?", body, erase))


def _erase(session: Session, workspace: Workspace) -> list[str]:
    """The views follow, as they do any change from outside."""
    with unit_of_work(workspace.store):
        left = erase_session(workspace, session)
    return ["Erased, but for this:" if left.not_erased else "Erased.", *left.not_erased, *left.kept_on_purpose]


_LABELS = {
    EventKind.PROMPT: "you",
    EventKind.COMMAND: "ran",
    EventKind.EDIT: "edited",
    EventKind.TOOL_ERROR: "error",
    EventKind.DENIAL: "denied",
    EventKind.INTERRUPT: "stopped",
}


class Timeline(Picker[Event]):
    """A session's events, from which any prompt can be made a proposal."""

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
