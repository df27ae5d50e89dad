"""Calls to the drafter: their count, and the replies that were valid."""

import json
from typing import Any

from curator.base import clock
from curator.store.database import Store
from curator.store.table import encode


def add_call(store: Store, project: int, prompt_hash: str, background: bool) -> int:
    sql = "INSERT INTO drafts (project, time, background, prompt_hash) VALUES (?, ?, ?, ?)"
    return store.run(sql, project, clock.now(), background, prompt_hash).lastrowid or 0


def add_reply(store: Store, call: int, reply: Any) -> None:
    store.run("UPDATE drafts SET reply = ? WHERE id = ?", encode(reply), call)


def cached(store: Store, prompt_hash: str) -> Any:
    reply = store.value("SELECT reply FROM drafts WHERE prompt_hash = ? AND reply IS NOT NULL", prompt_hash)
    return None if reply is None else json.loads(reply)


def background_calls_since(store: Store, time: float) -> int:
    return int(store.value("SELECT count(*) FROM drafts WHERE background AND time > ?", time))


def forget_replies(store: Store, project: int) -> None:
    store.run("UPDATE drafts SET reply = NULL WHERE project = ?", project)


def expire(store: Store, before: float) -> None:
    store.run("DELETE FROM drafts WHERE time < ?", before)
