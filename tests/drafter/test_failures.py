import json
import os

import pytest

from tests.helpers.drafter import FRIDAYS, NO_FRIDAYS, lesson
from tests.helpers.lab import PNPM, eventually, rule


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'a {list'", "no JSON"),
        ("true", "empty"),
        ("echo quota >&2; exit 3", "quota"),
        ("echo '{}'", "shape"),
        ("sleep 60 & echo $! > PID; wait", "no reply"),
    ],
)
def test_a_broken_drafter_costs_one_call_and_loses_nothing(lab, tmp_path, script, cause):
    command = ["sh", "-c", f"echo >> {tmp_path}/calls; " + script.replace("PID", f"{tmp_path}/pid")]
    lab.run("config", "set", "drafter.command", json.dumps(command))
    lab.run("config", "set", "drafter.timeout", "2")
    lab.load(PNPM, rule("a"))
    assert cause in lab.run("--semantic", code=1).err
    assert (tmp_path / "calls").read_text() == "\n" and len(lab.json("list")) == 2
    if cause == "no reply" and os.path.isdir("/proc"):
        status = f"/proc/{(tmp_path / 'pid').read_text().strip()}/cmdline"
        assert eventually(lambda: not os.path.exists(status) or not os.read(os.open(status, os.O_RDONLY), 9))


def test_semantic_without_a_drafter_says_how_to_set_one(lab):
    assert "curator config set drafter.host" in lab.run("--semantic", code=1).err


def test_doctor_shows_the_last_run_and_the_next_one_makes_up_for_a_failure(lab, drafter):
    drafter.gives(lesson())
    drafter.failure.write_text("Out of credit.")
    lab.load(FRIDAYS)
    assert "Out of credit." in lab.run("draft", code=1).err
    assert lab.run("doctor", code=None).out.count("Out of credit.") == 1
    assert lab.json("doctor", code=None)["drafter"]["unread"] == 1
    drafter.failure.unlink()
    lab.run("draft")
    status = lab.json("doctor", code=None)["drafter"]
    assert lab.texts() == [NO_FRIDAYS] and status["unread"] == 0
    assert (status["last_run"]["calls"], status["last_run"]["lessons"], status["last_run"]["failure"]) == (1, 1, "")


def test_a_run_that_is_killed_loses_nothing(lab, drafter):
    drafter.gives(lesson())
    drafter.hold.touch()
    lab.load(FRIDAYS)
    with lab.spawn("draft") as running:
        assert eventually(lambda: drafter.requests)
        running.kill()
    drafter.hold.unlink()
    assert lab.json("draft")["sessions"] == 1 and lab.texts() == [NO_FRIDAYS]


@pytest.mark.parametrize("place", [0, 3, 6])
def test_a_session_that_is_always_refused_holds_up_no_other(lab, drafter, place):
    said = ["Say the forbidden word." if number == place else f"Do task {number}." for number in range(7)]
    refused = lab.load(*([{"say": text}] for text in said))[place]
    for _ in range(6):
        last = lab.json("draft", code=1)
    assert last["unread"] == 1 and refused in last["failure"]
