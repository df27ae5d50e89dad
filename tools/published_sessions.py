"""Lays out the sessions that a repository publishes, beside the project as it then was."""

import json
import subprocess
from argparse import ArgumentParser
from pathlib import Path
from typing import NamedTuple

_BRANCH = "entire/checkpoints/v1"


class Copy(NamedTuple):
    """A session is published again at each commit that it made."""

    time: str
    size: int
    name: str


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path, help=f"a clone that has the branch {_BRANCH}")
    parser.add_argument("folder", type=Path, help="a new folder, for `transcripts` and `project`")
    parser.add_argument("--newest", type=int, default=0, metavar="N", help="only the newest N sessions")
    options = parser.parse_args()
    branch = (
        _git(options.clone, "for-each-ref", "--count=1", "--format=%(refname)", f"refs/**/{_BRANCH}").decode().strip()
    )
    if not branch:
        parser.error(f"{options.clone} has no branch {_BRANCH}.")
    sessions = sorted(_sessions(options.clone, branch), key=min)[-options.newest :]
    (transcripts := options.folder / "transcripts").mkdir(parents=True)
    for number, copies in enumerate(sessions):
        longest = max(copies, key=lambda copy: copy.size)
        (transcripts / f"{number:04}.jsonl").write_bytes(_git(options.clone, "show", f"{branch}:{longest.name}"))
    project, first = options.folder.resolve() / "project", min(sessions[0]).time
    _git(options.clone, "clone", "--quiet", ".", str(project))
    then = _git(project, "rev-list", "-1", "--first-parent", f"--before={first}", "HEAD").decode().strip()
    _git(project, "reset", "--quiet", "--hard", then or "HEAD")
    print(f"{len(sessions)} sessions, from {first[:10]}, are in {transcripts}.")


def _sessions(clone: Path, branch: str) -> list[list[Copy]]:
    found: dict[str, list[Copy]] = {}
    for line in _git(clone, "ls-tree", "-r", "--long", branch).decode().splitlines():
        *_, size, name = line.split(maxsplit=4)
        if name.endswith("/full.jsonl") and size.isdecimal():
            facts = json.loads(_git(clone, "show", f"{branch}:{name.replace('full.jsonl', 'metadata.json')}"))
            found.setdefault(facts["session_id"], []).append(Copy(facts["created_at"], int(size), name))
    return list(found.values())


def _git(folder: Path, *arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=folder, stdout=subprocess.PIPE, check=True).stdout


if __name__ == "__main__":
    main()
