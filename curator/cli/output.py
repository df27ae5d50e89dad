"""Printing. Data goes to stdout, the rest to stderr, and no captured text reaches a terminal as a control code."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from curator.base.errors import CuratorError
from curator.base.text import one_line, plain

_COLOURS = {"+": "32", "-": "31", "@": "36"}


def say(*lines: str) -> None:
    print(plain("\n".join(lines)))


def warn(*lines: str) -> None:
    print(plain("\n".join(lines)), file=sys.stderr)


def print_json(value: Any) -> None:
    # Indenting is several times slower, and only a person needs it.
    print(json.dumps(value, indent=2 if sys.stdout.isatty() else None))


def print_diff(diff: str) -> None:
    is_coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for line in plain(diff).splitlines():
        print(f"\x1b[{_COLOURS[line[0]]}m{line}\x1b[0m" if is_coloured and line[:1] in _COLOURS else line)


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Free text belongs in the last column, which is not padded."""
    cells = [list(heads), *([str(cell) for cell in row] for row in rows)]
    widths = [max(len(row[column]) for row in cells) for column in range(len(heads) - 1)]
    layout = "".join(f"{{:{width}}}  " for width in widths)
    say(*((layout.format(*row) + one_line(row[-1])).rstrip() for row in cells))


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask(question: str, default: bool) -> bool:
    try:
        answer = input(f"{question} [{'Y/n' if default else 'y/N'}] ").strip().lower()
    except EOFError:
        return False
    return answer.startswith("y") if answer else default


def confirm(question: str, is_confirmed: bool, default: bool = True) -> None:
    if not is_confirmed and not is_interactive():
        raise CuratorError("Nothing was changed, since there is no terminal to ask in. Add --yes to confirm.")
    if not is_confirmed and not ask(question, default):
        raise CuratorError("Nothing was changed.")
