"""From where a command is run to what it works on."""

import os
from argparse import Namespace
from contextlib import AbstractContextManager
from pathlib import Path

from curator.base.checkout import place_of
from curator.base.errors import CuratorError
from curator.cli.output import warn
from curator.review import policy
from curator.review.scope import Scope
from curator.setup.opening import opened
from curator.workspace import Workspace


def open_scope(options: Namespace, folder: Path | None = None) -> AbstractContextManager[Scope]:
    return opened(folder or working_folder(), options.all, warn)


def open_to_change(options: Namespace, doing: str) -> AbstractContextManager[Scope]:
    """For what only a person may do."""
    place = place_of(working_folder())
    policy.require_person(place.project if place else None, doing)
    return open_scope(options)


def working_folder() -> Path:
    try:
        return Path.cwd()
    except FileNotFoundError as error:
        raise CuratorError("The current folder no longer exists. Change to one that does.") from error


def target_named(workspace: Workspace, typed: str) -> str:
    """A path as typed, from the checkout's top. One that exists from the current folder means that file."""
    here = Path(os.path.realpath(working_folder()))
    is_from_here = typed.startswith(("./", "../")) or (here / typed).exists()
    if is_from_here and here != workspace.root and here.is_relative_to(workspace.root):
        typed = str(here / typed)
    return workspace.guidance.open(typed).target
