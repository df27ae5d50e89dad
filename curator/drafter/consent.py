"""The terms on which a user turns the drafter on, and their answer."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from curator.base import project_flags
from curator.base.project_flags import Flag
from curator.base.text import counted
from curator.config.edit import set_user_value
from curator.config.keys import AGENT_PROSE, DRAFTER_KINDS
from curator.config.load import Config, load_config
from curator.drafter import own_provider, pricing
from curator.drafter.status import name_of
from curator.hosts.base import Host
from curator.hosts.registry import DRAFTERS, HOSTS
from curator.store import projects, sessions
from curator.workspace import Workspace

WHAT_IS_SENT = (
    "what you typed, the agent's replies and notes, failed commands and what worked next, your guidance files, "
    "and your latest decisions, with secrets removed"
)
_ASKED = "the drafter was offered"


class Prices(NamedTuple):
    history: pricing.Price
    day: pricing.Price
    projects: int


class Choice(NamedTuple):
    # None where a drafter is set already, and only the agent's prose is still to be agreed to.
    host: Host | None
    # As it would be once agreed to.
    config: Config

    @property
    def question(self) -> str:
        return (
            f"Let {self.host.title} read your sessions?" if self.host else "Send your drafter the agent's replies too?"
        )

    def terms(self, prices: Prices | None) -> list[tuple[str, str]]:
        config = self.config
        cli = None if config["drafter.command"] else HOSTS.get(config["drafter.host"])
        recipient = "The provider that it is set to use" if cli else "It"
        if cli and cli.provider:
            recipient = f"{cli.provider}, or whichever provider that CLI is set to use,"
        caps = f"{counted(config['drafter.daily_calls'], 'call')} and {config['drafter.daily_tokens']:,} tokens"
        history = day = "working it out…"
        if prices:
            where = f" in {counted(prices.projects, 'project')}" if prices.projects > 1 else ""
            history = f"{counted(prices.history.sessions, 'unread session')}{where}; {prices.history.cost}."
            day = f"{counted(prices.day.sessions, 'session')}; {prices.day.cost}."
        return [
            ("Drafter", f"{name_of(config)}{', at low effort, with no tools, on your own quota' if cli else ''}."),
            ("Sent", f"{recipient} gets {WHAT_IS_SENT}."),
            ("History", history),
            ("A usual day", day),
            ("When", f"in the background, once a session has ended or lain idle; at most {caps} a day."),
        ]


def is_settled(config: Config) -> bool:
    """Whether a drafter is set, and the user has said whether it gets the agent's prose."""
    return config.has_drafter and AGENT_PROSE in config.sources


def is_needed(config: Config) -> bool:
    """Whether to ask a user who wants their sessions read. One who refused the prose is not asked again."""
    return not config.has_drafter or not (is_settled(config) or was_asked())


def choice_of(workspace: Workspace, host: Host | None) -> Choice:
    return Choice(host, _as_agreed(workspace.config, host))


def choices(workspace: Workspace) -> list[Choice]:
    """The drafter that is set, or else each host whose CLI is installed, the project's own first."""
    if workspace.config.has_drafter:
        return [choice_of(workspace, None)]
    seen = sessions.hosts_seen(workspace.store, workspace.project.id)
    installed = [host for host in DRAFTERS.values() if shutil.which(host.name)]
    installed.sort(key=lambda host: (host.name not in seen, host not in workspace.hosts))
    return [choice_of(workspace, host) for host in installed]


def prices(workspace: Workspace, host: Host | None) -> Prices:
    """It reads some transcripts, which can take seconds."""
    covered = [_under(each, _as_agreed(each.config, host)) for each in _covered_projects(workspace)]
    history = pricing.total([pricing.of_history(each) for each in covered])
    return Prices(history, pricing.of_a_usual_day(covered, history), len(covered))


def agree(workspace: Workspace, host: Host | None) -> Path:
    """Returns the file that was changed."""
    # The answer goes beside the drafter that it is about.
    own = workspace.project.path if _has_own_drafter(workspace) else None
    if host and host.name != workspace.config["drafter.host"]:
        if workspace.config.has_drafter:  # that model was another drafter's
            set_user_value("drafter.model", None, own)
        set_user_value("drafter.host", host.name, own)
    path = set_user_value(AGENT_PROSE, True, own)
    own_provider.note_shell()
    workspace.reload_config()
    return path


def note_asked() -> None:
    project_flags.exclude(_ASKED)


def was_asked() -> bool:
    return project_flags.is_excluded(_ASKED)


def _has_own_drafter(workspace: Workspace) -> bool:
    general = load_config()
    return any(workspace.config[kind] != general[kind] for kind in DRAFTER_KINDS)


def _covered_projects(workspace: Workspace) -> list[Workspace]:
    """A drafter that is not one project's own reads every enabled project that has none."""
    others = [each for each in projects.every(workspace.store) if each.id != workspace.project.id]
    enabled = [
        Workspace(workspace.store, p) for p in others if project_flags.is_on(p.path, Flag.ENABLED) and p.path.is_dir()
    ]
    return [workspace, *(each for each in enabled if not _has_own_drafter(each) and not _has_own_drafter(workspace))]


def _as_agreed(config: Config, host: Host | None) -> Config:
    values = config.values | {AGENT_PROSE: True}
    if host and host.name != config["drafter.host"]:
        model = "" if config.has_drafter else config["drafter.model"]
        values |= {"drafter.host": host.name, "drafter.url": "", "drafter.command": [], "drafter.model": model}
    return replace(config, values=values)


def _under(workspace: Workspace, config: Config) -> Workspace:
    supposed = Workspace(workspace.store, workspace.project, workspace.root)
    supposed.config = config
    return supposed
