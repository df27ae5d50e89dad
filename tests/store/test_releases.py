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


@pytest.mark.parametrize("release", sorted(path.name for path in RELEASES.iterdir()))
def test_a_releases_store_opens_whole(lab, home, monkeypatch, release):
    sql, facts = (
        (RELEASES / release / name).read_text().replace(HOME_MARK, str(home)) for name in ("store.sql", "facts.json")
    )
    facts = json.loads(facts)
    monkeypatch.setattr(clock, "now", lambda: facts["time"])
    for name, content in facts["files"].items():
        lab.write(name, content)
    store_path().parent.mkdir()
    (connection := sqlite3.connect(store_path())).executescript(sql)
    connection.close()

    for command, then in facts["printed"].items():
        now = lab.json(command)
        assert fields(then) <= fields(now), command
        for row in then if command in KEPT else ():
            assert any(all(row[name] == other[name] for name in KEPT[command]) for other in now), row
    lab.run("undo")
    assert lab.read() == facts["before_accept"]


def test_a_store_of_the_first_format_is_migrated(lab):
    lab.learn("Seed the database first.")
    before = lab.json("list")
    connection = sqlite3.connect(store_path())
    connection.executescript("ALTER TABLE proposals DROP COLUMN covered_on; PRAGMA user_version = 1")
    connection.close()
    assert lab.json("list") == before
