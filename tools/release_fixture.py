"""Keeps this release's store, with what it prints, as a fixture: `python -m tools.release_fixture`."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from curator import __version__
from curator.base import clock
from curator.base.state_files import store_path
from curator.setup.demo.project import demo_project

RELEASES = Path(__file__).resolve().parents[1] / "tests" / "releases"
COMMANDS = ("list", "sessions", "history", "memory", "rules", "audit", "calibration", "eval")
HOME_MARK = "{home}"


def _curator(root: Path, *arguments: str) -> Any:
    env = {"HOME": os.environ["HOME"], "PATH": os.defpath}
    done = subprocess.run(
        [sys.executable, "-m", "curator", *arguments], cwd=root, env=env, capture_output=True, check=True
    )
    return json.loads(done.stdout) if "--json" in arguments else None


def main() -> None:
    if (folder := RELEASES / __version__).exists():
        raise SystemExit(f"{folder} exists, and a released store never changes. Raise the version first.")
    with demo_project() as root:
        first, second, third, *_ = (proposal["id"] for proposal in _curator(root, "list", "--json"))
        original = (root / "AGENTS.md").read_text()
        for arguments in (
            ("reject", second, "--reason", "vague"),
            ("keep", third),
            ("accept", first),
            ("learn", "Be brief.", "--scope", "global"),
        ):
            _curator(root, *arguments)
        for command in ("audit", "--record-outcomes"):
            _curator(root, command)
        printed = {command: _curator(root, command, "--json") for command in COMMANDS}
        with closing(sqlite3.connect(store_path())) as store:
            version = store.execute("PRAGMA user_version").fetchone()[0]
            sql = "\n".join([*store.iterdump(), f"PRAGMA user_version = {version};"])
        paths = [path for path in root.rglob("*") if path.is_file() and ".git" not in path.parts]
        files = {str(path.relative_to(root)): path.read_text() for path in sorted(paths)}
        facts = json.dumps(
            {"time": clock.now(), "files": files, "before_accept": original, "printed": printed}, indent=1
        )
        folder.mkdir(parents=True)
        for name, text in (("store.sql", sql), ("facts.json", facts)):
            (folder / name).write_text(text.replace(str(root.parent), HOME_MARK) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
