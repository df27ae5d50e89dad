import json

import pytest

from tests.helpers.lab import AGENTS


def test_a_policy_holds_for_one_project_and_a_repository_cannot_set_it(lab, home):
    lab.write(".curator.toml", 'policy = "auto"\n[budgets]\nlines = 50\n')
    done = lab.run("config", "--json")
    assert (json.loads(done.out)["policy"], json.loads(done.out)["budgets.lines"]) == (
        "review",
        50,
    ) and "ignored" in done.err
    lab.run("config", "set", "policy", "humans", "--project")
    assert (lab.json("config", "policy"), lab.json("config", "policy", cwd=home)) == ("humans", "review")


@pytest.mark.parametrize("mark", ["COPILOT_AGENT_SESSION_ID", "CLAUDECODE", "CODEX_THREAD_ID", "GEMINI_CLI"])
def test_an_agent_may_propose_but_not_decide(lab, monkeypatch, mark):
    monkeypatch.setenv(mark, "1")
    proposal = lab.learn("Keep screenshots out of git.")
    for command in (("accept", proposal), ("reject", proposal), ("config", "set", "policy", "auto"), ("disable",)):
        assert "only a person" in lab.run(*command, code=1).err
    assert lab.json("memory") == [] and len(lab.json("list")) == 1
    with monkeypatch.context() as patch:
        patch.delenv(mark)
        lab.run("config", "set", "policy", "humans")
    assert "may not propose" in lab.run("learn", "Use tabs.", code=1).err


def test_auto_leaves_a_rule_made_from_a_complaint_to_a_person(hooked):
    hooked.run("config", "set", "policy", "auto")
    for task in ("Tidy the cart.", "Rename the basket."):
        steps = [{"say": task}, {"say": "You never use type hints in this repo, fix that."}]
        session, path = hooked.transcript(steps)
        hooked.work("end", session, transcriptPath=str(path))
    assert hooked.texts() == ["Always use type hints."] and hooked.read() == AGENTS
