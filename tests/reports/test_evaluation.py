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


def test_the_trend_of_an_area(lab):
    lab.load(*([{"edit": "AGENTS.md"}] for _ in range(3)), *(rule(name) for name in "abc"))
    assert "Trend for AGENTS.md: improving" in lab.run("eval").out
