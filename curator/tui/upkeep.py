"""Catching up with the hooks, and comparing the queue with the guidance. Either may take seconds."""

from asyncio import CancelledError
from collections.abc import Callable
from functools import partial

from curator.capture.catching_up import catch_up
from curator.capture.unit_of_work import unit_of_work
from curator.review import cards
from curator.review.scope import Scope
from curator.tui.background import FAILURES, Result, in_background
from curator.tui.base_app import BaseApp


class Upkeep:
    """Each job has at most one thread, so that one which waits for a lock does not hold up the other."""

    def __init__(self, app: BaseApp, compared: Callable[[], None]) -> None:
        self._app, self._compared = app, compared
        self._is_catching_up = self.is_comparing = self._is_comparison_wanted = False

    def catch_up(self) -> None:
        """What it stores is noticed as any other process's change is."""
        if not self._is_catching_up:
            self._is_catching_up = True
            self._app.run_worker(self._catch_up())

    def compare(self) -> None:
        self._is_comparison_wanted = True
        if not self.is_comparing:
            self.is_comparing = True
            self._app.run_worker(self._compare())

    async def _catch_up(self) -> None:
        store = self._app.scope.store
        changed, needs_backup = store.pop_changed_projects(), store.needs_backup
        store.needs_backup = False
        try:
            await self._in_background(partial(_catch_up, changed, needs_backup))
            changed, needs_backup = set(), False
        except FAILURES as error:
            self._app.report(error)
        finally:  # if it failed or the app has closed, prime and the backup are still owed
            for project in changed:
                store.note_change(project)
            store.needs_backup |= needs_backup
            self._is_catching_up = False

    async def _compare(self) -> None:
        try:
            while self._is_comparison_wanted:
                self._is_comparison_wanted = False
                self._app.scope.take_guidance_from(await self._in_background(_compare))
                self._compared()
        except FAILURES as error:
            self._app.scope.drop_stale_guidance()
            self._app.report(error)
        finally:
            self.is_comparing = False

    async def _in_background(self, work: Callable[[Scope], Result]) -> Result:
        try:
            return await in_background(self._app.scope, work)
        except CancelledError:
            # Quitting ends the thread, perhaps between a change to any project and its prime.
            self._app.scope.store.note_change(None)
            raise


def _catch_up(changed: set[int | None], needs_backup: bool, own: Scope) -> None:
    """It takes over what the app's own connection has changed."""
    for project in changed:
        own.store.note_change(project)
    own.store.needs_backup = needs_backup
    catch_up(own.store)


def _compare(own: Scope) -> Scope:
    with unit_of_work(own.store):
        cards.follow_guidance(own)
    return own
