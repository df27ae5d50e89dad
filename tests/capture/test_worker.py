import json
import sqlite3
import time

import pytest

from curator.base import clock
from curator.base.state_files import store_path
from curator.store.database import Store
from tests.helpers.kills import each_kill
from tests.helpers.lab import MISSING_SCRIPT, PNPM, rule

RULE = "Keep zebras out of the cart."


def problems(lab):
    report = lab.json("doctor", code=1)
    faults = report["faults"] + [fault for host in report["hosts"] for fault in host["faults"]]
    assert all(fault["remedy"] for fault in faults)
    return " ".join(fault["problem"] for fault in faults)


def test_a_worker_that_comes_late_does_not_reopen_a_session(hooked):
    hooked.work("end", "s1")
    hooked.work("prompt", "s1", prompt="Hello.")
    assert "never supplied" in problems(hooked)


@pytest.mark.parametrize(
    ("off", "on"),
    [(["disable"], []), (["init", "--host", "copilot", "--yes", "--reflect", "--no-store"], ["--store"])],
)
def test_what_was_typed_while_capture_was_off_stays_out(hooked, off, on):
    session, path = hooked.transcript([{"say": "Tidy the cart."}])

    def type_now(text):
        row = {"type": "user.message", "data": {"content": text}}
        with path.open("a") as transcript:
            transcript.write(json.dumps({**row, "id": str(len(text)), "timestamp": clock.iso(time.time())}) + "\n")
        time.sleep(0.01)

    hooked.work("end", session, transcriptPath=str(path))
    hooked.run(*off)
    time.sleep(0.01)
    type_now("Draft my resignation letter.")
    hooked.run("init", "--host", "copilot", "--yes", *on)
    time.sleep(0.01)
    type_now("Rename the basket.")
    hooked.work("end", session, transcriptPath=str(path))
    assert b"Rename the basket" in hooked.stored() and b"resignation" not in hooked.stored()


@pytest.mark.parametrize("how", ["import", "worker"])
def test_capture_killed_anywhere_loses_and_doubles_nothing(hooked, home, tmp_path, how):
    hooked.load(rule("warm"), ago=900)
    session, _ = hooked.transcript(PNPM + MISSING_SCRIPT)
    action = (lambda: hooked.run("import")) if how == "import" else (lambda: hooked.work("end", session))
    for _ in each_kill(home, tmp_path, action):
        action()
        assert hooked.counts() == [(2, 2, 1), (1, 0, 0)]
        assert [len(p["evidence"]) for p in hooked.json("list")] == [1, 1, 1]


def test_a_hook_call_outlasts_a_locked_store(hooked, monkeypatch):
    from curator.capture import worker

    monkeypatch.setattr(worker, "_PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(Store.__init__, "__defaults__", (0.1,))
    (holder := sqlite3.connect(store_path())).execute("BEGIN IMMEDIATE")
    hooked.work("prompt", "s1", prompt=PNPM[0]["say"])
    assert "locked" in hooked.run("learn", RULE, code=1).err
    holder.close()
    assert len(hooked.json("list")) == 1
