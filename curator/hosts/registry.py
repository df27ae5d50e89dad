"""The hosts that curator knows."""

import os
from collections.abc import Mapping

from curator.hosts.base import Host
from curator.hosts.claude.host import Claude
from curator.hosts.codex.host import Codex
from curator.hosts.copilot.host import Copilot
from curator.hosts.gemini.host import Gemini

HOSTS: dict[str, Host] = {"copilot": Copilot(), "claude": Claude(), "codex": Codex(), "gemini": Gemini()}


def all_hosts() -> list[Host]:
    return list(HOSTS.values())


def is_installed(host: Host) -> bool:
    import shutil

    return bool(shutil.which(host.name)) or host.home().is_dir()


def whose_shell(env: Mapping[str, str] = os.environ) -> Host | None:
    return next((host for host in all_hosts() if any(env.get(mark) for mark in host.shell_marks)), None)
