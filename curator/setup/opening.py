"""How a command or the app starts: open the store, finish what was interrupted, and catch up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from curator.capture import catching_up, rebuilding
from curator.capture.unit_of_work import unit_of_work
from curator.review import writing
from curator.review.scope import Scope
from curator.setup import launcher
from curator.store.database import Store


@contextmanager
def opened(folder: Path, everything: bool, warn: Callable[[str], None], needs_config: bool = True) -> Iterator[Scope]:
    """A way out, such as `disable`, does without `needs_config`: no repository's file may stop it."""
    with Store() as store, unit_of_work(store):
        if notice := rebuilding.pop_notice():
            warn(notice)
        scope = Scope(store, folder, everything)
        if needs_config:
            scope.config.require_sound()
        for warning in scope.config.warnings:
            warn(f"curator: warning: {warning}")
        writing.recover(store)
        launcher.mend()
        catching_up.catch_up(store)
        yield scope
