"""Sessions as the evaluator reports them, with the markdown hook pack's JSON keys."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from curator.base import clock
from curator.base.records import Score, SessionSummary, Tier
from curator.scoring import rubric

# JSON gives the means of so few. A trend is claimed only from many more.
_FEWEST_TO_COMPARE = 3
_FEWEST_FOR_A_TREND = 30
_STEADY_WITHIN = 0.08


class Trend(NamedTuple):
    area: str
    sessions: int
    # The mean share of the maximum score, in the oldest and the newest third.
    earlier: float
    recent: float
    # There are enough sessions, and the means differ by more than twice their standard error.
    is_clear: bool

    @property
    def sentence(self) -> str:
        return f"Trend for {self.area}: {self.direction} over {self.sessions} sessions."

    @property
    def direction(self) -> str:
        change = self.recent - self.earlier
        if abs(change) <= _STEADY_WITHIN:
            return "stable"
        return "improving" if change > 0 else "declining"


def trends(summaries: Sequence[SessionSummary]) -> list[Trend]:
    """`summaries` are newest first."""
    areas: dict[str, list[float]] = {}
    for summary in summaries:
        areas.setdefault(summary.area or "general", []).append(summary.score.total / rubric.MAXIMUM.total)
    found = []
    for area, shares in sorted(areas.items()):
        if len(shares) >= _FEWEST_TO_COMPARE:
            third = len(shares) // 3
            earlier, recent = shares[-third:], shares[:third]
            is_clear = len(shares) >= _FEWEST_FOR_A_TREND and _differ(earlier, recent)
            found.append(Trend(area, len(shares), _mean(earlier), _mean(recent), is_clear))
    return found


def _differ(one: Sequence[float], other: Sequence[float]) -> bool:
    error = math.sqrt(_variance(one) / len(one) + _variance(other) / len(other))
    return abs(_mean(one) - _mean(other)) > max(_STEADY_WITHIN, 2 * error)


# Every turn loads this module, and `statistics` is slow to load.
def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def _variance(values: Sequence[float]) -> float:
    mean = _mean(values)
    return sum((value - mean) ** 2 for value in values) / (len(values) - 1)


def trend_json(trend: Trend) -> dict[str, Any]:
    means = {"earlierMean": round(trend.earlier, 3), "recentMean": round(trend.recent, 3)}
    return {
        "area": trend.area,
        "trend": trend.direction,
        "sessions": trend.sessions,
        **means,
        "isClear": trend.is_clear,
    }


def result_json(summary: SessionSummary, tier: Tier, is_promoted: bool) -> dict[str, Any]:
    return {
        "id": summary.native_id,
        "name": f"{summary.host.capitalize()} session {clock.iso(summary.started)}",
        "recordedAt": clock.iso(summary.updated),
        "recommendation": tier,
        "reasons": _reasons(summary.score),
        "alreadyEvaluated": bool(summary.evaluated),
        "alreadyPromoted": is_promoted,
        "score": score_json(summary.score),
    }


@lru_cache(maxsize=512)
def score_json(score: Score) -> dict[str, int]:
    parts = ("groundedness", "reusability", "specificity", "validationSignal", "semanticQuality", "classifierPenalty")
    return dict(zip(parts, score, strict=True)) | {"total": score.total, "max": rubric.MAXIMUM.total}


_reasons = lru_cache(maxsize=512)(rubric.reasons)


def markdown(summaries: Sequence[SessionSummary]) -> str:
    lines = ["# Latest evaluation", "", "| Session | Time | Tier | Score | Why |", "|---|---|---|---|---|"]
    for each in summaries:
        score = f"{each.score.total}/{rubric.MAXIMUM.total}"
        why = "; ".join(_reasons(each.score))
        cells = (each.native_id, clock.local(each.updated), rubric.tier(each.score.total).label, score, why)
        lines.append(f"| {' | '.join(cells)} |")
    lines += ["", *(f"- {trend.sentence}" for trend in trends(summaries) if trend.is_clear)]
    return "\n".join(lines).rstrip() + "\n"
