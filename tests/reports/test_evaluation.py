import pytest

from tests.helpers.lab import MISSING_SCRIPT, PNPM, rule


def test_eval_keeps_the_hook_packs_json(lab):
    lab.load(PNPM, [{"say": "What is this?"}], MISSING_SCRIPT)
    first, second = lab.json("--record-outcomes"), lab.json("eval", "--record-outcomes", "--synthesize", "--limit", "2")
    assert set(first) == {
        "success",
        "command",
        "results",
        "outcomesAppended",
        "semanticScored",
        "synthesisBatched",
        "improvementSignal",
    }
    assert set(first["results"][0]) == {
        "id",
        "name",
        "recordedAt",
        "recommendation",
        "reasons",
        "alreadyEvaluated",
        "alreadyPromoted",
        "score",
    }
    assert [result["score"]["classifierPenalty"] for result in first["results"]] == [0, 1, 0]
    assert (first["outcomesAppended"], second["outcomesAppended"], len(second["results"])) == (3, 0, 2)
    assert "classifier penalty -1" in lab.run("eval").out
    lab.run("--limit", "0", code=2)


@pytest.mark.parametrize(("half", "is_claimed"), [(3, False), (15, True)])
def test_a_trend_is_claimed_only_from_many_sessions(lab, half, is_claimed):
    lab.load(*([{"edit": "AGENTS.md"}] for _ in range(half)), *(rule(f"step{number}") for number in range(half)))
    assert ("Trend for AGENTS.md: improving" in lab.run("eval").out) == is_claimed
    assert [(each["trend"], each["isClear"]) for each in lab.json("eval")["improvementSignal"]] == [
        ("improving", is_claimed)
    ]


def test_recording_outcomes_ends_with_what_changed(lab):
    lab.load(PNPM, rule("a"), rule("b"))
    lab.run("accept", *(each["id"] for each in lab.json("list")))
    lab.commit()
    said = lab.run("--record-outcomes").out.splitlines()
    assert said[-2:] == ["Recorded 3 new sessions.", "3 accepted rules were committed in AGENTS.md."]
    assert lab.run("--record-outcomes").out.splitlines()[-2] == "No session is new."
