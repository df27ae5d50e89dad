"""Every speed figure, as a ratio to a yardstick from the same run: `make benchmark`, or `ARGS="hooks app"` for some."""

import asyncio
import json
import os
import pty
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest import mock

from curator.base import clock
from curator.base.state_files import store_path
from curator.capture import importing, retention
from curator.capture.worker import work
from curator.hosts import registration
from curator.hosts.base import HookEvent
from curator.hosts.registry import HOSTS
from curator.review.scope import Scope
from curator.store.database import Store
from curator.tui.actions import Action
from curator.tui.app import ReviewApp
from curator.workspace import Workspace
from tools.workbench import CURATOR, Bench, bench, seconds

# What is measured, the figure, its unit, and its limit if it has one.
Figure = tuple[str, float, str, float | None]
BARE = [sys.executable, "-I", "-S", "-c", "pass"]
_PEAK = (
    "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
    "print(r.getrusage(-1).ru_maxrss)"
)
_MINIMAL_APP = """
from textual.app import App
from textual.widgets import Label
class Minimal(App):
    def compose(self):
        yield Label("AGENTS.md")
Minimal().run()
"""


def _bare() -> float:
    return seconds(lambda: subprocess.run(BARE, check=True), 30)


def _filled(lab: Bench, count: int) -> float:
    return lab.load([lab.session(number) for number in range(count)])


def _hook_ratio(lab: Bench, event: HookEvent) -> float:
    with mock.patch.dict(os.environ, lab.env, clear=True):
        command = registration.registered(HOSTS["copilot"])[event]
    ratios = []
    for _ in range(9):
        path = lab.write(name := lab.word(), lab.session(2), 1)
        payload = json.dumps({"sessionId": name, "cwd": str(lab.root), "transcriptPath": str(path), "prompt": "Go on."})
        floor = seconds(lambda: lab.run("bash", "-c", shlex.join(BARE)), 3)
        ratios.append(seconds(partial(lab.run, "bash", "-c", command, stdin=payload)) / floor)
        time.sleep(0.6)  # the worker must not disturb the next pair
    return statistics.median(ratios)


def hooks() -> Iterator[Figure]:
    with bench() as lab:
        _filled(lab, 1_000)
        lab.curator("init", "--host", "copilot", "--yes")
        events: dict[HookEvent, float] = {
            HookEvent.START: 3,
            HookEvent.PROMPT: 1.5,
            HookEvent.STOP: 1.5,
            HookEvent.END: 1.5,
        }
        for event, limit in events.items():
            yield f"{event} hook", _hook_ratio(lab, event), "x bare", limit
        lab.curator("init", "--host", "copilot", "--reflect", "--yes")
        yield "stop hook with reflection on", _hook_ratio(lab, HookEvent.STOP), "x bare", None


def guards() -> Iterator[Figure]:
    with bench() as lab:
        triggers = [f'path = "{lab.word()}/**"' if n % 4 else f'command = "git {lab.word()}"' for n in range(199)]
        tables = (
            f'[[guards]]\nrule = "Do not."\n{each}\n' for each in [*triggers, 'command = "npm install"\nmode = "block"']
        )
        (lab.root / ".curator").mkdir()
        (lab.root / ".curator/guards.toml").write_text("".join(tables))
        lab.curator("init", "--host", "claude", "--guards", "--yes")
        with mock.patch.dict(os.environ, lab.env, clear=True):
            command = registration.registered(HOSTS["claude"])[HookEvent.GUARD]
        calls = (
            ("a command that no guard concerns", "Bash", {"command": "pnpm install && git status 2>&1 | tail"}, 1.7),
            ("an edit that no guard concerns", "Edit", {"file_path": str(lab.root / "src/cart.py")}, 1.7),
            ("a command that is parsed", "Bash", {"command": "git commit -m 'Drop npm install'"}, 6),
            ("a command that is stopped", "Bash", {"command": "cd web && npm install"}, 6),
        )
        for name, tool, given, limit in calls:
            payload = json.dumps({"session_id": "s", "cwd": str(lab.root), "tool_name": tool, "tool_input": given})
            hook, bare = (
                partial(lab.run, "bash", "-c", command, stdin=payload),
                partial(lab.run, "bash", "-c", shlex.join(BARE)),
            )
            yield (
                f"{name}, 200 guards",
                statistics.median(seconds(hook) / seconds(bare) for _ in range(31)),
                "x bare",
                limit,
            )


