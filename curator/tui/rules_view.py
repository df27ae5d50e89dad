"""Whether each rule worked, what has gone stale, and each file's size."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text
from textual import work

from curator.audit.finding import Finding
from curator.base import clock
from curator.base.errors import CuratorError
from curator.guidance.planning import plan
from curator.reports import guidance_health
from curator.reports.effect import RuleEffect
from curator.tui.actions import Action, Hints
from curator.tui.background import FAILURES
from curator.tui.drawing import bar, diff_view, labelled, line, rule_text, stacked
from curator.tui.panes import Panes
from curator.workspace import Workspace

Row = tuple[int, guidance_health.Observation]
# So that one session in forty does not fill a bar.
_SMALLEST_SCALE = 0.2


class RulesView(Panes[Row]):
    TITLE = "Rules"
    HINTS = (Action.FILTER, Action.NEXT_VIEW, Action.HELP, Action.QUIT)
    _is_ready = False

    def hints(self) -> Hints:
        each = self.rows.current[1] if self.rows.current and not self.field else None
        has_fix = (isinstance(each, Finding) and each.fix) or (isinstance(each, RuleEffect) and each.offer)
        is_too_long = isinstance(each, guidance_health.Size) and each.lines > each.budget
        return [(Action.OPEN, "propose the fix"), *self.HINTS] if has_fix or is_too_long else super().hints()

    def reload(self) -> None:
        self.refilter()
        self._examine(self.owner.scope.workspaces())

    @work(thread=True, exclusive=True)
    def _examine(self, workspaces: list[Workspace]) -> None:
        rows: list[Row] = []
        try:
            rows += guidance_health.examine(workspaces)
        except FAILURES as error:
            self.app.call_from_thread(self.owner.report, error)
        self.app.call_from_thread(self._show, rows)

    def _show(self, rows: list[Row]) -> None:
        self.everything, self._is_ready = rows, True
        self.refilter()

    def identity(self, row: Row) -> object:
        return row[1].id if isinstance(row[1], RuleEffect) else row

    def draw(self, row: Row) -> Sequence[Text]:
        each = row[1]
        if isinstance(each, guidance_health.Size):
            text = f"{each.target}: {each.lines} of {each.budget} lines"
        else:
            text = f"{each.target}:{each.line} {each.message}" if isinstance(each, Finding) else each.text
        return [rule_text(self.project_label(row[0]) + text, self.palette)]

    def tail(self, row: Row) -> Text:
        palette, each = self.palette, row[1]
        if isinstance(each, guidance_health.Size):
            return bar(each.lines / each.budget, 11, palette.bad if each.lines > each.budget else palette.code, palette)
        if isinstance(each, Finding):
            return Text("error", palette.warning) if each.is_proven else Text("notice", palette.muted)
        before, since = self._pictures(each, 5)
        return Text.assemble(("guarded " if each.guards else "", palette.muted), before, "›", since)

    def _pictures(self, rule: RuleEffect, width: int) -> tuple[Text, Text]:
        """The share of sessions in which it came up, before and since, on one scale."""
        before = rule.repeats_before / (rule.sessions_before or 1)
        since = rule.repeats_since / (rule.sessions_since or 1)
        scale, palette = max(before, since, _SMALLEST_SCALE), self.palette
        return bar(before / scale, width, palette.muted, palette), bar(since / scale, width, palette.bad, palette)

    def describe(self, row: Row) -> tuple[str, RenderableType]:
        palette, each = self.palette, row[1]
        if isinstance(each, guidance_health.Size):
            advice = f"{each.lines} lines, of a budget of {each.budget}. Agents follow a long file less well."
            return each.target, line(advice)
        if isinstance(each, Finding):
            return f"{each.target}:{each.line}", stacked(rule_text(each.message, palette), self._fix_view(row[0], each))
        before, since = self._pictures(each, 20)
        facts: list[tuple[str, str | Text]] = [
            ("before", before + f" {each.repeats_before} of {each.sessions_before} sessions"),
            ("since", since + f" {each.repeats_since} of {each.sessions_since} sessions"),
            ("result", each.verdict),
            *(fact for guard in each.guards for fact in guard.facts),
            *(("why", line(cause, palette.warning)) for cause in each.causes),
        ]
        if each.offer:
            facts.append(("offer", f"{self.owner.keymap.key(Action.OPEN)} proposes to {each.offer} it"))
        origin = "written by hand" if each.by_hand else "accepted"
        title = f"{each.target}, {origin} {clock.date(each.since)}, {each.state}"
        return title, stacked(rule_text(each.text, palette), labelled(facts, palette))

    def _fix_view(self, project: int, finding: Finding) -> RenderableType:
        try:
            if finding.fix:
                return diff_view(plan(self.owner.scope.workspace(project).guidance, finding.fix).diff, self.palette)
        except CuratorError as error:
            return line(str(error), self.palette.bad)
        return line(finding.evidence, self.palette.muted)

    def when_empty(self) -> str:
        if not self._is_ready:
            return "Reading the guidance…"
        return "There is no guidance here yet. `curator init` creates AGENTS.md."

    async def choose(self) -> None:
        if row := self.rows.current:
            await self.owner.show_proposal(guidance_health.queue_fix(self.owner.scope.workspace(row[0]), row[1]))
