"""Learning from a reviewer's decisions how far to correct the rubric, and whether to. See docs/eval.md."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Self

from curator.scoring.logistic import BASELINE, Learner, logit, sigmoid

FEWEST_DECISIONS = 10
# Starts the name of each feature of a lesson that the drafter found.
DRAFTED = "drafted:"
_LEARNED_FROM = 400
_JUDGED_ON = 200
_LATEST = 10
# In nats: the decisions must be 20 times as likely under the model as under the rubric, and as under a coin.
_MARGIN = 3.0
_MOST_FEATURES = 96
_BANDS = 5
_ACCEPTANCE_SPAN = 20
_ACCEPTANCE_POINTS = 60
# A smaller weight moves no probability by as much as two points.
_NOTABLE = 0.08


class Example(NamedTuple):
    """One counted decision, with the features and the rubric's probability as they stood when it was made."""

    features: Mapping[str, float]
    prior: float
    accepted: bool
    time: float


@dataclass(frozen=True, slots=True)
class Band:
    """The unseen decisions for which the model predicted from `low` to `high`."""

    low: float
    high: float
    count: int
    predicted: float
    actual: float


@dataclass(frozen=True, slots=True)
class Model:
    decisions: int = 0
    # How many of the latest decisions the Brier scores and the bands rest on. Each was predicted before it was seen.
    judged: int = 0
    active: bool = False
    brier_rubric: float | None = None
    brier_model: float | None = None
    bands: list[Band] = field(default_factory=list)
    # The share accepted among the last 20 decisions, over time.
    acceptance: list[tuple[float, float]] = field(default_factory=list)
    # Corrections to the rubric's log-odds. "baseline" applies to every proposal.
    weights: dict[str, float] = field(default_factory=dict)
    # The usual value of each part of the score. A part counts by its distance from it.
    centres: dict[str, float] = field(default_factory=dict)
    # How many of the decisions that it learned from were on the drafter's lessons.
    drafted: int = 0

    def applies_to(self, features: Mapping[str, float]) -> bool:
        """Weeks of rejecting the patterns' proposals must not bury the drafter's first lessons."""
        return self.active and (self.drafted >= FEWEST_DECISIONS or not _is_drafted(features))

    def predict(self, features: Mapping[str, float], prior: float) -> float:
        if not self.applies_to(features):
            return prior
        return sigmoid(logit(prior) + sum(shift for _, shift in self.contributions(features)))

    def contributions(self, features: Mapping[str, float]) -> list[tuple[str, float]]:
        """What each feature adds to the rubric's log-odds, largest first. Nothing while the model is not in use."""
        if not self.applies_to(features):
            return []
        values = {**_centred(features, self.centres), BASELINE: 1.0}
        shifts = {name: value * self.weights.get(name, 0.0) for name, value in values.items()}
        return [(name, shift) for name, shift in _by_size(shifts) if shift]

    def strongest(self, count: int) -> list[tuple[str, float]]:
        return [(name, weight) for name, weight in _by_size(self.weights)[:count] if abs(weight) >= _NOTABLE]

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"acceptance": [list(point) for point in self.acceptance]}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        bands = [Band(**band) for band in data.get("bands", [])]
        acceptance = [(time, share) for time, share in data.get("acceptance", [])]
        return cls(**{**data, "bands": bands, "acceptance": acceptance})


class _Trial(NamedTuple):
    rubric: float
    model: float
    accepted: bool


def fit(examples: Sequence[Example]) -> Model:
    """Learns from `examples`, oldest first, predicting each before it looks at the outcome."""
    if not examples:
        return Model()
    recent = examples[-_LEARNED_FROM:]
    names, centres = _vocabulary(recent)
    learner = Learner(names)
    trials = [
        _Trial(each.prior, learner.learn(_centred(each.features, centres), each.prior, each.accepted), each.accepted)
        for each in recent
    ][-_JUDGED_ON:]
    rubric = sum((trial.rubric - trial.accepted) ** 2 for trial in trials) / len(trials)
    model = sum((trial.model - trial.accepted) ** 2 for trial in trials) / len(trials)
    return Model(
        decisions=len(examples),
        judged=len(trials),
        active=model < rubric and _has_earned_its_place(trials),
        brier_rubric=rubric,
        brier_model=model,
        bands=_bands(trials),
        acceptance=_acceptance(examples),
        weights={name: rounded for name, weight in learner.weights().items() if (rounded := round(weight, 4))},
        centres=centres,
        drafted=sum(_is_drafted(each.features) for each in recent),
    )


def _is_drafted(features: Mapping[str, float]) -> bool:
    return any(name.startswith(DRAFTED) for name in features)


def _vocabulary(examples: Sequence[Example]) -> tuple[list[str], dict[str, float]]:
    """The features that vary, most common first, and the mean of each part of the score among them."""
    counts = Counter(name for example in examples for name, value in example.features.items() if value)
    names, centres = [], {}
    for name in sorted(counts, key=lambda name: (-counts[name], name))[:_MOST_FEATURES]:
        values = [example.features.get(name, 0.0) for example in examples]
        # Rejecting every recovery says more of recoveries than of kinds not yet seen, so a lone kind stays.
        if min(values) < max(values) or name.startswith(("kind:", DRAFTED)):
            names.append(name)
            if name.startswith("part:"):
                scored = sum(not _is_drafted(example.features) for example in examples)
                centres[name] = round(sum(values) / scored, 4)
    return names, centres


def _centred(features: Mapping[str, float], centres: Mapping[str, float]) -> dict[str, float]:
    if _is_drafted(features):  # these have no parts, which is not the same as scoring 0 in each
        return dict(features)
    return {**features, **{name: features.get(name, 0.0) - centre for name, centre in centres.items()}}


def _by_size(values: Mapping[str, float]) -> list[tuple[str, float]]:
    return sorted(values.items(), key=lambda item: (-abs(item[1]), item[0]))


def _has_earned_its_place(trials: list[_Trial]) -> bool:
    """A model can beat the rubric on random decisions just by saying "even odds", so it must beat a coin as well."""
    model = [_log_likelihood(trial.model, trial.accepted) for trial in trials]
    rubric = [_log_likelihood(trial.rubric, trial.accepted) for trial in trials]
    best_rival = max(sum(rubric), len(trials) * math.log(0.5))
    taste_has_turned = sum(model[-_LATEST:]) < sum(rubric[-_LATEST:]) - _MARGIN
    return len(trials) >= FEWEST_DECISIONS and sum(model) >= best_rival + _MARGIN and not taste_has_turned


def _log_likelihood(probability: float, accepted: bool) -> float:
    return math.log(max(0.01, probability if accepted else 1 - probability))


def _bands(trials: list[_Trial]) -> list[Band]:
    bands = []
    for at in range(_BANDS):
        held = [trial for trial in trials if min(int(trial.model * _BANDS), _BANDS - 1) == at]
        if held:
            predicted = sum(trial.model for trial in held) / len(held)
            actual = sum(trial.accepted for trial in held) / len(held)
            bands.append(Band(at / _BANDS, (at + 1) / _BANDS, len(held), predicted, actual))
    return bands


def _acceptance(examples: Sequence[Example]) -> list[tuple[float, float]]:
    points = []
    for end in reversed(range(len(examples), 0, -math.ceil(len(examples) / _ACCEPTANCE_POINTS))):
        span = examples[max(0, end - _ACCEPTANCE_SPAN) : end]
        points.append((span[-1].time, sum(example.accepted for example in span) / len(span)))
    return points
