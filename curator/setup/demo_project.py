"""A throw-away repository and store, with sample sessions run through the real detectors."""

import os
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from curator.base import clock, project_flags
from curator.base.checkout import git
from curator.base.events import Event, EventKind
from curator.capture import ingest
from curator.capture.unit_of_work import unit_of_work
from curator.hosts.reading import SessionInfo
from curator.hosts.registry import all_hosts
from curator.store.database import Store
from curator.workspace import Workspace

_SAMPLES = Path(__file__).with_name("demo.toml")
_HOME_VARIABLES = ("HOME", "CURATOR_HOME", *(name for host in all_hosts() for name in host.home_variables))


@contextmanager
def demo_project() -> Iterator[Path]:
    """The home folder is a throw-away one too, so that nothing done in the demo reaches the user's own files."""
    saved = {name: os.environ.pop(name) for name in _HOME_VARIABLES if name in os.environ}
    try:
        with tempfile.TemporaryDirectory(prefix="curator-demo-", ignore_cleanup_errors=True) as folder:
            os.environ["HOME"] = os.path.realpath(folder)
            yield build(Path(os.environ["HOME"]))
    finally:
        os.environ.pop("HOME", None)
        os.environ.update(saved)


def build(folder: Path) -> Path:
    samples, root = tomllib.loads(_SAMPLES.read_text(encoding="utf-8")), folder / "shop"
    for name, content in samples["files"].items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content, encoding="utf-8")
    started = clock.now() - 30 * clock.DAY
    identity = ("-c", "user.name=demo", "-c", "user.email=demo@example.com", "-c", "commit.gpgsign=false")
    git(root, "init", "-q", "-b", "main")
    git(root, "add", "-A")
    git(root, *identity, "commit", "-q", "-m", "Start the shop", f"--date={int(started)} +0000")
    project_flags.turn(root, project_flags.Flag.ENABLED, True)
    with Store() as store, unit_of_work(store), store.transaction():
        workspace = Workspace.at(store, root)
        for sample in samples["sessions"]:
            start = clock.now() - sample["hours_ago"] * 3600
            info = SessionInfo(sample["id"], start, root=str(root), branch="main")
            events = [_event(step, f"{info.id}-{n}", start + n / 50) for n, step in enumerate(sample["steps"], 1)]
            ingest.store_events(workspace, ingest.session_for(workspace, sample["host"], info), events)
    return root


def _event(step: dict[str, Any], key: str, time: float) -> Event:
    if "say" in step:
        return Event(EventKind.PROMPT, key, time, step["say"])
    if "edit" in step:
        return Event(EventKind.EDIT, key, time, step["edit"])
    code = step.get("exit", 0)
    return Event(EventKind.COMMAND, key, time, step["run"], step["out"] if code else "", code)
