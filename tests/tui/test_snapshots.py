"""One picture of each distinct screen. `make test ARGS=--snapshot-update` redraws them."""

import time

import pytest

from curator.base import clock
from curator.base.records import Decision
from curator.review import deciding
from curator.review.scope import Scope
from curator.setup.demo import project as demo_project
from curator.store import decisions, proposals
from curator.store.database import Store
from curator.tui.app import ReviewApp

SMALL, LARGE = (80, 24), (160, 45)
NOW = 1_800_000_000.0


@pytest.fixture
def scope(home, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: NOW)
    monkeypatch.setattr(time, "localtime", time.gmtime)
    root = demo_project.build(home)
    with Store() as store:
        yield Scope(store, root)


async def settle(pilot):
    await pilot.app.workers.wait_for_complete()
    pilot.app.clear_notifications()
    await pilot.pause()


def pressing(*keys):
    async def before(pilot):
        await pilot.press(*keys)
        await settle(pilot)

    return before


SCREENS = {
    "queue": (SMALL, "j"),
    "queue-large": (LARGE, "j"),
    "queue-light": (LARGE, "T"),
    "edit": (SMALL, "e"),
    "reason": (SMALL, "r"),
    "filter": (SMALL, "/pnpm"),
    "guard": (LARGE, "b"),
    "merge": (SMALL, "m"),
    "target": (LARGE, "t"),
    "target-small": (SMALL, "t"),
    "target-filtered": (SMALL, "t/test"),
    "next-section": (SMALL, "]"),
    "folded": (SMALL, "fG"),
    "calibration-demo": (LARGE, "4"),
    "bulk": (SMALL, "  a"),
    "evidence": (SMALL, "z"),
    "why": (SMALL, "i"),
    "timeline": (LARGE, "l"),
    "help": (SMALL, "?"),
    "sessions": (LARGE, "2"),
    "history": (SMALL, "ra3"),
    "memory": (SMALL, "p5"),
    "rules": (LARGE, "a6"),
    "passed-over": (SMALL, "7"),
    "empty": (SMALL, "rrrrrrrrj"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, scope, name):
    size, keys = SCREENS[name]
    assert snap_compare(
        ReviewApp(scope), terminal_size=size, run_before=pressing(*("space" if k == " " else k for k in keys))
    )


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
def test_the_demo(snap_compare, scope, size):
    assert snap_compare(ReviewApp(scope, demo_project.NOTE), terminal_size=size, run_before=settle)


def test_no_colour(snap_compare, scope, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert snap_compare(ReviewApp(scope), terminal_size=SMALL, run_before=pressing("j"))


def test_automatic_writes(snap_compare, scope):
    deciding.accept(scope.here, proposals.with_status(scope.store, None, "pending")[0].id, automatic=True)
    assert snap_compare(ReviewApp(scope), terminal_size=SMALL, run_before=settle)


def test_calibration(snap_compare, scope):
    proposal = proposals.with_status(scope.store, None, "pending")[0]
    for number in range(45):
        kind = ("instruction", "recovery", "instruction")[number % 3]
        action = "accepted" if (kind == "instruction") != (number % 11 == 0) else "rejected"
        made = Decision(
            proposal.project,
            proposal.id,
            action,
            NOW - (45 - number) * clock.DAY,
            "",
            features={f"kind:{kind}": 1},
            prior=0.7,
        )
        decisions.add(scope.store, made)
    assert snap_compare(ReviewApp(scope), terminal_size=(100, 34), run_before=pressing("4"))
