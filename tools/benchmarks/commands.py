"""The commands, on much history."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from curator.base import clock
from curator.base.state_files import store_path
from curator.capture import importing, retention
from curator.store.database import Store
from curator.workspace import Workspace
from tools.benchmarks.workbench import BARE, CURATOR, Bench, Figure, Steps, bare, bench, seconds

_PEAK = (
    "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
    "print(r.getrusage(-1).ru_maxrss)"
)
# These change nothing, so each is timed three times.
_READING = (
    *("--json", "list", "list --json", "sessions", "show {first}", "history", "memory", "prime", "rules", "guards"),
    *("guards try --command pytest", "audit", "summary", "share --yes", "calibration", "doctor"),
    *("draft --dry-run", "draft --print"),
)
_CHANGING = (
    *("accept {first}", "undo", "edit {first} --text Test.", "reject {first}", "keep {second}", "learn Lint."),
    *("--record-outcomes", "--synthesise", "erase {third} --yes", "init --host copilot --yes"),
)
_LIMITS = {"--json": 60, "list --json": 60, "--record-outcomes": 100, "--synthesise": 100}


class Timing(NamedTuple):
    took: float
    # Just afterwards, since the machine's speed drifts.
    bare: float


def scale() -> Iterator[Figure]:
    small, large = _commands(1_000), _commands(10_000)
    for command, limit in _LIMITS.items():
        yield Figure.of_pairs(f"{command}, 10,000 sessions", [large[command]], "x bare", limit)
    for command in sorted(large, key=lambda name: -large[name].took / small[name].took):
        pair = large[command].took, small[command].took
        yield Figure.of_pairs(f"{command}, ten times the sessions", [pair], "x", 13)


def _commands(count: int) -> dict[str, Timing]:
    with bench() as lab:
        lab.curator("init", "--host", "copilot", "--yes")
        took = {"import": Timing(lab.fill(count), bare())}
        queued = (each["id"] for each in json.loads(lab.curator("list", "--json")))
        ids = dict(zip(("first", "second", "third"), queued, strict=False))
        for command in (*_READING, *_CHANGING):
            run = partial(lab.curator, *command.format(**ids).split())
            took[command.partition(" {")[0]] = Timing(seconds(run, 3 if command in _READING else 1), bare())
        return took


def transcripts() -> Iterator[Figure]:
    with bench() as lab:
        parse = _long_transcripts(lab, with_talk=False)
        peak: list[str] = []
        command = (*BARE[:-1], _PEAK, CURATOR, "import", str(lab.folder / "transcripts"))
        took = seconds(lambda: peak.append(lab.run(*command)))
        yield Figure.of_pairs("importing 20,000 commands with their output", [(took, parse())], "x parsing", 4)
        yield Figure("its peak memory", int(peak[0]) / (1024 if sys.platform == "linux" else 1024**2), "MB", 150)
    with bench() as lab:
        parse = _long_transcripts(lab, with_talk=True)
        took = seconds(partial(lab.curator, "import", str(lab.folder / "transcripts")))
        yield Figure.of_pairs("the same, with 1,000 prompts and replies", [(took, parse())], "x parsing")
        pairs = [(seconds(partial(lab.curator, "draft", "--dry-run")), parse()) for _ in range(7)]
        yield Figure.of_pairs("building the drafter's requests for those", pairs, "x parsing", 4)


def _long_transcripts(lab: Bench, with_talk: bool) -> Callable[[], float]:
    """Writes 100. Returns the yardstick, which times parsing their JSON."""
    output = "\n".join(f"src/part_{n}.py:{n}: total = add(prices[{n}], tax=True)" for n in range(100))

    def turn(number: int) -> Steps:
        searches: Steps = [{"run": f"rg -n add src/{number}/{each}", "out": output} for each in range(20)]
        reply = {"reply": f"The {lab.word()} is on the receipt now. " * 10}
        return [lab.session(2)[0], *searches, reply] if with_talk else searches

    paths = [lab.write(f"long-{each}", [step for number in range(10) for step in turn(number)]) for each in range(100)]
    return partial(seconds, partial(_parse, paths), 3)


def _parse(paths: list[Path]) -> None:
    for path in paths:
        for line in path.read_bytes().splitlines():
            json.loads(line)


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
        yield Figure.of_pairs("audit, 100,000 files", [(seconds(lambda: lab.curator("audit")), bare())], "x bare")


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
        yield Figure("the store after a year of 10 sessions a day", Path(store_path()).stat().st_size / 1e6, "MB")
