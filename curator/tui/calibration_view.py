"""Calibration, as pictures."""

from rich.console import Group, RenderableType
from rich.text import Text
from textual.widgets import Static

from curator.base import clock
from curator.base.text import counted
from curator.proposals import queue
from curator.review import calibrating
from curator.scoring import calibration_report
from curator.scoring.calibration import Model
from curator.tui.actions import Action, Hints
from curator.tui.background import FAILURES, in_background
from curator.tui.base_app import app_of
from curator.tui.dialogs import Sheet
from curator.tui.drawing import bar, heading, labelled, line, stacked
from curator.tui.themes import Palette

_BLOCKS = " ▁▂▃▄▅▆▇█"
_CHART_LINES = 4


class CalibrationView(Sheet):
    def __init__(self) -> None:
        super().__init__("Calibration", "")

    def hints(self) -> Hints:
        return [(Action.DOWN, "scroll"), Action.NEXT_VIEW, Action.HELP, Action.QUIT]

    def reload(self) -> None:
        self.run_worker(self._fit_and_draw(), exclusive=True)

    async def _fit_and_draw(self) -> None:
        app = app_of(self)
        try:
            model = await in_background(app.scope, lambda own: calibrating.fitted(own.store))
            status = calibration_report.status_while_reviewing(model, queue.current_model(app.scope.store))
        except FAILURES as error:
            app.report(error)
            return
        palette, width = app.palette, min(60, max(20, self.app.size.width - 40))
        pictures = []
        if model.judged:
            pictures = [_bands(model, width, palette), _over_time(model, width, palette), _learned(model, palette)]
        self.query_one(Static).update(stacked(line(status), *pictures))


def _bands(model: Model, width: int, palette: Palette) -> RenderableType:
    rows: list[tuple[str, str | Text]] = []
    for band in model.bands:
        predicted = bar(band.predicted, width, palette.muted, palette) + f" {band.predicted:>4.0%} predicted"
        actual = bar(band.actual, width, palette.good, palette) + f" {band.actual:>4.0%} accepted, of {band.count}"
        rows += [(f"{band.low:.0%}–{band.high:.0%}", predicted), ("", actual)]
    return Group(heading("What calibration predicted, against what you accepted", palette), labelled(rows, palette))


def _over_time(model: Model, width: int, palette: Palette) -> RenderableType:
    points = model.acceptance
    shares = [points[column * len(points) // width][1] for column in range(width)]
    rows: list[tuple[str, str | Text]] = []
    for level in reversed(range(_CHART_LINES)):
        blocks = "".join(_BLOCKS[max(0, min(8, round((share * _CHART_LINES - level) * 8)))] for share in shares)
        label = {_CHART_LINES - 1: "100%", 0: "0%"}.get(level, "")
        rows.append((label, Text("│", palette.muted) + Text(blocks, palette.code)))
    first, last = clock.date(points[0][0]), clock.date(points[-1][0])
    rows.append(("", Text(f" {first}{last:>{width - len(first)}}", palette.muted)))
    return Group(heading(f"Acceptance over {counted(model.decisions, 'decision')}", palette), labelled(rows, palette))


def _learned(model: Model, palette: Palette) -> RenderableType | None:
    strongest = model.strongest(8)
    rows: list[tuple[str, str | Text]] = []
    for name, weight in strongest:
        blocks = "▆" * max(1, round(10 * abs(weight / strongest[0][1])))
        left, right = ("", blocks) if weight > 0 else (blocks, "")
        picture = Text.assemble((f"{left:>10}", palette.bad), ("│", palette.muted), (f"{right:<10} ", palette.good))
        rows.append((f"{weight:+.1f}", picture + line(calibration_report.feature_label(name))))
    title = "What it has learned" if model.active else "What it suspects, and does not use yet"
    return Group(heading(title, palette), labelled(rows, palette)) if rows else None
