"""A bad config loses nothing, and blocks no way out."""

import sqlite3

import pytest

from curator.base.state_files import store_path
from tests.helpers.drafter import FRIDAYS
from tests.helpers.lab import PNPM
from tools.release_fixture import HOME_MARK, RELEASES

FAULTS = [b'[budgets]\nlines = "many"\n', b"[budgets\n", "prime = true".encode("utf-16"), b'targets.root = "a.sh"']


@pytest.fixture(params=[".curator.toml", "../.curator/config.toml"])
def name(request):
    return request.param


@pytest.mark.parametrize("fault", FAULTS)
def test_a_session_that_ends_meanwhile_is_kept(hooked, name, fault):
    config = hooked.write(name, fault)
    hooked.work("stop", hooked.transcript(PNPM)[0])
    assert config.name in hooked.run("list", code=1).err
    config.unlink()
    assert len(hooked.texts()) == 1


@pytest.mark.parametrize("fault", FAULTS[:2])
def test_the_ways_out_stay_open(hooked, home, name, fault):
    hooked.load(PNPM)
    hooked.adopt("Be brief.")
    config = hooked.write(name, fault)
    report = hooked.json("doctor", code=1)
    assert report["hosts"] and config.name in report["faults"][0]["problem"]
    for command in ("undo", "disable", "erase --project --yes", "uninstall"):
        hooked.run(*command.split())
    assert b"pnpm" not in hooked.stored() and not (home / ".copilot/hooks/curator.json").exists()


def test_nothing_is_spent_or_written_meanwhile(hooked, home, drafter):
    proposal = hooked.learn("Be brief.")
    hooked.write(".curator.toml", FAULTS[0])
    hooked.work("end", hooked.transcript(FRIDAYS * 30, ago=7200)[0])
    assert drafter.requests == [] and ".curator.toml" in hooked.run("accept", proposal, cwd=home, code=1).err


def test_a_session_that_the_first_release_marked_as_read_is_recovered(lab, home):
    session, path = lab.transcript([{"say": "From now on always feed the walrus with `make fish`."}], ago=90 * 86400)
    store_path().parent.mkdir()
    with sqlite3.connect(store_path()) as connection:
        connection.executescript((RELEASES / "0.1.0/store.sql").read_text().replace(HOME_MARK, str(home)))
        connection.execute(
            "UPDATE sessions SET native_id = ?, host = 'copilot', transcript = ?, stamp = ?, cursor = '{}', hooked = 1 "
            "WHERE id = 1",
            (session, str(path), f"{path.stat().st_size}:{path.stat().st_mtime_ns}"),
        )
    connection.close()
    assert any("walrus" in text for text in lab.texts())
