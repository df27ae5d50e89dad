"""Writing a made-up session in each host's format, for the demo, the benchmark and tests.

A step is {"say": text}, {"edit": path}, or {"run": command} with an optional "exit" and "out".
Each host's `sample` module has its format.
"""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from curator.base import clock
from curator.hosts.reading import Row

_SECONDS_APART = 0.02


def transcript(host: str, session: str, root: Path, start: float, steps: Sequence[Row]) -> list[Row]:
    keyed = [
        {"exit": 0, "out": "ok", **step, "key": f"{session}-{number}", "time": clock.iso(start)}
        for number, step in enumerate(steps)
    ]
    rows = list(import_module(f"curator.hosts.{host}.sample").rows(session, root, keyed))
    for number, row in enumerate(rows):
        row["timestamp"] = clock.iso(start + number * _SECONDS_APART)
    return rows
