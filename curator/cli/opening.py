"""What commands do first: open the store, finish what was interrupted, and catch up."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from curator import locations
from curator.capture import catching_up, launcher, rebuilding
from curator.cli.output import warn
from curator.config.load import load_config
from curator.errors import CuratorError
from curator.proposals.workspace import Workspace
from curator.review import writing
from curator.review.desk import Desk
from curator.store.database import Store


@contextmanager
def open_desk(options: Namespace, folder: Path | None = None) -> Iterator[Desk]:
    with Store() as store:
        if notice := rebuilding.take_notice():
            warn(notice)
        desk = Desk(store, folder or working_folder(), options.all)
        for warning in desk.config.warnings:
            warn(f"curator: warning: {warning}")
        writing.recover(store)
        launcher.mend()
        catching_up.catch_up(store)
        yield desk


@contextmanager
def open_to_change(options: Namespace, doing: str) -> Iterator[Desk]:
    """For what only a person may do. Prime follows whatever changed."""
    from curator.capture import prime
    from curator.review import policy

    # Before the store is opened, which a sandbox would refuse for a less telling reason.
    found = locations.locate(str(working_folder()))
    policy.require_person(load_config(Path(found[1]) if found else None), doing)
    with open_desk(options) as desk:
        try:
            yield desk
        finally:
            prime.refresh_all(desk.opened())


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
