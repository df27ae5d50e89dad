"""Asking Codex which hooks it would run. Approval is a hash that only it can check."""

import json
import subprocess
import threading
from pathlib import Path
from typing import Any

_ANSWER_SECONDS = 20


def listed_hooks(root: Path) -> list[dict[str, Any]] | None:
    calls = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "curator", "version": "1"}}},
        {"method": "initialized"},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [str(root)]}},
    ]
    pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
    try:
        with subprocess.Popen(["codex", "app-server"], stdin=pipe, stdout=pipe, stderr=quiet, text=True) as codex:
            watchdog = threading.Timer(_ANSWER_SECONDS, codex.terminate)
            watchdog.start()
            try:
                print(*map(json.dumps, calls), sep="\n", file=codex.stdin, flush=True)
                answer = next(row for row in map(json.loads, codex.stdout or ()) if row.get("id") == 2)
                return list(answer["result"]["data"][0]["hooks"])
            finally:
                watchdog.cancel()
                codex.terminate()
    except (OSError, ValueError, LookupError, StopIteration):
        return None
