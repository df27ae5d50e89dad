"""Dropping what has aged out. It runs by itself, at most once an hour."""

import shutil
from contextlib import suppress

from curator.base import clock, state_files
from curator.store import drafter_calls, events, facts, learnings
from curator.store.database import Store

_LAST_RUN = "upkeep"
_INTERVAL = 3600.0


def make_due(store: Store) -> None:
    facts.put(store, _LAST_RUN, 1.0)


def run_if_due(store: Store) -> None:
    last, now = facts.get(store, _LAST_RUN, 0.0), clock.now()
    if abs(now - last) < _INTERVAL:
        return
    # Every turn asks, and these are slow to load.
    from curator.memory import remembering
    from curator.proposals import lifecycle

    with store.transaction():
        facts.put(store, _LAST_RUN, now)
        events.expire(store)
        lifecycle.expire_candidates(store, now - events.PROMPT_DAYS * clock.DAY)
        learnings.expire(store, now - remembering.KEEP_DAYS * clock.DAY, remembering.HITS_TO_STAY)
        drafter_calls.expire(store, now - events.PROMPT_DAYS * clock.DAY)
    store.scrub()
    store.needs_backup = True
    for day in (state_files.home() / "claims").glob("*"):
        if day.name < clock.date(now - 2 * clock.DAY):
            shutil.rmtree(day, ignore_errors=True)
    _remove_marks("projects/*/guards/sessions/*", before=now - events.PROMPT_DAYS * clock.DAY)
    _remove_marks("readable/*", before=now - _INTERVAL)
    if last:
        store.note_change(None)


def _remove_marks(pattern: str, before: float) -> None:
    for mark in state_files.home().glob(pattern):
        with suppress(OSError):
            if mark.stat().st_mtime < before:
                mark.unlink()
