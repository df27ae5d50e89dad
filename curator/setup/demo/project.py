"""Building the demo, by the operations that a user's keys would call."""

import os
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from curator.base import clock, project_flags
from curator.base.checkout import git
from curator.base.records import Reason
from curator.base.state_files import digest
from curator.capture.unit_of_work import unit_of_work
from curator.drafter.batches import Passage
from curator.drafter.replies import Lesson, lessons_in
from curator.hosts.registry import all_hosts
from curator.proposals import lifecycle
from curator.reports import outcomes
from curator.review import deciding
from curator.setup.demo.playing import answer, play
from curator.store import decisions
from curator.store.database import Store
from curator.team import sightings
from curator.workspace import Workspace

NOTE = "Demo: made-up sessions, and a recorded reply from a model. No model is called."
_FROM_A_RECORDING = "It comes from the demo's recorded reply."
_HOME_VARIABLES = ("HOME", "CURATOR_HOME", *(name for host in all_hosts() for name in host.home_variables))
_DAYS_OF_HISTORY = 45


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
    write_files(root := folder / "shop")
    git(root, "init", "-q", "-b", "main")
    _commit(root, "Start the shop", clock.now() - _DAYS_OF_HISTORY * clock.DAY)
    project_flags.turn(root, project_flags.Flag.ENABLED, True)
    with Store() as store, unit_of_work(store):
        workspace = Workspace.at(store, root)
        for past in tomllib.loads(_sample("past.toml"))["lessons"]:
            _live_through(workspace, past)
        outcomes.record(store, [workspace], [])
        _fill_the_queue(workspace)
    return root


def write_files(root: Path) -> None:
    """The repository as it was before curator."""
    for name, content in tomllib.loads(_sample("project.toml")).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content, encoding="utf-8")


def _sample(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _commit(root: Path, message: str, time: float) -> None:
    identity = ("-c", "user.name=demo", "-c", "user.email=demo@example.com", "-c", "commit.gpgsign=false")
    git(root, "add", "-A")
    git(root, *identity, "commit", "-q", "-m", message, f"--date={int(time)} +0000")


def _live_through(workspace: Workspace, past: dict[str, Any]) -> None:
    occasions = [*past.get("earlier", []), past]
    quotes = [each["say"] for each in occasions]
    lesson = Lesson(past["text"], quotes, "sure" in past, section=past["section"], trigger=past.get("trigger", ""))
    (proposal,) = answer(workspace, [_past_session(workspace, each) for each in occasions], [lesson])
    decided = clock.now() - past["days_ago"] * clock.DAY + 3600
    if past["verdict"] == "accepted":
        deciding.accept(workspace, proposal.id, deciding.Revision(past.get("edited"), guarded="trigger" in past))
        _commit(workspace.root, "Add a rule", decided)
    elif past["verdict"] == "kept":
        deciding.keep(workspace, proposal.id)
    else:
        deciding.reject(workspace, proposal.id, Reason(past["verdict"]))
    if decision := decisions.latest_on(workspace.store, proposal.id):
        decisions.save(workspace.store, replace(decision, time=decided))


def _past_session(workspace: Workspace, occasion: dict[str, Any]) -> Passage:
    work = {"run": occasion.get("run", "git status --short")}
    steps = [{"say": occasion["task"]}, work, {"say": occasion["say"]}]
    host = all_hosts()[occasion["days_ago"] % 4].name
    return play(workspace, host, digest(occasion["task"])[:12], occasion["days_ago"] * 24, steps)


def _fill_the_queue(workspace: Workspace) -> None:
    recent = tomllib.loads(_sample("sessions.toml"))["sessions"]
    passages = [play(workspace, each["host"], each["id"], each["hours_ago"], each["steps"]) for each in recent]
    queued = answer(workspace, passages, lessons_in(_sample("reply.json")))
    with workspace.store.transaction():
        for proposal in queued:
            lifecycle.update(workspace, replace(proposal, note=f"{_FROM_A_RECORDING} {proposal.note}".strip()))
    sightings.follow(workspace)
