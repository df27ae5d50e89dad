"""Each release's store opens whole, and each JSON field that it printed is still printed."""

import json
import sqlite3

import pytest

from curator.base import clock
from curator.base.state_files import store_path
from tools.release_fixture import HOME_MARK, RELEASES

# What the user stored, as opposed to what a better detector or router may work out differently.
KEPT = {
    "sessions": ("id", "host", "prompts", "commands", "failed_commands", "started"),
    "history": ("proposal", "action", "reason", "text", "target", "time"),
    "memory": ("id", "scope", "category", "text", "pinned", "hits"),
    "list": ("id", "kind", "sessions", "evidence"),
}


def fields(value, path=""):
    if isinstance(value, dict):
        return {found for key, inner in value.items() for found in fields(inner, f"{path}.{key}")}
    return {found for inner in value for found in fields(inner, path)} if isinstance(value, list) else {path}


def is_within(then, now):
    """A later release may add fields."""
    if isinstance(then, dict):
        return all(is_within(value, now[name]) for name, value in then.items())
    return len(then) == len(now) and all(map(is_within, then, now)) if isinstance(then, list) else then == now


TO_FIRST_FORMAT = "ALTER TABLE proposals DROP COLUMN covered_on; PRAGMA user_version = 1"


@pytest.mark.parametrize(
    ("release", "change"), [*((path.name, "") for path in sorted(RELEASES.iterdir())), ("0.1.0", TO_FIRST_FORMAT)]
)
def test_a_releases_store_opens_whole(lab, home, monkeypatch, release, change):
    sql, facts = (
        (RELEASES / release / name).read_text().replace(HOME_MARK, str(home)) for name in ("store.sql", "facts.json")
    )
    facts = json.loads(facts)
    monkeypatch.setattr(clock, "now", lambda: facts["time"])
    for name, content in facts["files"].items():
        lab.write(name, content)
    store_path().parent.mkdir()
    (connection := sqlite3.connect(store_path())).executescript(sql + change)
    connection.close()

    for command, then in facts["printed"].items():
        now = lab.json(command)
        assert fields(then) <= fields(now), command
        for row in then if command in KEPT else ():
            assert any(all(is_within(row[name], other[name]) for name in KEPT[command]) for other in now), row
    lab.run("undo")
    assert lab.read() == facts["before_accept"]
