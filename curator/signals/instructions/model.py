"""The weights that turn a clause's features into a score, and the score into a strength."""

import tomllib
from collections.abc import Set
from functools import cache
from pathlib import Path
from typing import NamedTuple

from curator.base.records import Strength

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")

# A candidate is promoted when it returns, so it must read as a correction and never as a daily request.
_CORRECTIVE = frozenset({
    "always", "from_now_on", "prohibition", "stop_doing", "contrast", "habit", "preference", "reproach", "remember",
    "each_time", "manner", "consent", "convention", "asked_to_keep", "tool_choice", "fact", "machine",
    "complaint", "norm",
})  # fmt: skip
_RHETORICAL = frozenset({"reproach", "complaint", "record_rule"})
_MEANT_TO_LAST = frozenset({"record_rule", "asked_to_keep", "from_now_on", "repo_scope"})
_PLAIN = frozenset({"whole_prompt", "kind_of_work"})
_PASSING = frozenset({"question", "this_turn", "product_behaviour", "document", "no_need"})


class Model(NamedTuple):
    weights: dict[str, float]
    thresholds: dict[Strength, float]

    def weigh(self, features: Set[str]) -> dict[str, float]:
        return {name: self.weights.get(name, 0.0) for name in sorted(features)}

    def strength(self, features: Set[str], score: float) -> Strength | None:
        if "question" in features and not features & _RHETORICAL:
            return None
        # "Remember" often means "recall".
        explicit = "explicit_rule" in features and not features & {"remember", "long_prompt"}
        is_a_taste = features >= {"preference", "about_a_kind", "whole_prompt"}
        if score >= self.thresholds[Strength.FAINT if explicit or is_a_taste else Strength.BORDERLINE]:
            is_plain = explicit and features & _PLAIN and score >= self.thresholds[Strength.BORDERLINE]
            is_firm = is_plain or score >= self.thresholds[Strength.CLEAR]
            return Strength.CLEAR if is_firm and may_be_clear(features) else Strength.BORDERLINE
        faint = score >= self.thresholds[Strength.FAINT] and features & _CORRECTIVE and not features & _PASSING
        return Strength.FAINT if faint else None


def may_be_clear(features: Set[str]) -> bool:
    """A rule in a brief, or in talk about the product, is often for that one task, however firmly it is put."""
    is_for_the_task = features & {"long_prompt", "product", "near_product"} and not features & _MEANT_TO_LAST
    return not is_for_the_task and not features & {"hedge", "question"}


def read_model(path: Path) -> Model:
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    return Model(table["weights"], {Strength[name.upper()]: value for name, value in table["thresholds"].items()})


@cache
def shipped_model() -> Model:
    return read_model(WEIGHTS_FILE)
