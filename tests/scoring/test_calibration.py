import random

from curator.scoring.calibration import Example, fit
from tests.helpers.lab import rule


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
