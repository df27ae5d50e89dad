"""A throw-away user and repository, with made-up sessions, for the benchmark."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tools import samples

Steps = list[dict[str, Any]]
CURATOR = str(Path(sys.executable).with_name("curator"))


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


def seconds(action: Callable[[], object], runs: int = 1) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)
