import shutil
import sqlite3
import subprocess

import pytest

from curator.base.state_files import backup_path, store_path
from curator.store import backup
from curator.store.database import Store
from curator.store.store_errors import Damaged
from tests.helpers.drafter import FRIDAYS, NO_FRIDAYS, lesson
from tests.helpers.lab import AGENTS, CURATOR, MISSING_SCRIPT, PNPM, rule

PAGE = 4096
DAMAGE = {
    "emptied": lambda data: b"",
    "no header": lambda data: bytes(16) + data[16:],
    "cut short": lambda data: data[: len(data) // 2 + 100],
    "bad text": lambda data: data.replace(b"zebras", b"zebr\xffs"),
    "bad JSON": lambda data: data.replace(b'"hunks"', bytes(7)),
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
    before, data = [each["text"] for each in used.json("history")], store_path().read_bytes()
    connection = sqlite3.connect(store_path())
    (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    connection.close()
    backup_path().unlink()
    store_path().write_bytes(data[: (page - 1) * PAGE] + bytes(PAGE) + data[page * PAGE :])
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
