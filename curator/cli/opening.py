"""What commands do first: open the store, finish what was interrupted, and catch up."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from curator.base import locations
from curator.base.errors import CuratorError
from curator.capture import catching_up, rebuilding
from curator.cli.output import warn
from curator.config.load import load_config
from curator.review import writing
from curator.review.scope import Scope
from curator.setup import launcher
from curator.store.database import Store
from curator.workspace import Workspace


@contextmanager
def open_scope(options: Namespace, folder: Path | None = None) -> Iterator[Scope]:
    with Store() as store:
        if notice := rebuilding.take_notice():
            warn(notice)
        scope = Scope(store, folder or working_folder(), options.all)
        for warning in scope.config.warnings:
            warn(f"curator: warning: {warning}")
        writing.recover(store)
        launcher.mend()
        catching_up.catch_up(store)
        yield scope


@contextmanager
def open_to_change(options: Namespace, doing: str) -> Iterator[Scope]:
    """For what only a person may do. Prime follows whatever changed."""
    from curator.memory import prime
    from curator.review import policy

    # Before the store is opened, which a sandbox would refuse for a less telling reason.
    found = locations.locate(str(working_folder()))
    policy.require_person(load_config(Path(found[1]) if found else None), doing)
    with open_scope(options) as scope:
        try:
            yield scope
        finally:
            prime.refresh_all(scope.opened())


def working_folder() -> Path:
    try:
        return Path.cwd()
    except FileNotFoundError as error:
        raise CuratorError("The current folder no longer exists. Change to one that does.") from error


def target_named(workspace: Workspace, typed: str) -> str:
    """A path as typed, from the checkout's top. One that exists from the current folder means that file."""
    here = Path(os.path.realpath(working_folder()))
    is_from_here = typed.startswith(("./", "../")) or (here / typed).exists()
    return workspace.guidance.open(
        str(here / typed) if is_from_here and here != workspace.root and here.is_relative_to(workspace.root) else typed
    ).target
