import random

import pytest

from curator import clock
from curator.scoring.calibration import Example, fit
from tests.lab import AGENTS, MISSING_SCRIPT, PNPM, Lab, rule

NPM = [{"say": "From now on always use npm in this repo, never pnpm."}]
HEDGED = [{"say": "Commit it."}, {"run": "git commit -am x"}, {"say": "I think I generally prefer smaller commits."}]


def test_tiers_follow_lessons_and_not_activity(lab):
    lab.load([{"say": "Fix the typo."}, *({"edit": f"docs/{n}.md"} for n in range(9))], HEDGED, PNPM)
    assert [session["tier"] for session in lab.json("sessions")] == ["promote", "review", "discard"]


def test_one_lesson_from_several_hosts_is_one_proposal(lab):
    lab.load(PNPM)
    lab.load([{"say": "no, we use pnpm here, never npm"}], host="codex")
    lab.load(rule("lint"), rule("docs"))
    assert sorted(len(p["sessions"]) for p in lab.json("list")) == [1, 1, 2]


@pytest.mark.parametrize("order", [1, -1])
def test_the_newer_of_two_contradicting_rules_stands_in_any_import_order(lab, order):
    for steps, ago in [(NPM, 900), (PNPM, 60)][::order]:
        lab.load(steps, ago=ago)
    (proposal,) = lab.json("list")
    assert "use pnpm" in proposal["text"].lower() and "use npm" in proposal["supersedes"][0].lower()


def test_a_rule_added_by_hand_leaves_the_queue_and_returns_with_its_removal(lab):
    lab.load(PNPM)
    lab.write("AGENTS.md", AGENTS + "- Use pnpm, never npm.\n")
    assert lab.json("list") == []
    lab.write("AGENTS.md", AGENTS)
    assert len(lab.json("list")) == 1


@pytest.mark.parametrize(("reason", "returns"), [("one-off", True), ("wrong", False)])
def test_a_rejection_sticks_and_a_one_off_returns_once(lab, reason, returns):
    lab.load(PNPM)
    lab.run("reject", lab.json("list")[0]["id"], "--reason", reason)
    lab.load([{"say": "Add a page."}, *PNPM])
    assert lab.json("list") == []
    lab.load([{"say": "Add a form."}, *PNPM])
    assert bool(lab.json("list")) == returns


def test_an_old_hedged_lesson_is_folded_to_the_end(lab):
    lab.load(HEDGED, PNPM, ago=40 * clock.DAY)
    assert [p["folded"] for p in lab.json("list")] == [False, True]


def test_any_prompt_can_be_rescued(lab):
    (session,) = lab.load([{"say": "Hello."}, {"say": "the staging database resets on mondays"}])
    assert "staging database" in lab.json("propose", session, 2)["text"]
    assert lab.json("sessions")[0]["tier"] != "discard"


def test_other_projects_are_mentioned_and_all_includes_them(lab, home):
    Lab(home / "other").load(PNPM)
    assert "1 pending in ~/other" in lab.run().err
    assert len(lab.json("list", "--all")) == len(lab.json("list", cwd=home)) == 1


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


def recovery(name):
    return [
        {"say": f"Do {name}."},
        {"run": f"npm run {name}", "exit": 1, "out": f"Missing script: {name}"},
        {"run": f"npm run {name}:all"},
    ]


def test_decisions_reorder_the_queue_and_reset_restores_the_rubric(lab):
    names = [f"task{letter}" for letter in "abcdefghijklmn"]
    lab.load(*map(rule, names), *map(recovery, names))
    queue = lab.json("list")
    kinds = [[p for p in queue if p["kind"] == kind][:12] for kind in ("recovery", "instruction")]
    for wanted, unwanted in zip(*kinds, strict=True):
        lab.run("accept", wanted["id"])
        lab.run("reject", unwanted["id"], "--reason", "one-off")
    assert "Your 24 decisions order the queue" in lab.run("--record-outcomes").out
    left = lab.json("list")
    assert [(p["kind"], p["probability"] >= 0.7, p["probability"] <= 0.35) for p in left] == [
        ("recovery", True, False)
    ] * 2 + [("instruction", False, True)] * 2
    lab.run("undo")
    report = lab.json("calibration")
    assert report["decisions"] == 23 and report["brier_model"] < report["brier_rubric"] and report["bands"]
    assert "PREDICTED" in lab.run("calibration").out
    lab.run("calibration", "--reset")
    assert min(p["probability"] for p in lab.json("list")) > 0.5


def reviewer(seed, count, wants, noise=0.0):
    rng, made = random.Random(seed), []
    for number in range(count):
        kind = rng.choice(["instruction", "recovery"])
        made.append(Example({f"kind:{kind}": 1.0}, 0.7, wants(kind, number) != (rng.random() < noise), number))
    return fit(made)


def chances(model):
    return [model.predict({f"kind:{kind}": 1.0}, 0.7) for kind in ("instruction", "recovery")]


def test_few_or_random_decisions_leave_the_rubric_in_charge():
    assert not reviewer(1, 6, lambda kind, _: kind == "recovery").active
    assert sum(reviewer(seed, 60, lambda *_: True, noise=0.5).active for seed in range(40)) <= 2


def test_a_noisy_reviewer_is_learned_and_a_drifting_one_is_followed():
    noisy = [chances(reviewer(seed, 60, lambda kind, _: kind == "recovery", noise=0.1)) for seed in range(20)]
    assert sum(low <= 0.35 and high >= 0.7 for low, high in noisy) >= 16
    now_wanted, once_wanted = chances(reviewer(1, 140, lambda kind, number: (kind == "recovery") == (number < 80)))
    assert now_wanted >= 0.7 and once_wanted <= 0.35
