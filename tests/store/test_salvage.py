import shutil
import sqlite3
import subprocess

import pytest

from curator.base.state_files import backup_path, store_path
from curator.review.undoing import undo_last
from curator.setup.opening import opened
from curator.store import backup, proposals
from curator.store.database import Store
from curator.store.store_errors import Damaged, Replaced
from tests.helpers.drafter import FRIDAYS, NO_FRIDAYS, lesson
from tests.helpers.lab import AGENTS, CURATOR, MISSING_SCRIPT, PNPM, rule

PAGE = 4096
DAMAGE = {
    "emptied": lambda data: b"",
    "no header": lambda data: bytes(16) + data[16:],
    "cut short": lambda data: data[: len(data) // 2 + 100],
    "bad text": lambda data: data.replace(b"zebras", b"zebr\xffs"),
    "bad JSON": lambda data: data.replace(b'"hunks"', bytes(7)),
    "bad fact": lambda data: data.replace(b"upkeep1", b"upkeepx"),
    "no schema": lambda data: data[:100] + bytes(PAGE - 100) + data[PAGE:],
}


@pytest.fixture
def used(hooked):
    hooked.load(PNPM, MISSING_SCRIPT, [*rule("lint"), {"run": "ls zanzibar"}])
    hooked.run("reject", next(each["id"] for each in hooked.json("list") if "pnpm" in each["text"]))
    hooked.adopt("Keep zebras out of the cart.")
    hooked.run("learn", "Staging is down on Sundays.", "--memory-only")
    return hooked


def state_of(lab):
    queue = [(each["text"], each["sessions"], len(each["evidence"])) for each in lab.json("list")]
    return lab.json("history"), lab.json("memory"), sorted(queue), sorted(lab.counts())


@pytest.mark.parametrize("damage", [*DAMAGE, "deleted"])
def test_the_backup_and_the_transcripts_give_everything_back(used, damage):
    before = state_of(used)
    if damage == "deleted":
        store_path().unlink()
    else:
        store_path().write_bytes(DAMAGE[damage](store_path().read_bytes()))
    assert "3 decisions" in used.run("history").err and state_of(used) == before
    used.run("undo")
    used.run("undo")
    assert used.read() == AGENTS


def test_a_garbled_row_does_not_spoil_the_backup(used):
    store_path().write_bytes(DAMAGE["bad JSON"](store_path().read_bytes()))
    with Store() as store, pytest.raises(Damaged):
        backup.refresh(store)
    assert "3 decisions" in used.run("doctor", code=None).err


@pytest.mark.parametrize("table", ["projects", "proposals"])
def test_with_no_backup_decisions_outlast_the_rows_that_they_refer_to(used, table):
    before = [each["text"] for each in used.json("history")]
    backup_path().unlink()
    spoil(table)
    assert [each["text"] for each in used.json("history")] == before and "pnpm" not in "".join(used.texts())


def test_no_one_page_costs_anything(used):
    before, data = state_of(used), store_path().read_bytes()
    connection = sqlite3.connect(store_path())
    roots = [page for (page,) in connection.execute("SELECT rootpage FROM sqlite_master WHERE type = 'table'")]
    connection.close()
    for page in roots:
        store_path().write_bytes(data[: (page - 1) * PAGE] + bytes(PAGE) + data[page * PAGE :])
        assert "damaged" in used.run("doctor", code=None).err and state_of(used) == before, page


def test_with_no_backup_the_rows_round_a_bad_page_are_salvaged(lab):
    for number in range(60):
        lab.run("learn", f"Fact {number} is {'long ' * 60}.", "--memory-only")
    backup_path().unlink()
    data = store_path().read_bytes()
    start = data.index(b"Fact 30 is") // PAGE * PAGE
    store_path().write_bytes(data[:start] + bytes(PAGE) + data[start + PAGE :])
    texts = [each["text"] for each in lab.json("memory")]
    assert len(texts) >= 60 - data[start : start + PAGE].count(b"Fact ") and any("Fact 59 " in text for text in texts)


def test_an_emptied_store_is_noticed_with_no_backup(used):
    backup_path().unlink()
    store_path().write_bytes(b"")
    assert "there was no backup" in used.run("history").err


def test_what_the_drafter_wrote_is_not_lost(lab, drafter):
    lab.load(FRIDAYS)
    drafter.gives(lesson())
    lab.run("draft")
    store_path().write_bytes(b"")
    assert [(each["text"], len(each["sessions"])) for each in lab.json("list")] == [(NO_FRIDAYS, 1)]


def test_a_hook_repairs_the_store_and_the_next_command_says_so(used):
    store_path().write_bytes(b"")
    used.work("stop", used.transcript(rule("docs"))[0])
    done = used.run("list")
    assert "empty" in done.err and "make docs" in done.out


def test_a_home_on_a_network_file_system_has_no_write_ahead_log_and_is_named(lab, home):
    def on_a_server(script):
        mount = f"mkdir -p ~/.curator && mount -t tmpfs server:/home ~/.curator && {script}"
        return subprocess.run(["unshare", "-rm", "sh", "-c", mount, CURATOR], cwd=lab.root, capture_output=True)

    if not shutil.which("unshare") or on_a_server("true").returncode:
        pytest.skip("needs the right to make a mount namespace")
    report = on_a_server('"$0" learn "Be brief." && cp ~/.curator/curator.db ~/copy.db && "$0" doctor').stdout
    connection = sqlite3.connect(home / "copy.db")
    assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",) and b"network file system" in report
    connection.close()


def spoil(table):
    connection = sqlite3.connect(store_path())
    (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    connection.close()
    data = store_path().read_bytes()
    store_path().write_bytes(data[: (page - 1) * PAGE] + bytes(PAGE) + data[page * PAGE :])


def test_an_undo_that_meets_damage_takes_one_decision(lab):
    lab.adopt("Keep zebras out of the cart.")
    before = lab.read()
    lab.adopt("Name branches after tickets.")
    spoil("terms")
    assert "repaired" in lab.run("undo", code=1).err and lab.read() == before and len(lab.json("history")) == 1


def test_what_happened_while_capture_was_off_stays_out(hooked):
    hooked.run("import")
    hooked.run("disable")
    hooked.transcript(PNPM, ago=0)
    hooked.run("init", "--host", "copilot", "--yes")
    store_path().write_bytes(b"")
    assert hooked.texts() == [] and b"pnpm" not in hooked.stored()


def test_a_process_that_outlives_a_repair_changes_nothing(used):
    with opened(used.root, False, print) as scope:
        spoil("terms")
        used.spawn("doctor").communicate()
        with pytest.raises(Replaced):
            undo_last(scope)
    assert len(used.json("history")) == 3


def test_a_session_keeps_what_its_transcript_has_lost(lab):
    path = lab.transcript(MISSING_SCRIPT)[1]
    lab.run("import")
    before = lab.counts()
    path.write_text(path.read_text().splitlines(keepends=True)[0])
    spoil("terms")
    lab.run("doctor", code=None)
    assert lab.counts() == before


def test_counts_follow_the_evidence_that_is_left(hooked):
    hooked.load(*([{"say": f"Fix bug {number}."}, *PNPM] for number in range(5)))
    spoil("evidence")
    hooked.run("doctor", code=None)
    with Store() as store:
        assert [(each.sessions, each.repeats) for each in proposals.every(store)] == [(5, 5)]


@pytest.mark.parametrize(("verb", "pins"), [("pin", [True]), ("forget", [])])
def test_what_was_done_with_an_insight_stands(lab, verb, pins):
    for number in range(3):
        lab.transcript([{"say": f"Try {number}."}, MISSING_SCRIPT[1]], ago=90 - number)
    lab.run("import")
    lab.run("memory", verb, lab.json("memory")[0]["id"])
    store_path().write_bytes(b"")
    assert [each["pinned"] for each in lab.json("memory")] == pins
