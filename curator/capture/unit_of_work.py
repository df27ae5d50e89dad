"""The one place where prime is refreshed: when a unit of work ends, for each project that it changed."""

from collections.abc import Iterator
from contextlib import contextmanager

from curator.base import log
from curator.base.errors import CuratorError
from curator.capture.prime_files import write_prime
from curator.store import projects
from curator.store.database import Store
from curator.store.failures import StoreFailure
from curator.workspace import Workspace


@contextmanager
def unit_of_work(store: Store) -> Iterator[None]:
    """Wraps a command, a hook's work, or a while in the app. What was committed before a failure counts too."""
    try:
        yield
    finally:
        try:
            _refresh_prime(store, store.pop_changed_projects())
        except (OSError, StoreFailure) as error:  # the work is done, and a failure here must not hide that
            log.fault("Refreshing prime", error)


def _refresh_prime(store: Store, changed: set[int | None]) -> None:
    for project in projects.every(store) if changed else ():
        if project.id in changed or None in changed:
            try:
                write_prime(Workspace(store, project))
            except CuratorError as error:
                log.note(f"Prime of {project.root} was not refreshed: {error}")
