"""How long an agent waits for a hook, which is run through the shell as a host runs it."""

import json
import shlex
import time
from collections.abc import Iterator
from functools import partial

from curator.hosts.base import HookEvent
from tools.benchmarks.workbench import BARE, Bench, Figure, bench, seconds

_LIMITS = {HookEvent.START: 2, HookEvent.PROMPT: 1.5, HookEvent.STOP: 1.5, HookEvent.END: 1.5}


def hooks() -> Iterator[Figure]:
    with bench() as lab:
        lab.fill(1_000)
        lab.curator("init", "--host", "copilot", "--yes")
        for event, limit in _LIMITS.items():
            yield _timed_hook(lab, f"{event} hook", event, limit)
        lab.curator("init", "--host", "copilot", "--reflect", "--yes")
        yield _timed_hook(lab, "stop hook with reflection on", HookEvent.STOP)


def _timed_hook(lab: Bench, label: str, event: HookEvent, limit: float | None = None) -> Figure:
    command, pairs = lab.hooks("copilot")[event], []
    for _ in range(15):
        path = lab.write(name := lab.word(), lab.session(2), 1)
        payload = json.dumps({"sessionId": name, "cwd": str(lab.root), "transcriptPath": str(path), "prompt": "Go on."})
        pairs.append(_beside_bare(lab, command, payload))
        time.sleep(0.5)  # the worker must not disturb the next pair
    return Figure.of_pairs(label, pairs, "x bare", limit)


def _beside_bare(lab: Bench, command: str, payload: str) -> tuple[float, float]:
    floor = seconds(partial(lab.run, "bash", "-c", shlex.join(BARE)), 3)
    return seconds(partial(lab.run, "bash", "-c", command, stdin=payload)), floor


def guards() -> Iterator[Figure]:
    with bench() as lab:
        triggers = [f'path = "{lab.word()}/**"' if n % 4 else f'command = "git {lab.word()}"' for n in range(199)]
        tables = (
            f'[[guards]]\nrule = "Do not."\n{each}\n' for each in [*triggers, 'command = "npm install"\nmode = "block"']
        )
        (lab.root / ".curator").mkdir()
        (lab.root / ".curator/guards.toml").write_text("".join(tables))
        lab.curator("init", "--host", "claude", "--guards", "--yes")
        command = lab.hooks("claude")[HookEvent.GUARD]
        calls = (
            ("a command that no guard concerns", "Bash", {"command": "pnpm install && git status 2>&1 | tail"}, 1.7),
            ("an edit that no guard concerns", "Edit", {"file_path": str(lab.root / "src/cart.py")}, 1.7),
            ("a command that is parsed", "Bash", {"command": "git commit -m 'Drop npm install'"}, 6),
            ("a command that is stopped", "Bash", {"command": "cd web && npm install"}, 6),
        )
        for name, tool, given, limit in calls:
            payload = json.dumps({"session_id": "s", "cwd": str(lab.root), "tool_name": tool, "tool_input": given})
            pairs = [_beside_bare(lab, command, payload) for _ in range(31)]
            yield Figure.of_pairs(f"{name}, 200 guards", pairs, "x bare", limit)
