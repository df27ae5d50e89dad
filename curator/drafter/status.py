"""How the drafter stands, for `doctor` and the app."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from curator.base import clock
from curator.base.text import counted
from curator.config.load import Config
from curator.drafter.tokens import cost
from curator.hosts.registry import HOSTS
from curator.store import drafter_calls, unread
from curator.workspace import Workspace


@dataclass(slots=True)
class LastRun:
    time: float
    background: bool
    calls: int
    sessions: int
    lessons: int
    tokens: int
    dollars: float
    # Empty if it ended well.
    failure: str
    # After a failure: when the background may try again.
    retry_at: float
    # Its last call is still waiting for the reply.
    is_running: bool

    @property
    def cost(self) -> str:
        return cost(self.calls, self.tokens, self.dollars)

    @property
    def summary(self) -> str:
        return f"{counted(self.sessions, 'session')}, {counted(self.lessons, 'lesson')}; {self.cost}"


@dataclass(slots=True)
class DrafterStatus:
    # Empty if none is set.
    drafter: str
    agent_prose: bool
    unread: int
    last_run: LastRun | None

    def facts(self) -> Iterator[tuple[str, str]]:
        withheld = ", without the agent's replies" if self.drafter and not self.agent_prose else ""
        yield "Drafter", (self.drafter or "none; `curator init --drafter HOST` sets one") + withheld
        yield "Unread", counted(self.unread, "session")
        if run := self.last_run:
            state = "running" if run.is_running else "failed" if run.failure else "done"
            yield "Last run", f"{clock.local(run.time)}, {state}: {run.summary}"
            if run.failure:
                yield "Why", run.failure
            if run.retry_at > clock.now():
                yield "Next try", f"in the background, from {clock.local(run.retry_at)}"


def status_of(workspaces: Sequence[Workspace], config: Config) -> DrafterStatus:
    count = sum(unread.count(each.store, each.project.id, each.config.reads_prose) for each in workspaces)
    last = max(filter(None, map(_last_run, workspaces)), key=lambda run: run.time, default=None)
    return DrafterStatus(name_of(config), config.has_drafter and config.reads_prose, count, last)


def name_of(config: Config) -> str:
    model = config["drafter.model"]
    if config["drafter.command"]:
        return f"the program {config['drafter.command'][0]}"
    if host := HOSTS.get(config["drafter.host"]):
        return f"{host.title} with {model or host.draft_model or 'its default model'}"
    # A URL's user and query may hold a key.
    server = config["drafter.url"].partition("://")[2].partition("/")[0].partition("?")[0].rpartition("@")[2]
    return f"{model or 'the model'} at {server}" if server else ""


def missing_program(config: Config) -> str:
    """The drafter's agent CLI, if that is not installed."""
    name = "" if config["drafter.command"] else config["drafter.host"]
    return "" if shutil.which(name) else str(name)


def _last_run(workspace: Workspace) -> LastRun | None:
    calls = drafter_calls.last_run(workspace.store, workspace.project.id)
    if not calls:
        return None
    last = calls[-1]
    return LastRun(
        time=last.ended or last.time,
        background=last.background,
        calls=sum(call.tokens > 0 for call in calls),
        sessions=sum(call.sessions for call in calls),
        lessons=sum(call.lessons for call in calls),
        tokens=sum(call.tokens for call in calls),
        dollars=sum(call.dollars for call in calls),
        failure=last.failure,
        retry_at=last.retry_at,
        is_running=not last.ended and clock.now() - last.time < workspace.config["drafter.timeout"],
    )
