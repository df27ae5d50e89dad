"""The review app: its first frame, and the time from a key to the paint."""

import asyncio
import gc
import os
import pty
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from unittest import mock

from curator.cli.main import OBJECTS_BETWEEN_COLLECTIONS
from curator.review.scope import Scope
from curator.store.database import Store
from curator.tui.actions import Action
from curator.tui.app import ReviewApp
from tools.benchmarks.workbench import CURATOR, Bench, Figure, bare, bench, seconds

_MINIMAL_APP = """
from textual.app import App
from textual.widgets import Label
class Minimal(App):
    def compose(self):
        yield Label("Queue")
Minimal().run()
"""


def app() -> Iterator[Figure]:
    with bench() as lab:
        lab.fill(10_000)
        minimal = [sys.executable, "-c", _MINIMAL_APP]
        for label, text, limit in (("frame", b"Queue", 1.6), ("diff", b"AGENTS.md", None)):
            pairs = [(_until(lab, [CURATOR], text), _until(lab, minimal, b"Queue")) for _ in range(21)]
            yield Figure.of_pairs(f"the app's first {label}, 10,000 sessions", pairs, "x minimal app", limit)
        for action, took in asyncio.run(_key_times(lab)).items():
            yield Figure(f"{action}, key to paint", took, "ms", 60)


def queue() -> Iterator[Figure]:
    with bench() as lab:
        lines = [
            f"\n## {lab.word()}\n" if n % 18 == 0 else f"- Keep the {lab.word()} in `{lab.word()}/`."
            for n in range(1_800)
        ]
        (lab.root / "AGENTS.md").write_text("# Shop\n" + "\n".join(lines) + "\n")
        lab.load([lab.lesson() for _ in range(1_000)])
        listing = seconds(lambda: lab.curator("list", "--json"))
        yield Figure.of_pairs("list --json, 1,000 proposals, 2,000 lines", [(listing, bare())], "x bare")
        for action, took in asyncio.run(_key_times(lab)).items():
            yield Figure(f"{action} there, key to paint", took, "ms", 120 if action == "accept" else 60)


def _until(lab: Bench, command: list[str], text: bytes) -> float:
    """Seconds until the terminal is sent `text`."""
    main, child = pty.openpty()
    start, seen = time.perf_counter(), b""
    with subprocess.Popen(command, cwd=lab.root, env=lab.env, stdin=child, stdout=child, stderr=child) as app:
        while text not in seen:
            seen += os.read(main, 65_536)
        took = time.perf_counter() - start
        app.kill()
    os.close(main)
    os.close(child)
    return took


async def _key_times(lab: Bench) -> dict[str, float]:
    times: dict[str, list[float]] = {"down": [], "reject": [], "accept": []}
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as the command does
    with mock.patch.dict(os.environ, lab.env, clear=True), Store() as store:
        app = ReviewApp(Scope(store, lab.root))
        async with app.run_test(size=(140, 45)) as pilot:
            await pilot.pause(0.5)
            for action in [*times] * 15:
                start, drawn = time.perf_counter(), asyncio.Event()
                await app.perform(Action[action.upper()])
                app.call_after_refresh(drawn.set)
                await drawn.wait()
                times[action].append(time.perf_counter() - start)
    return {action: 1000 * statistics.median(each) for action, each in times.items()}
