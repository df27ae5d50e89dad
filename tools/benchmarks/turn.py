"""The CPU time of everything that one turn starts: its hooks, and the workers that they detach. Linux only."""

import ctypes
import json
import os
import resource
import statistics
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from unittest import mock

from curator.capture.worker import work
from curator.hosts.base import HookEvent
from tools.benchmarks.workbench import BARE, Bench, Figure, Steps, bench, seconds

_PR_SET_CHILD_SUBREAPER = 36
_TURNS = 21


def turn() -> Iterator[Figure]:
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)  # a detached worker becomes our child, and so is counted
    for nested in (0, 200):
        with bench() as lab:
            _set_up(lab, nested)
            yield _turns(lab, f"a turn's CPU, {nested} nested guidance files", partial(_ordinary, lab), limit=20)
            yield _turns(lab, "the same, if the turn states a rule", lab.lesson)
            yield _turns(lab, "the same, for a session's first turn", partial(_ordinary, lab), is_first=True)


def worker() -> Iterator[Figure]:
    with bench() as lab:
        lab.curator("init", "--host", "copilot", "--yes")
        short = _warm_turn(lab, 1)
        yield Figure.of_pairs("a turn's work after 3,000 turns", [(_warm_turn(lab, 3_000), short)], "x the second's")
        lab.fill(10_000)
        yield Figure.of_pairs("the same with 10,000 sessions stored", [(_warm_turn(lab, 1), short)], "x with none")


def _warm_turn(lab: Bench, earlier_turns: int) -> float:
    """In this process, so that only the work is timed."""
    steps, name, times = [step for _ in range(earlier_turns) for step in lab.session(2)], lab.word(), []
    whole = lab.write(name, steps + [step for _ in range(6) for step in lab.session(0) + lab.session(2)], 5_000)
    lines = whole.read_bytes().splitlines(keepends=True)
    payload = json.dumps({"sessionId": name, "cwd": str(lab.root), "transcriptPath": str(whole)}).encode()
    with mock.patch.dict(os.environ, lab.env, clear=True):
        for left in range(36, -1, -6):
            whole.write_bytes(b"".join(lines[: len(lines) - left]))
            times.append(seconds(lambda: work("copilot", "stop", payload)))
    return statistics.median(times[1:])


def _set_up(lab: Bench, nested: int) -> None:
    """A project in use: it has history, things in memory and a drafter."""
    for number in range(nested):
        (folder := lab.root / f"package{number}").mkdir()
        (folder / "AGENTS.md").write_text("".join(f"- Keep the {lab.word()} in `{lab.word()}/`.\n" for _ in range(20)))
    lab.fill(200)
    lab.curator("init", "--host", "copilot", "--yes")
    for _ in range(3):
        lab.curator("learn", f"Call the {lab.word()} the {lab.word()}.", "--scope", "local")
    lab.curator("config", "set", "drafter.command", '["false"]')


def _ordinary(lab: Bench) -> Steps:
    return [*lab.session(2), {"reply": "Done."}]


def _turns(
    lab: Bench, label: str, make_turn: Callable[[], Steps], limit: float | None = None, is_first: bool = False
) -> Figure:
    commands, session, steps = lab.hooks("copilot"), lab.word(), Steps()

    def fire() -> None:
        nonlocal session, steps
        if is_first:
            session, steps = lab.word(), Steps()
        earlier = len(steps)
        steps.extend(make_turn())
        payload = {"sessionId": session, "cwd": str(lab.root), "prompt": steps[earlier]["say"]}
        for event, written in ((HookEvent.PROMPT, steps[:earlier]), (HookEvent.STOP, steps)):
            payload["transcriptPath"] = str(lab.write(session, written))
            lab.run("bash", "-c", commands[event], stdin=json.dumps(payload))
            _wait_for_workers()

    return Figure.of_pairs(label, [(_cpu(fire), _cpu_of_bare()) for _ in range(_TURNS)], "x bare", limit)


def _cpu_of_bare() -> float:
    """Of ten, which take about as long as a turn, and so meet as much of the machine's noise."""
    return _cpu(lambda: [subprocess.run(BARE, check=True) for _ in range(10)]) / 10


def _cpu(action: Callable[[], object]) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    action()
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _wait_for_workers() -> None:
    with suppress(ChildProcessError):
        while True:
            os.wait()
