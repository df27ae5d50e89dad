import json

import pytest

from tests.helpers.lab import MISSING_SCRIPT


class TestReflection:
    CORRECTION = ({"run": "npm install"}, {"say": "No, in this repo we always use pnpm, never npm."})

    @pytest.fixture
    def stop(self, lab):
        lab.run("init", "--host", "copilot", "--reflect", "--yes")
        return lambda steps, **fields: lab.fire("stop", lab.transcript(steps, ago=1)[0], **fields)

    @pytest.mark.parametrize(
        ("steps", "named"),
        [
            (CORRECTION, "pnpm"),
            (MISSING_SCRIPT, "npm run test:unit"),
            (
                [
                    {"say": "Build."},
                    *[{"run": "make site", "exit": 2, "out": "halted"}] * 2,
                    {"run": "make site MODE=local"},
                ],
                "MODE",
            ),
        ],
    )
    def test_a_lesson_asks_for_one_turn_and_says_why(self, stop, steps, named):
        reply = json.loads(stop(steps))
        assert reply["decision"] == "block" and named in reply["reason"] and "learn --agent" in reply["reason"]

    @pytest.mark.parametrize(
        "steps",
        [
            [{"say": "Test."}, {"run": "pytest"}],
            [{"say": "Test."}, *[{"run": "pytest", "exit": 1, "out": "2 failed"}] * 3, {"run": "pytest -x"}],
            [{"say": "Install."}, *[{"run": "npm ci", "exit": 1, "out": "ETIMEDOUT"}] * 2, {"run": "npm ci --offline"}],
            [{"say": "ugh, this is so annoying, why is it broken again"}, *[{"edit": "a.py"}] * 30],
            [*CORRECTION, {"say": "Now add a footer."}],
        ],
    )
    def test_an_ordinary_turn_ends(self, stop, steps):
        assert stop(steps) == ""

    def test_a_turn_is_claimed_once_and_an_active_stop_passes(self, lab, stop):
        session, _ = lab.transcript(self.CORRECTION, ago=1)
        assert lab.fire("stop", session, stop_hook_active=True) == ""
        assert lab.fire("stop", session, agentId="a") == ""
        assert "block" in lab.fire("stop", session)
        assert lab.fire("stop", session) == ""

    def test_the_agents_answer_joins_the_proposal_through_the_transcript(self, lab, stop):
        session, _ = lab.transcript(self.CORRECTION, ago=1)
        prompt = json.loads(lab.fire("stop", session))["reason"]
        token = prompt.partition("(--joins ")[2][:8]
        answer = {"run": f"curator learn --agent --joins {token} 'Install packages with `pnpm add`.'"}
        lab.transcript([*self.CORRECTION, {"say": prompt}, answer], session=session, ago=1)
        lab.work("stop", session)
        assert (lab.texts(), lab.counts()) == (["Install packages with `pnpm add`."], [(1, 2, 0)])

    def test_no_store_keeps_only_what_is_submitted(self, lab):
        lab.run("init", "--host", "copilot", "--reflect", "--no-store", "--yes")
        session, _ = lab.transcript([{"say": "The walrus says no."}, {"run": "curator learn --agent 'Use pnpm.'"}])
        lab.work("prompt", session, prompt="The walrus says no.")
        lab.work("stop", session)
        lab.run("import")
        assert (lab.texts(), lab.counts()) == (["Use pnpm."], [])
        assert b"walrus" not in lab.stored()
