"""Work grows in step with the input. It is counted in calls and in SQLite's steps, so no test here is timed."""

import itertools
import sqlite3
import sys

import pytest

from tests.helpers.lab import AGENTS, MISSING_SCRIPT, PNPM, Lab

NAMES = ["".join(letters) for letters in itertools.product("bdfgklmnpr", "aeiou", "stvz", "aeiou", "xn")]


def calls_made_by(action):
    calls = itertools.count()
    sys.setprofile(lambda *_: next(calls))
    try:
        action()
    finally:
        sys.setprofile(None)
    return next(calls)


@pytest.mark.parametrize(
    "line",
    [
        "always check orders with `{0}` before {0} runs.",
        "Always check orders with `{0}` before {0} runs.",
        "- Always check orders with `{0}` before {0} runs.",
        "See [{0}](https://example.com/{0}) and `src/{0}/x.py`.",
    ],
)
def test_the_audit_of_a_long_paragraph_or_list(lab, line):
    def cost(lines):
        lab.write("AGENTS.md", AGENTS + "\n" + "".join(line.format(name) + "\n" for name in NAMES[:lines]))
        return calls_made_by(lambda: lab.run("audit", "--check", code=None))

    cost(1)
    assert cost(1600) < 6 * cost(400)


@pytest.mark.parametrize("steps", [MISSING_SCRIPT[1:], PNPM])
def test_the_import_of_one_lesson_from_many_sessions(home, monkeypatch, steps):
    connect, ticks = sqlite3.connect, []

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: ticks.append(1), 100)
        return connection

    def cost(sessions):
        monkeypatch.setenv("CURATOR_HOME", str(home / f"state{sessions}"))
        lab = Lab(home / f"shop{sessions}")
        ticks.clear()
        lab.load(*([{"say": f"Fix the {name} bug."}, *steps] for name in NAMES[:sessions]), ago=900)
        spent = len(ticks)
        assert [len(each["sessions"]) for each in lab.json("list")] == [sessions]
        return spent

    monkeypatch.setattr(sqlite3, "connect", counting)
    assert cost(300) < 6 * cost(60)
