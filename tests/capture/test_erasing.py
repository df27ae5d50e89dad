import sqlite3
import subprocess
import tempfile

import pytest

from curator.base.state_files import backup_path, store_path
from curator.store.database import Store
from tests.helpers.kills import each_kill
from tests.helpers.lab import rule


@pytest.mark.parametrize("what", ["session", "project"])
def test_what_is_erased_leaves_the_disk_and_does_not_come_back(lab, what):
    (session,) = lab.load([{"say": "From now on always feed the walrus with `make fish`."}])
    assert b"walrus" in lab.stored()
    lab.run("erase", *([session] if what == "session" else ["--project", "--yes"]))
    assert b"walrus" not in lab.stored()
    lab.run("import")
    assert lab.counts() == lab.json("list") == []


def test_erasing_a_session_takes_its_words_out_of_a_merge(lab):
    erased, _ = lab.load(rule("zebra"), rule("lint"))
    lab.run("merge", *(proposal["id"] for proposal in lab.json("list")))
    lab.run("erase", erased)
    assert lab.texts() == ["Always run `make lint` before you commit."] and b"zebra" not in lab.stored()


WALRUS = [{"say": "Fix the cart."}, {"say": "From now on always feed the walrus with `make fish`."}]


@pytest.mark.parametrize("decision", [None, "reject", "keep", "accept"])
def test_an_erased_proposal_takes_its_prompt_and_stays_away_after_a_rebuild(lab, decision):
    lab.transcript(WALRUS)
    lab.run("import")
    (proposal,) = lab.json("list")
    if decision:
        lab.run(decision, proposal["id"])
    assert ("stays in AGENTS.md" in lab.run("erase", proposal["id"]).out) == (decision == "accept")
    assert b"walrus" not in lab.stored() and "walrus" not in lab.run("draft", "--print").out.partition("# The sess")[2]
    store_path().write_bytes(b"")
    assert lab.json("list") == [] and b"walrus" not in lab.stored() and b"Fix the cart" in lab.stored()


def test_erasing_takes_the_backup_damaged_copies_and_what_a_kill_left(lab, home, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    lab.load(WALRUS)
    lab.run("reject", lab.json("list")[0]["id"])
    store_path().write_bytes(bytes(16) + store_path().read_bytes()[16:])
    lab.run("list")
    (gone := subprocess.Popen(["true"])).wait()
    lab.write(f"../.curator/.backup.db.{gone.pid}.curator-tmp", "walrus")
    request = lab.write(tmp_path / f"curator-scratch-{gone.pid}-x/request", "walrus")
    lab.run("erase", "--project", "--yes")
    assert b"walrus" not in lab.stored() and not request.exists() and backup_path().exists()


def test_a_damaged_copy_that_was_never_salvaged_is_named_and_kept(lab):
    (session,) = lab.load(WALRUS)
    copy = lab.write("../.curator/curator-damaged-20260101-000000-1.db", "walrus")
    assert copy.name in lab.run("erase", session, code=1).err and copy.exists()


def test_beside_a_reader_erase_says_so_and_the_next_command_finishes(lab, monkeypatch):
    monkeypatch.setattr(Store.__init__, "__defaults__", (0.1,))
    (session,) = lab.load(WALRUS)
    reader = sqlite3.connect(store_path(), isolation_level=None)
    reader.execute("BEGIN")
    reader.execute("SELECT * FROM sessions").fetchall()
    assert "Another program" in lab.run("erase", session, code=1).err
    reader.execute("COMMIT")
    lab.run("list")
    assert b"walrus" not in lab.stored()
    reader.close()


def test_a_proposal_erased_before_its_transcript_is_written_stays_away(hooked):
    hooked.work("prompt", "s1", prompt=WALRUS[1]["say"])
    hooked.run("erase", hooked.json("list")[0]["id"])
    hooked.work("stop", hooked.transcript(WALRUS, session="s1")[0])
    assert hooked.json("list") == [] and b"walrus" not in hooked.stored()


def test_an_agents_submission_goes_with_its_command(lab):
    lab.transcript([{"say": "Go on."}, {"run": 'curator learn "Feed the walrus first."'}])
    lab.run("import")
    lab.run("erase", lab.json("list")[0]["id"])
    assert b"walrus" not in lab.stored()
    store_path().write_bytes(b"")
    assert lab.json("list") == []


def test_an_erasure_that_is_killed_is_whole_or_not_begun(lab, home, tmp_path):
    proposal = lab.learn("Feed the walrus first.")
    for _ in each_kill(home, tmp_path, lambda: lab.run("erase", proposal)):
        assert bool(lab.json("list")) == (b"walrus" in lab.stored())
