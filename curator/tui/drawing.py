"""Things to draw. All captured text goes through `plain` and into `Text`, so none is markup."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from curator.base.records import Score, Tier
from curator.base.text import one_line, plain
from curator.guidance.plans import Plan
from curator.markdown.inline import without_supersedes
from curator.scoring import rubric
from curator.tui.themes import Palette

_HUNK = re.compile(r"@@ -(\d+),\d+ \+(\d+),")
_WORDS = re.compile(r"\w+|\s+|.")
_MOST_DIFF_LINES = 300


def line(text: str, style: str = "") -> Text:
    return Text(one_line(text), style)


def rule_text(text: str, palette: Palette) -> Text:
    drawn = line(text)
    drawn.highlight_regex(r"`[^`]+`", palette.code)
    return drawn


def tier_text(label: str, palette: Palette, width: int = 0) -> Text:
    styles = {Tier.HIGH.label: f"bold {palette.good}", Tier.REVIEW.label: palette.warning}
    return Text(label.ljust(width), styles.get(label, palette.muted))


def wrapped(text: Text, width: int, most: int, console: Console) -> list[Text]:
    """On at most so many lines. The last has all the rest, to be cut where it is drawn."""
    lines = list(text.wrap(console, max(1, width)))
    for each in lines:
        each.rstrip()
    return [*lines[: most - 1], Text(" ").join(lines[most - 1 :])] if len(lines) > most else lines


def heading(title: str, palette: Palette) -> Text:
    return line(title, palette.key)


def labelled(rows: Iterable[tuple[str, str | Text]], palette: Palette) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style=palette.muted, no_wrap=True, min_width=6)
    table.add_column(overflow="fold")
    for label, value in rows:
        table.add_row(line(label), line(value) if isinstance(value, str) else value)
    return table


def bar(share: float, width: int, style: str, palette: Palette) -> Text:
    filled = max(share > 0, round(min(1.0, share) * width))
    return Text.assemble(("▆" * filled, style), ("·" * (width - filled), palette.muted))


def stacked(*parts: RenderableType | None) -> Group:
    """The parts that exist, with a blank line between them."""
    spaced = [piece for part in parts if part is not None for piece in (Text(), part)]
    return Group(*spaced[1:])


def diff_view(diff: str, palette: Palette, context: int = 3) -> Table:
    """Changed lines wrap, and the others are cut, so that the change stays in view."""
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(justify="right", style=palette.muted, no_wrap=True, min_width=3)
    table.add_column(no_wrap=True, width=1)
    table.add_column(ratio=1, overflow="fold")
    rows = list(_rows(diff))
    has_several = sum(mark == "file" for _, mark, _ in rows) > 1
    for at, (number, mark, text) in enumerate(rows[:_MOST_DIFF_LINES]):
        if mark == "file" and has_several:
            table.add_row("", "", heading(text, palette))
        elif mark == "@" and rows[at - 1][1] != "file":
            table.add_row("⋮", "", "")
        elif mark == " " and any(near[1] in "+-" for near in rows[max(0, at - context) : at + context + 1]):
            table.add_row(str(number), "", Text(text, palette.muted, no_wrap=True, overflow="ellipsis"))
        elif mark in "+-":
            colour, tint, strong = palette.good, palette.added, palette.added_word
            if mark == "-":
                colour, tint, strong = palette.bad, palette.removed, palette.removed_word
            marked = _marked(text, _counterpart(rows, at), strong)
            table.add_row(str(number), Text(mark, f"bold {colour}"), marked, style=tint)
    if len(rows) > _MOST_DIFF_LINES:
        rest = f"{len(rows) - _MOST_DIFF_LINES} more lines; `curator show` prints them all"
        table.add_row("⋮", "", Text(rest, palette.muted))
    return table


def _rows(diff: str) -> Iterator[tuple[int, str, str]]:
    lines, old, new = plain(diff).replace("\ufeff", "").expandtabs(4).split("\n"), 0, 0
    for at, text in enumerate(lines):
        if text.startswith("--- ") and lines[at + 2 : at + 3] and _HUNK.match(lines[at + 2]):
            yield 0, "file", lines[at + 1].removeprefix("+++ b/").strip()
        elif hunk := _HUNK.match(text):
            old, new = int(hunk[1]), int(hunk[2])
            yield 0, "@", ""
        elif text[:1] in ("+", "-", " ") and not (text.startswith("+++ ") and _HUNK.match(lines[at + 1])):
            yield old if text[0] == "-" else new, text[0], text[1:]
            old, new = old + (text[0] != "+"), new + (text[0] != "-")


def _counterpart(rows: list[tuple[int, str, str]], at: int) -> str | None:
    """The line that this one replaces, or that replaces it."""
    step, other = (-1, "-") if rows[at][1] == "+" else (1, "+")
    return rows[at + step][2] if at + step < len(rows) and rows[at + step][1] == other else None


def _marked(text: str, other: str | None, style: str) -> Text:
    drawn = Text(text)
    if other is not None and len(text) + len(other) < 6_000:
        # What was superseded repeats the old line, and would hide what changed.
        ours, theirs = (_WORDS.findall(without_supersedes(each)) for each in (text, other))
        for tag, start, end, _, _ in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
            if tag != "equal":
                drawn.stylize(style, len("".join(ours[:start])), len("".join(ours[:end])))
    return drawn


def plan_view(plan: Plan | None, problem: str, palette: Palette, is_wide: bool) -> RenderableType:
    if plan is None:
        return line(f"! {problem}", palette.bad)
    warnings = [line(f"! {warning}", palette.warning) for warning in plan.warnings]
    related = [line(plan.related_note, palette.muted)] if plan.related else []
    return Group(*warnings, diff_view(plan.diff, palette, 3 if is_wide else 2), *related)


def score_view(score: Score, palette: Palette) -> RenderableType:
    parts = []
    for name, points, most in rubric.parts(score):
        parts.append((name, bar(points / most, 3 * most, palette.good, palette) + f" {points} of {most}"))
    return Group(labelled(parts, palette), Text(), *(line(f"· {reason}") for reason in rubric.reasons(score)))
