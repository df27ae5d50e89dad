"""A throw-away user and repository, with made-up sessions, for the benchmark."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

from curator.hosts import registration
from curator.hosts.base import HookEvent
from curator.hosts.registry import HOSTS
from tools import samples

Steps = list[dict[str, Any]]
CURATOR = str(Path(sys.executable).with_name("curator"))
BARE = [sys.executable, "-I", "-S", "-c", "pass"]


class Figure(NamedTuple):
    label: str
    value: float
    unit: str
    limit: float | None = None
    # What a ratio stands for.
    seconds: float | None = None

    @classmethod
    def of_pairs(
        cls, label: str, pairs: Sequence[tuple[float, float]], unit: str, limit: float | None = None
    ) -> "Figure":
        """Each pair is the seconds that the work took, and those of its yardstick just then."""
        ratio = statistics.median(work / yardstick for work, yardstick in pairs)
        return cls(label, ratio, unit, limit, statistics.median(work for work, _ in pairs))

    def __str__(self) -> str:
        took = "" if self.seconds is None else f" ({self.seconds:.3f} s)"
        verdict = "" if self.limit is None else f"  limit {self.limit:g}{'' if self.value <= self.limit else ', OVER'}"
        return f"{self.label:56}{self.value:9.2f} {self.unit}{took}{verdict}"


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder, self.root, self.random = folder, folder / "shop", random.Random(1)
        self.env = {"HOME": str(folder), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "TERM": "xterm-256color"}
        self.root.mkdir()
        (self.root / "AGENTS.md").write_text("# Shop\n\n## Conventions\n\n- Keep prices in cents.\n")
        self.run("git", "init", "-qb", "main")
        self.commit()

    def commit(self) -> None:
        self.run("git", "add", "-A")
        self.run("git", "-c", "user.name=dev", "-c", "user.email=dev@example.com", "commit", "-qm", "Work")

    def run(self, *command: str, stdin: str = "") -> str:
        return subprocess.run(
            command, cwd=self.root, env=self.env, input=stdin, capture_output=True, text=True, check=True
        ).stdout

    def curator(self, *arguments: str) -> str:
        return self.run(CURATOR, *arguments)

    def hooks(self, host: str) -> dict[HookEvent, str]:
        with mock.patch.dict(os.environ, self.env, clear=True):
            return registration.registered(HOSTS[host])

    def word(self) -> str:
        return "".join(self.random.choice("bcdfglmnprstv") + self.random.choice("aeiou") for _ in range(4))

    def lesson(self) -> Steps:
        return [{"say": f"From now on always run `make {self.word()}` before you commit."}]

    def session(self, number: int) -> Steps:
        """One in 50 holds an instruction, and one in 50 a recovery."""
        name = self.word()
        failure = {"run": f"npm run {name}", "exit": 1, "out": f"Missing script: {name}"}
        ordinary: Steps = [
            {"say": f"Show the {name} on the receipt."},
            {"edit": f"src/{name}.py"},
            {"run": "pytest -q"},
        ]
        special: dict[int, Steps] = {0: self.lesson(), 1: [ordinary[0], failure, {"run": f"npm run {name}:all"}]}
        return special.get(number % 50, ordinary)

    def write(self, name: str, steps: Steps, age: float = 60, batch: str = "transcripts") -> Path:
        (path := self.folder / batch / name / "events.jsonl").parent.mkdir(parents=True, exist_ok=True)
        rows = samples.transcript("copilot", name, self.root, time.time() - age, steps)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    def fill(self, count: int) -> float:
        return self.load([self.session(number) for number in range(count)])

    def load(self, sessions: Sequence[Steps]) -> float:
        """Returns the seconds that the import took."""
        batch = self.word()
        for number, steps in enumerate(sessions):
            self.write(f"{batch}-{number}", steps, 600 + number * 20, batch)
        return seconds(lambda: self.curator("import", str(self.folder / batch)))


@contextmanager
def bench() -> Iterator[Bench]:
    with tempfile.TemporaryDirectory(prefix="curator-benchmark-", ignore_cleanup_errors=True) as folder:
        yield Bench(Path(folder).resolve())


def bare() -> float:
    return seconds(lambda: subprocess.run(BARE, check=True), 30)


def seconds(action: Callable[[], object], runs: int = 1) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)
