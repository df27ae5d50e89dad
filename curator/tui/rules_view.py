"""Whether each rule worked, what has gone stale, and each file's size."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from rich.console import RenderableType
from rich.text import Text
from textual import work

from curator.audit import cleanup
from curator.audit.finding import Finding
from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.records import Project
from curator.guidance.planning import plan
from curator.reports import effect
from curator.reports.effect import RuleEffect
from curator.store.database import Store, StoreFailure
from curator.tui.drawing import bar, diff_view, labelled, line, rule_text, stacked
from curator.tui.panes import Panes
from curator.workspace import Workspace

if TYPE_CHECKING:
    from pathlib import Path

    from curator.tui.app import ReviewApp


@dataclass(frozen=True, slots=True)
class Size:
    target: str
    lines: int
    budget: int


Row = tuple[int, RuleEffect | Finding | Size]


class RulesView(Panes[Row]):
    TITLE = "Rules"
    HINTS = (("open", "propose the fix"), "filter", "next_view", "help", "quit")
    _is_ready = False

    def reload(self) -> None:
        self.refilter()
        self._examine([(w.project, w.root) for w in self.shell.scope.workspaces() if w.root.is_dir()])

    @work(thread=True, exclusive=True)
    def _examine(self, places: "list[tuple[Project, Path]]") -> None:
        """An audit can take seconds, so it runs beside the app, with a connection of its own."""
        rows: list[Row] = []
        try:
            with Store() as store:
                for workspace in (Workspace(store, *place) for place in places):
                    budget, files = workspace.guidance.layout.line_budget, workspace.guidance.files
                    sizes = [
                        Size(file.target, len(file.document.lines), budget) for file in files if file.kind == "agents"
                    ]
                    found: list[RuleEffect | Finding | Size] = [
                        *effect.rule_effects(workspace),
                        *cleanup.findings_of(workspace),
                        *sizes,
                    ]
                    rows += [(workspace.project.id, each) for each in found]
        except (CuratorError, StoreFailure) as error:
            self.app.call_from_thread(self.shell.report, error)
        self.app.call_from_thread(self._show, rows)

    def _show(self, rows: list[Row]) -> None:
        self.everything, self._is_ready = rows, True
        self.refilter()

    def identity(self, row: Row) -> object:
        return row[1].id if isinstance(row[1], RuleEffect) else row

    def draw(self, row: Row) -> Sequence[Text]:
        ink, each, project = self.ink, row[1], self.project_label(row[0])
        if isinstance(each, Size):
            picture = bar(each.lines / each.budget, 11, ink.bad if each.lines > each.budget else ink.code, ink)
            return [
                Text.assemble(
                    ("size    ", ink.muted),
                    picture,
                    " ",
                    line(f"{project}{each.target}: {each.lines} of {each.budget} lines"),
                )
            ]
        if isinstance(each, Finding):
            return [
                Text.assemble(
                    ("stale   ", ink.warning), rule_text(f"{project}{each.target}:{each.line} {each.message}", ink)
                )
            ]
        before, since = self._pictures(each, 5)
        return [Text.assemble(("rule    ", ink.muted), before, "›", since, " ", rule_text(project + each.text, ink))]

    def _pictures(self, rule: RuleEffect, width: int) -> tuple[Text, Text]:
        """The share of sessions in which it came up, before and since, on one scale."""
        before, since = (
            rule.repeats_before / (rule.sessions_before or 1),
            rule.repeats_since / (rule.sessions_since or 1),
        )
        scale = max(before, since) or 1
        return bar(before / scale, width, self.ink.muted, self.ink), bar(since / scale, width, self.ink.bad, self.ink)

    def describe(self, row: Row) -> tuple[str, RenderableType]:
        ink, each = self.ink, row[1]
        if isinstance(each, Size):
            return each.target, line(
                f"{each.lines} lines, of a budget of {each.budget}. Agents follow a long file less well."
            )
        if isinstance(each, Finding):
            return f"{each.target}:{each.line}", stacked(rule_text(each.message, ink), self._fix_view(row[0], each))
        before, since = self._pictures(each, 20)
        facts: list[tuple[str, str | Text]] = [
            ("before", before + f" {each.repeats_before} of {each.sessions_before} sessions"),
            ("since", since + f" {each.repeats_since} of {each.sessions_since} sessions"),
            ("so", each.verdict),
            *(("why", line(cause, ink.warning)) for cause in each.causes),
            *[("offer", f"{self.shell.keymap.key('open')} proposes to {each.offer} it")] * bool(each.offer),
        ]
        title = (
            f"{each.target}, {'written by hand' if each.by_hand else 'accepted'} {clock.date(each.since)}, {each.state}"
        )
        return title, stacked(rule_text(each.text, ink), labelled(facts, ink))

    def _fix_view(self, project: int, finding: Finding) -> RenderableType:
        try:
            if finding.fix:
                return diff_view(plan(self.shell.scope.workspace(project).guidance, finding.fix).diff, self.ink)
        except CuratorError as error:
            return line(str(error), self.ink.bad)
        return line(finding.evidence, self.ink.muted)

    def when_empty(self) -> str:
        return (
            "There is no guidance here yet. `curator init` creates AGENTS.md."
            if self._is_ready
            else "Reading the guidance…"
        )

    async def choose(self) -> None:
        if (row := self.rows.current) is None:
            return
        workspace, each, proposal = self.shell.scope.workspace(row[0]), row[1], None
        if isinstance(each, RuleEffect):
            proposal = effect.take_offer(workspace, each)
        elif isinstance(each, Finding):
            with workspace.store.transaction():
                proposal = cleanup.queue_fix(workspace, each)
        if proposal is None or proposal.status != "pending":
            raise CuratorError(
                "You rejected this fix before."
                if proposal
                else "There is no clear fix for this. Edit the file by hand."
            )
        await cast("ReviewApp", self.app).show_proposal(proposal)
