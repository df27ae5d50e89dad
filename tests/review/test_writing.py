import resource

import pytest

from tests.helpers.kills import each_kill
from tests.helpers.lab import AGENTS

RULE = "Keep zebras out of the cart."


@pytest.mark.parametrize("command", ["accept", "undo"])
def test_a_decision_killed_anywhere_is_whole_or_absent(lab, home, tmp_path, command):
    proposal = lab.learn(RULE, "--target", "docs/animals.md")
    if command == "undo":
        lab.run("accept", proposal)
    outcomes = set()
    for _ in each_kill(home, tmp_path, lambda: lab.run(command, proposal)):
        is_pending = bool(lab.json("list"))
        changed = [] if is_pending else [" M AGENTS.md", "?? docs/animals.md"]
        assert lab.git("status", "--porcelain", "-uall").splitlines() == changed
        assert len(lab.json("history")) == lab.read().count("animals.md") == (not is_pending)
        outcomes.add(is_pending)
    assert outcomes == {True, False}


def test_accepts_at_once_write_each_rule_once(lab):
    ids = [lab.learn(f"Run `make step{number}` first.") for number in range(4)]
    racing = [lab.spawn("accept", each) for each in ids * 2]
    errors = [child.communicate()[1] for child in racing]
    assert sorted(child.returncode for child in racing) == [0] * 4 + [1] * 4
    assert sum("already accepted" in error for error in errors) == 4
    assert [lab.read().count(f"step{number}") for number in range(4)] == [1] * 4


@pytest.mark.parametrize("room", [0, 40_000, 150_000])
def test_a_full_disk_leaves_the_file_and_the_proposal(lab, room):
    before = lab.write("AGENTS.md", AGENTS + "\n" + "words " * 40_000).read_text()
    proposal = lab.learn(RULE)
    child = lab.spawn("accept", proposal, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert "Cannot write" in child.communicate()[1] and child.returncode == 1
    assert lab.read() == before and len(lab.json("list")) == 1 and not list(lab.root.glob(".*tmp"))
    lab.run("accept", proposal)


def test_a_read_only_target_keeps_the_edited_text(lab):
    proposal = lab.learn(RULE)
    (lab.root / "AGENTS.md").chmod(0o444)
    assert "read-only" in lab.run("accept", proposal, "--text", "No zebras.", code=1).err
    assert lab.texts() == ["No zebras."] and lab.read() == AGENTS
