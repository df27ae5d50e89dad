"""The hosts that curator knows."""

import os
import shutil
from collections.abc import Mapping

from curator.hosts.base import Host
from curator.hosts.claude.host import Claude
from curator.hosts.codex.host import Codex
from curator.hosts.copilot.host import Copilot
from curator.hosts.cursor.host import Cursor
from curator.hosts.gemini.host import Gemini
from curator.hosts.opencode.host import OpenCode

HOSTS: dict[str, Host] = {host.name: host for host in (Copilot(), Claude(), Codex(), Gemini(), Cursor(), OpenCode())}
DRAFTERS = {name: host for name, host in HOSTS.items() if host.can_draft}


def all_hosts() -> list[Host]:
    return list(HOSTS.values())


def is_installed(host: Host) -> bool:
    return bool(shutil.which(host.name)) or host.home().is_dir()


def whose_shell(env: Mapping[str, str] = os.environ) -> Host | None:
    return next((host for host in all_hosts() if any(env.get(mark) for mark in host.shell_marks)), None)
