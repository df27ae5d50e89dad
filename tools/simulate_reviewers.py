"""Measures calibration on simulated reviewers.

Usage: python -m tools.simulate_reviewers [SEEDS]
"""

import random
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import mean

from curator.scoring.calibration import Example, fit
from curator.scoring.logistic import sigmoid

Features = Mapping[str, float]
# The chance that a reviewer accepts a proposal, given its features, its prior and how many decisions came before.
Taste = Callable[[Features, float, int], float]
FRESH_PROPOSALS = 40


def proposal(rng: random.Random) -> tuple[Features, float]:
    """Either kind, a score of 7 to 10, the cue "liked" half of the time, and up to 7 of 30 cues that mean nothing."""
    points = {"groundedness": rng.choice((2, 3)), "reusability": 2, "specificity": rng.choice((1, 2, 2))}
    points |= {"validation": rng.choice((1, 2)), "semantic": 1}
    features = {f"part:{name}": value / (3 if name == "groundedness" else 2) for name, value in points.items()}
    features[rng.choice(("kind:instruction", "kind:recovery"))] = 1.0
    features |= {f"cue:{int(30 * rng.random() ** 2)}": 1.0 for _ in range(rng.randint(2, 7))}
    features |= {name: 1.0 for name, share in (("cue:liked", 0.5), ("repeated", 0.2)) if rng.random() < share}
    return features, sigmoid(0.45 * (sum(points.values()) - 6))


def likes(*names: str, slips: float = 0.0) -> Taste:
    return lambda features, _prior, _seen: 1 - slips if all(name in features for name in names) else slips


def at_random(share: float) -> Taste:
    return lambda _features, _prior, _seen: share


def by_the_rubric(_features: Features, prior: float, _seen: int) -> float:
    return prior


def turning(first: Taste, second: Taste, after: int) -> Taste:
    return lambda features, prior, seen: (first if seen < after else second)(features, prior, seen)


def decisions(taste: Taste, count: int, rng: random.Random) -> list[Example]:
    made = []
    for seen in range(count):
        features, prior = proposal(rng)
        made.append(Example(features, prior, rng.random() < taste(features, prior, seen), float(seen)))
    return made


@dataclass(frozen=True)
class Result:
    active: bool
    # Every fresh proposal that the reviewer would likely accept stands at 0.7 or more, and the others at 0.35 or less.
    on_target: bool
    brier_rubric: float
    brier_used: float


def trial(taste: Taste, count: int, seed: int) -> Result:
    rng = random.Random(seed)
    model = fit(decisions(taste, count, rng))
    fresh = [proposal(rng) for _ in range(FRESH_PROPOSALS)]
    truths = [taste(features, prior, count) for features, prior in fresh]
    predicted = [model.predict(features, prior) for features, prior in fresh]
    on_target = all(p >= 0.7 if truth > 0.5 else p <= 0.35 for p, truth in zip(predicted, truths, strict=True))
    return Result(model.active, on_target, _brier([prior for _, prior in fresh], truths), _brier(predicted, truths))


def _brier(predicted: list[float], truths: list[float]) -> float:
    return mean((p - truth) ** 2 + truth * (1 - truth) for p, truth in zip(predicted, truths, strict=True))


_TURNS = turning(likes("kind:instruction"), likes("kind:recovery"), after=60)
REVIEWERS: list[tuple[str, Taste, tuple[int, ...]]] = [
    ("accepts one kind", likes("kind:instruction"), (8, 16, 24)),
    ("accepts one cue", likes("cue:liked"), (24,)),
    ("accepts one kind with one cue", likes("kind:recovery", "cue:liked"), (24, 60)),
    ("accepts one kind, slips 1 time in 10", likes("kind:instruction", slips=0.1), (24, 60, 400)),
    ("rejects 19 in 20", at_random(0.05), (24,)),
    ("swaps kinds after 60", _TURNS, (68, 84, 100)),
    ("tosses a coin", at_random(0.5), (12, 24, 100, 400)),
    ("accepts 2 in 3 at random", at_random(2 / 3), (24, 100)),
    ("agrees with the rubric", by_the_rubric, (24, 100, 400)),
]


def _milliseconds(count: int) -> float:
    examples = decisions(likes("kind:instruction", slips=0.1), count, random.Random(0))
    times = []
    for _ in range(5):
        start = time.process_time()
        fit(examples)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def main(seeds: int) -> None:
    print("| Reviewer | Decisions | Model in use | On target | Brier, rubric | Brier, as used |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, taste, counts in REVIEWERS:
        for count in counts:
            results = [trial(taste, count, seed) for seed in range(seeds)]
            has_taste = not 0.4 < taste({}, 0.7, 0) < 0.8
            on_target = f"{mean(result.on_target for result in results):.0%}" if has_taste else ""
            print(
                f"| {name} | {count} | {mean(result.active for result in results):.1%} | {on_target} "
                f"| {mean(result.brier_rubric for result in results):.3f} "
                f"| {mean(result.brier_used for result in results):.3f} |"
            )
    print(f"\nOne fit: {_milliseconds(24):.1f} ms for 24 decisions, {_milliseconds(5000):.0f} ms for 5,000.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
