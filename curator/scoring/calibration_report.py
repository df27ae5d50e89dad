"""The calibration model in plain words."""

from curator.base.text import counted
from curator.scoring.calibration import DRAFTED, FEWEST_DECISIONS, Model
from curator.scoring.logistic import BASELINE
from curator.signals.kinds import KINDS

# In log-odds. It moves an even chance by about six points.
_WORTH_TELLING = 0.25
_MOST_TOLD = 3
UNCALIBRATED = "The starting percentages order the queue"
_LABELS = {
    BASELINE: "proposals in general",
    **{f"kind:{kind.name}": kind.plural for kind in KINDS.values()},
    **{f"{DRAFTED}{kind.name}": f"drafted lessons that came from {kind.source}" for kind in KINDS.values()},
    f"{DRAFTED}sure": "lessons that the drafter is sure of",
    f"{DRAFTED}unsure": "lessons that the drafter is not sure of",
    f"{DRAFTED}repeated": "the drafter's lessons from several sessions",
    "kind:manual": "lessons added with `curator learn`",
    "kind:cleanup": "clean-ups from the audit",
    "kind:guard": "proposals to add or remove a guard",
    "part:groundedness": "well-grounded lessons",
    "part:reusability": "reusable lessons",
    "part:specificity": "specific lessons",
    "part:validation": "lessons that were seen to work",
    "part:semantic": "lessons that the drafter rates highly",
    "part:penalty": "lessons from sessions of mostly questions",
    "repeated": "lessons seen in several sessions",
}


def feature_label(name: str) -> str:
    """The proposals that have the feature, as a plural noun phrase."""
    words = name.removeprefix("cue:").replace("_", " ").replace("-", " ")
    return _LABELS.get(name, f'lessons with the cue "{words}"')


def status_sentence(model: Model) -> str:
    """Whether calibration orders the queue, and why."""
    decisions = counted(model.decisions, "decision")
    if model.brier_model is None or model.brier_rubric is None:
        return f"{UNCALIBRATED}: no accepted or rejected proposal counts towards calibration yet."
    if model.decisions < FEWEST_DECISIONS:
        return f"{UNCALIBRATED}: {decisions} so far, and calibration needs at least {FEWEST_DECISIONS}."
    scores = f"Brier score {model.brier_model:.2f} against their {model.brier_rubric:.2f}; lower is better"
    if model.active:
        return f"Your {decisions} order the queue, since that beats the starting percentages ({scores})."
    return f"{UNCALIBRATED}: your {decisions} show no steady pattern that those miss ({scores})."


def status_while_reviewing(latest: Model, in_use: Model) -> str:
    """The queue keeps its order while the app is open, so the latest decisions may not count yet."""
    if latest.active == in_use.active:
        return status_sentence(latest)
    decisions = counted(latest.decisions, "decision")
    if latest.active:
        return f"Your {decisions} show a steady pattern. They will order the queue once you quit."
    return f"Your {decisions} no longer show a steady pattern. They will stop ordering the queue once you quit."


def what_moved(before: Model, after: Model) -> list[str]:
    """What changed for the queue between two fits, a sentence each. Empty when nothing did."""
    if not after.active:
        return [status_sentence(after)] if before.active else []
    earlier = before.weights if before.active else {}
    moves = {name: after.weights.get(name, 0.0) - earlier.get(name, 0.0) for name in after.weights | earlier}
    largest = sorted(moves, key=lambda name: (-abs(moves[name]), name))[:_MOST_TOLD]
    told = [_move(name, moves[name], before.active) for name in largest if abs(moves[name]) >= _WORTH_TELLING]
    return told if before.active else [status_sentence(after), *told]


def _move(name: str, change: float, was_active: bool) -> str:
    label = feature_label(name)
    degree = ""
    if abs(change) >= 1.5:
        degree = "much "
    elif abs(change) < 0.6:
        degree = "a little "
    direction = "higher" if change > 0 else "lower"
    reference = "before" if was_active else "they started"
    return f"{label[0].upper()}{label[1:]} now rank {degree}{direction} than {reference}."