def _commands(count: int) -> dict[str, float]:
    with bench() as lab:
        took = {"import": _filled(lab, count)}
        for command in ("--json", "list --json", "--record-outcomes", "--synthesise"):
            took[command] = seconds(partial(lab.curator, *command.split()), 3 if "json" in command else 1)
        return took | {"prime": len(lab.curator("prime"))}


def scale() -> Iterator[Figure]:
    small, large, unit = _commands(1_000), _commands(10_000), _bare()
    yield "prime, 10,000 sessions", large.pop("prime"), "characters", 4_000
    for command, limit in (("--json", 60), ("list --json", 60), ("--record-outcomes", 100), ("--synthesise", 100)):
        yield f"{command}, 10,000 sessions", large[command] / unit, "x bare", limit
    yield "ten times the sessions, worst command", max(large[name] / small[name] for name in large), "x", 13


def transcripts() -> Iterator[Figure]:
    output = "\n".join(f"src/part_{n}.py:{n}: total = add(prices[{n}], tax=True)" for n in range(100))
    with bench() as lab:
        paths = [
            lab.write(f"long-{n}", [{"run": f"rg -n add src/{m}", "out": output} for m in range(200)])
            for n in range(100)
        ]
        parse = seconds(
            lambda: [bool(json.loads(line)) for path in paths for line in path.read_bytes().splitlines()], 3
        )
        peak: list[str] = []
        took = seconds(
            lambda: peak.append(lab.run(*BARE[:-1], _PEAK, CURATOR, "import", str(lab.folder / "transcripts")))
        )
        yield "importing 20,000 commands with their output", took / parse, "x parsing", 4
        yield "its peak memory", int(peak[0]) / (1024 if sys.platform == "linux" else 1024**2), "MB", 150


def _turn(lab: Bench, earlier_turns: int) -> float:
    steps, name, times = [step for _ in range(earlier_turns) for step in lab.session(2)], lab.word(), []
    whole = lab.write(name, steps + [step for _ in range(6) for step in lab.session(0) + lab.session(2)], 5_000)
    lines = whole.read_bytes().splitlines(keepends=True)
    payload = json.dumps({"sessionId": name, "cwd": str(lab.root), "transcriptPath": str(whole)}).encode()
    with mock.patch.dict(os.environ, lab.env, clear=True):
        for left in range(36, -1, -6):
            whole.write_bytes(b"".join(lines[: len(lines) - left]))
            times.append(seconds(lambda: work("copilot", "stop", payload)))
    return statistics.median(times[1:])


def worker() -> Iterator[Figure]:
    with bench() as lab:
        lab.curator("init", "--host", "copilot", "--yes")
        short = _turn(lab, 1)
        yield "a worker's turn, without starting Python", short * 1000, "ms", None
        yield "the same after 3,000 turns", _turn(lab, 3_000) / short, "x", None
        _filled(lab, 10_000)
        yield "the same with 10,000 sessions stored", _turn(lab, 1) / short, "x", None


def _first_frame(lab: Bench, command: list[str]) -> float:
    main, child = pty.openpty()
    start, seen = time.perf_counter(), b""
    with subprocess.Popen(command, cwd=lab.root, env=lab.env, stdin=child, stdout=child, stderr=child) as app:
        while b"AGENTS.md" not in seen:
            seen += os.read(main, 65_536)
        took = time.perf_counter() - start
        app.kill()
    os.close(main)
    os.close(child)
    return took


