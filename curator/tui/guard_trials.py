"""A guard beside its diff, with what it would have stopped. Trying it may take seconds, so that is done on a thread."""

import asyncio
from collections.abc import Callable
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text
from textual.widget import Widget
from textual.worker import Worker

from curator.base import clock
from curator.base.guard import Guard
from curator.guards.replay import Replay
from curator.tui.background import FAILURES, in_background
from curator.tui.base_app import app_of
from curator.tui.drawing import heading, labelled, line
from curator.workspace import Workspace

# Neither each letter of a trigger nor each row that the cursor passes is worth a trial.
_PAUSE_SECONDS = 0.15


class GuardTrials:
    def __init__(self, view: Widget, redraw: Callable[[], object]) -> None:
        self._view, self._redraw = view, redraw
        # What came of each, or why it could not be tried.
        self._done: dict[tuple[int, Guard], Replay | str] = {}
        self._wanted: tuple[Workspace, Guard] | None = None
        self._worker: Worker[None] | None = None

    def drawn(self, workspace: Workspace, guard: Guard, title: str, hint: str, with_samples: bool) -> RenderableType:
        palette, outcome = app_of(self._view).palette, self._done.get((workspace.project.id, guard))
        top = Text.assemble(heading(title, palette), "  ", line(guard.described), "  ", line(hint, palette.muted))
        if outcome is None:
            self._wanted = workspace, guard
            if self._worker is None:
                self._worker = self._view.run_worker(self._try_the_latest)
        if not isinstance(outcome, Replay):
            return Group(top, line(outcome or "Trying it on past sessions…", palette.muted))
        warning = [line(f"! {outcome.warning}", palette.warning)] if outcome.warning else []
        samples = [(clock.date(hit.call.time), line(hit.part, palette.code)) for hit in outcome.samples]
        return Group(
            top, line(outcome.summary), *warning, *([labelled(samples, palette)] if samples and with_samples else [])
        )

    async def _try_the_latest(self) -> None:
        while self._wanted:
            await asyncio.sleep(_PAUSE_SECONDS)
            workspace, guard = self._wanted
            try:
                self._done[workspace.project.id, guard] = await in_background(workspace, partial(_try_out, guard))
            except FAILURES as error:
                self._done[workspace.project.id, guard] = f"It could not be tried: {error}"
            self._wanted = None
            self._redraw()  # which may want another
        self._worker = None


def count_past(guard: Guard, added: float, workspace: Workspace) -> list[str]:
    from curator.guards.attempts import begin

    begin(workspace, guard, added)
    return []


def _try_out(guard: Guard, workspace: Workspace) -> Replay:
    from curator.guards.attempts import try_out  # the first frame does not wait for the readers

    return try_out(workspace, guard)
