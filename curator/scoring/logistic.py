"""Online Bayesian logistic regression that learns a correction to given log-odds.

Two dozen decisions cannot pin down dozens of weights, but they can show which one feature matters. So a learner for
each single feature runs beside one for all of them, and they are averaged by how well each has been predicting. The
average is again one set of weights.
"""

import math
from collections.abc import Mapping, Sequence
from operator import mul

BASELINE = "baseline"

# Prior variances of the weights. A variance of 1 is an L2 penalty of 1 on the summed log-loss.
_BASELINE_VARIANCE = 2.0
_JOINT_VARIANCE = 1.0
_SINGLE_VARIANCE = 9.0
# How much of its prior variance a weight regains with each decision, so that a taste can drift.
_JOINT_DRIFT = 0.004
_SINGLE_DRIFT = 0.01
# The part of the vote that is dealt out afresh after each decision, so that a learner can come back.
_REDEALT = 0.01
_JOINT_VOTE = 0.4
# The joint learner's cost is quadratic in this.
_JOINT_FEATURES = 32


def sigmoid(odds: float) -> float:
    return 1 / (1 + math.exp(-max(-30.0, min(30.0, odds))))


def logit(probability: float) -> float:
    bounded = max(0.001, min(0.999, probability))
    return math.log(bounded / (1 - bounded))


def _surprise(odds: float, variance: float, accepted: bool) -> tuple[float, float, float]:
    """The outcome's likelihood under uncertain log-odds, and the slope and curvature of its logarithm."""
    damping = (1 + math.pi * variance / 8) ** -0.5
    probability = 1 / (1 + math.exp(-damping * odds))
    likelihood = probability if accepted else 1 - probability
    return likelihood, damping * (accepted - probability), damping * damping * probability * (1 - probability)


class _Single:
    """The baseline and one feature. It is `_Joint` written out for two weights, which is several times faster."""

    __slots__ = ("base", "base_variance", "covariance", "name", "variance", "weight")

    def __init__(self, name: str) -> None:
        self.name = name
        self.base = self.weight = self.covariance = 0.0
        self.base_variance, self.variance = _BASELINE_VARIANCE, _SINGLE_VARIANCE

    def weights(self) -> dict[str, float]:
        return {BASELINE: self.base, self.name: self.weight}

    def learn(self, features: Mapping[str, float], odds: float, accepted: bool) -> tuple[float, float]:
        value = features.get(self.name, 0.0)
        shift = self.base + self.weight * value
        on_base = self.base_variance + self.covariance * value
        on_weight = self.covariance + self.variance * value
        likelihood, slope, curvature = _surprise(odds + shift, on_base + on_weight * value, accepted)
        self.base += slope * on_base
        self.weight += slope * on_weight
        self.base_variance += _SINGLE_DRIFT * _BASELINE_VARIANCE - curvature * on_base * on_base
        self.covariance -= curvature * on_base * on_weight
        drift = _SINGLE_DRIFT * _SINGLE_VARIANCE * abs(value)
        self.variance = self.variance - curvature * on_weight * on_weight + drift
        return shift, likelihood


class _Joint:
    """A Gaussian belief over several weights, updated by matching moments."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = [BASELINE, *names]
        self.means = [0.0] * len(self.names)
        self.covariance = [[0.0] * len(self.names) for _ in self.names]
        for at, row in enumerate(self.covariance):
            row[at] = _JOINT_VARIANCE if at else _BASELINE_VARIANCE

    def weights(self) -> dict[str, float]:
        return dict(zip(self.names, self.means, strict=True))

    def learn(self, features: Mapping[str, float], odds: float, accepted: bool) -> tuple[float, float]:
        values = [1.0, *(features.get(name, 0.0) for name in self.names[1:])]
        shift = sum(map(mul, self.means, values))
        gains = [sum(map(mul, row, values)) for row in self.covariance]
        likelihood, slope, curvature = _surprise(odds + shift, sum(map(mul, gains, values)), accepted)
        for at, gain in enumerate(gains):
            self.means[at] += slope * gain
            step = curvature * gain
            row = [cell - step * other for cell, other in zip(self.covariance[at], gains, strict=True)]
            row[at] += _JOINT_DRIFT * _JOINT_VARIANCE * abs(values[at])
            self.covariance[at] = row
        return shift, likelihood


class Learner:
    """Learns weights for `names`, given most common first, one decision at a time."""

    def __init__(self, names: Sequence[str]) -> None:
        self._members: list[_Joint | _Single] = [_Joint(names[:_JOINT_FEATURES]), *map(_Single, names)]
        self._dealt = [_JOINT_VOTE, *((1 - _JOINT_VOTE) / len(names) for _ in names)] if names else [1.0]
        self._votes = self._dealt

    def learn(self, features: Mapping[str, float], prior: float, accepted: bool) -> float:
        """Returns the probability that it gave to acceptance before it saw the outcome."""
        odds = logit(prior)
        shifts, likelihoods = zip(*[member.learn(features, odds, accepted) for member in self._members], strict=True)
        predicted = sigmoid(odds + sum(map(mul, self._votes, shifts)))
        earned = list(map(mul, self._votes, likelihoods))
        scale = (1 - _REDEALT) / sum(earned)
        self._votes = [vote * scale + _REDEALT * dealt for vote, dealt in zip(earned, self._dealt, strict=True)]
        return predicted

    def weights(self) -> dict[str, float]:
        averaged: dict[str, float] = {}
        for vote, member in zip(self._votes, self._members, strict=True):
            for name, weight in member.weights().items():
                averaged[name] = averaged.get(name, 0.0) + vote * weight
        return averaged