async def _key_times(lab: Bench) -> dict[str, float]:
    times: dict[str, list[float]] = {"down": [], "reject": [], "accept": []}
    with mock.patch.dict(os.environ, lab.env, clear=True), Store() as store:
        app = ReviewApp(Scope(store, lab.root))
        async with app.run_test(size=(140, 45)) as pilot:
            await pilot.pause(0.5)
            for action in [*times] * 7:
                start, drawn = time.perf_counter(), asyncio.Event()
                await app.perform(Action[action.upper()])
                app.call_after_refresh(drawn.set)
                await drawn.wait()
                times[action].append(time.perf_counter() - start)
    return {action: 1000 * statistics.median(each) for action, each in times.items()}


def app() -> Iterator[Figure]:
    with bench() as lab:
        _filled(lab, 10_000)
        ratios = [
            _first_frame(lab, [CURATOR]) / _first_frame(lab, [sys.executable, "-c", _MINIMAL_APP]) for _ in range(21)
        ]
        yield "the app's first frame, 10,000 sessions", statistics.median(ratios), "x minimal app", 1.6
        yield from (
            (f"{action}, key to paint", took, "ms", None) for action, took in asyncio.run(_key_times(lab)).items()
        )


def queue() -> Iterator[Figure]:
    with bench() as lab:
        lines = [
            f"\n## {lab.word()}\n" if n % 18 == 0 else f"- Keep the {lab.word()} in `{lab.word()}/`."
            for n in range(1_800)
        ]
        (lab.root / "AGENTS.md").write_text("# Shop\n" + "\n".join(lines) + "\n")
        lab.load([lab.lesson() for _ in range(1_000)])
        yield (
            "list --json, 1,000 proposals, 2,000 lines",
            seconds(lambda: lab.curator("list", "--json")) / _bare(),
            "x bare",
            None,
        )
        yield from (
            (f"{action} there, key to paint", took, "ms", None) for action, took in asyncio.run(_key_times(lab)).items()
        )


def audit() -> Iterator[Figure]:
    with bench() as lab:
        for number in range(100_000):
            if number % 100 == 0:
                (folder := lab.root / "src" / f"part{number}").mkdir(parents=True)
            (folder / f"module{number}.py").touch()
        (lab.root / "AGENTS.md").write_text(
            "".join(f"- See `src/part{n * 100}/module{n * 150}.py`.\n" for n in range(20))
        )
        lab.commit()
        yield "audit, 100,000 files", seconds(lambda: lab.curator("audit")) / _bare(), "x bare", None


def year() -> Iterator[Figure]:
    with bench() as lab, mock.patch.dict(os.environ, lab.env, clear=True), Store() as store:
        for day in range(365, 0, -1):
            for number in range(10):
                steps = (
                    lab.session(day * 10 + number)
                    + [s for _ in range(7) for s in lab.session(2)]
                    + [{"run": "git status"}] * 30
                )
                lab.write(f"{day}-{number}", steps, day * clock.DAY, f"day{day}")
            with mock.patch.object(clock, "now", return_value=time.time() - day * clock.DAY + 3600):
                importing.Importer(Workspace.at(store, lab.root)).run(importing.sources_in([lab.folder / f"day{day}"]))
                retention.run_if_due(store)
        yield "the store after a year of 10 sessions a day", Path(store_path()).stat().st_size / 1e6, "MB", None


GROUPS: dict[str, Callable[[], Iterator[Figure]]] = {
    group.__name__: group for group in (hooks, guards, scale, transcripts, worker, app, queue, audit, year)
}

if __name__ == "__main__":
    print(f"{'a bare interpreter':48}{_bare() * 1000:9.1f} ms")
    for name in sys.argv[1:] or GROUPS:
        for label, figure, unit, limit in GROUPS[name]():
            verdict = "" if limit is None else f"  limit {limit:g}{'' if figure <= limit else ', OVER'}"
            print(f"{label:48}{figure:9.2f} {unit}{verdict}", flush=True)
