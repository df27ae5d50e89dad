from tests.helpers.lab import PNPM

USE_PNPM, USE_NPM = "Always use pnpm, never npm.", "Always use npm, never pnpm."


def test_any_prompt_can_be_rescued(lab):
    (session,) = lab.load([{"say": "Hello."}, {"say": "the staging database resets on mondays"}])
    assert "staging database" in lab.json("propose", session, 2)["text"]
    assert lab.json("sessions")[0]["tier"] != "discard"


def test_an_agent_does_not_displace_or_move_a_persons_rule(lab):
    lab.learn("Never push to main.")
    lab.learn("Always push to main.", "--agent")
    assert sorted(lab.texts()) == ["Always push to main.", "Never push to main."]
    lab.load(PNPM)
    assert lab.json("learn", USE_PNPM, "--agent", "--scope", "global")["target"] == "AGENTS.md"


def test_keeping_a_queued_rule_through_learn_can_be_undone(lab):
    queued = lab.learn(USE_PNPM)
    lab.learn(USE_PNPM, "--memory-only")
    lab.run("undo", queued)
    assert lab.texts() == [USE_PNPM]
