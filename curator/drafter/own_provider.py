"""Keeping sessions with the provider that the user's shell points their CLI at.

A CLI may hide that variable from its hooks. Drafting from one would then send the sessions to the CLI's maker.
"""

import os
from pathlib import Path

from curator.base import state_files
from curator.config.load import Config
from curator.hosts.registry import HOSTS, all_hosts


def note_shell() -> None:
    """Call this only where the environment is the user's own."""
    for variable in filter(None, (host.hidden_provider_variable for host in all_hosts())):
        if not os.environ.get(variable):
            _note(variable).unlink(missing_ok=True)
        elif not _note(variable).exists():
            state_files.write(_note(variable), "")


def is_out_of_reach(config: Config) -> bool:
    host = HOSTS.get(config["drafter.host"])
    variable = host.hidden_provider_variable if host else ""
    return bool(variable) and not os.environ.get(variable) and _note(variable).exists()


def _note(variable: str) -> Path:
    return state_files.home() / "shell-sets" / variable
