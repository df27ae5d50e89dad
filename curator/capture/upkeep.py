"""Compaction: dropping what has aged out. It runs by itself, at most once an hour."""

import shutil

from curator import clock, private
from curator.proposals.workspace import Workspace
from curator.review import memory
from curator.store import drafts, events, facts, learnings, projects, proposals
from curator.store.database import Store

_LAST_RUN = "upkeep"
_INTERVAL = 3600.0


def run_if_due(store: Store) -> None:
    last, now = facts.get(store, _LAST_RUN, 0.0), clock.now()
    if abs(now - last) < _INTERVAL:
        return
    with store.transaction():
        facts.put(store, _LAST_RUN, now)
        events.expire(store)
        proposals.expire_candidates(store, now - events.PROMPT_DAYS * clock.DAY)
        learnings.expire(store, now - memory.KEEP_DAYS * clock.DAY, memory.HITS_TO_STAY)
        drafts.expire(store, now - events.PROMPT_DAYS * clock.DAY)
    store.scrub()
    for day in (private.home() / "claims").glob("*"):
        if day.name < clock.date(now - 2 * clock.DAY):
            shutil.rmtree(day, ignore_errors=True)
    if last:
        from curator.capture import prime

        for project in projects.every(store):
            prime.refresh(Workspace(store, project))
