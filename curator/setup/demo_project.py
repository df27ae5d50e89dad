"""A throw-away repository and store, with sample transcripts run through the real pipeline."""

import json
import os
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from curator.base import clock, project_flags
from curator.base.git import git
from curator.base.project_flags import Flag
from curator.capture.importing import Importer, sources_in
from curator.capture.unit_of_work import unit_of_work
from curator.hosts.registry import all_hosts
from curator.hosts.samples import transcript
from curator.store.database import Store
from curator.workspace import Workspace

_SAMPLES = Path(__file__).with_name("demo.toml")
_HOME_VARIABLES = ("HOME", "CURATOR_HOME", *(host.home_variable for host in all_hosts()))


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
    transcripts = folder / "transcripts"
    transcripts.mkdir()
    for number, session in enumerate(samples["sessions"]):
        rows = transcript(
            session["host"], session["id"], root, clock.now() - session["hours_ago"] * 3600, session["steps"]
        )
        _write(transcripts / f"{number:02}.jsonl", rows)
    with Store() as store, unit_of_work(store):
        workspace = Workspace.at(store, root)
        project_flags.turn(root, Flag.ENABLED, True)
        Importer(workspace).run(sources_in([transcripts]))
    return root


def _write(path: Path, rows: list[dict[str, Any]]) -> None:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
