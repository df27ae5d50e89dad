"""The score: how good a lesson is, and so whether its session is worth a look. docs/eval.md has the table."""

import math
from collections.abc import Iterable

from curator.base.records import Author, Confidence, Proposal, Score, Strength, Tier
from curator.signals.kinds import DISCOVERY, INSTRUCTION, RECOVERY

MAXIMUM = Score(groundedness=3, reusability=2, specificity=2, validation=2, semantic=2)
HIGH_FROM = 7
REVIEW_FROM = 4
# The share of each that was kept, as measured in docs/measurements.md, rounded down.
DRAFTED_PRIORS = {Confidence.SURE: 0.9, Confidence.UNSURE: 0.7}
# The same for what is found with no model, from docs/measurements.md: for a clear lesson or a repeated borderline one,
# and for any other.
OFFLINE_PRIORS = {INSTRUCTION.name: (0.75, 0.35), RECOVERY.name: (0.6, 0.2), DISCOVERY.name: (0.65, 0.65)}
QUESTION_SHARE = 0.75
PENALTY_NOTE = "classifier penalty -1"

_GROUNDS = (
    "no durable signal",
    "only a faint signal",
    "a hedged instruction, an agent's note or an uncertain recovery",
    "an explicit rule or a clear recovery",
)
FAINT, BORDERLINE, CLEAR = Strength.FAINT, Strength.BORDERLINE, Strength.CLEAR


def lesson_score(strength: int, repeated: bool, names_something: bool, borne_out: bool) -> Score:
    """`borne_out`: a command then worked, or the user was correcting something that the agent had just done."""
    level = CLEAR if repeated else strength
    return Score(
        groundedness=int(level),
        reusability=level - FAINT,
        specificity=(level > FAINT) + names_something,
        validation=2 if repeated else int(level == CLEAR or (level == BORDERLINE and borne_out)),
    )


def session_score(lessons: Iterable[Score], semantic: int, prompts: int, questions: int) -> Score:
    best = max(lessons, key=lambda score: score.total, default=Score())
    return best._replace(semantic=semantic, penalty=int(prompts > 0 and questions >= QUESTION_SHARE * prompts))


def prior(proposal: Proposal, total: int) -> float:
    """The probability of acceptance before any decision is known."""
    if proposal.confidence:
        return DRAFTED_PRIORS[proposal.confidence]
    if proposal.kind in OFFLINE_PRIORS:
        firm, other = OFFLINE_PRIORS[proposal.kind]
        is_repeated = proposal.is_repeated and proposal.worded_by != Author.SYNTHESIS
        return firm if proposal.strength + is_repeated >= CLEAR else other
    # No history shows how often people keep what they, or their agent, asked for.
    return 1 / (1 + math.exp(-0.45 * (total - 6)))


def tier(total: int) -> Tier:
    return Tier.HIGH if total >= HIGH_FROM else Tier.REVIEW if total >= REVIEW_FROM else Tier.DISCARD


def starts_high(total: int, confidence: Confidence = Confidence.NONE) -> bool:
    """The drafter's own judgement stands in the place of the score."""
    return confidence == Confidence.SURE if confidence else total >= HIGH_FROM


def pending_tier(is_high: bool, probability: float, lift: float, lower: float) -> Tier:
    """The tier of what is still undecided, which is never `discard`."""
    return Tier.HIGH if probability >= lift or (is_high and probability >= lower) else Tier.REVIEW


def reasons(score: Score) -> list[str]:
    repeated = score.validation == MAXIMUM.validation
    found = ["the lesson came up in more than one session" if repeated else _GROUNDS[score.groundedness]]
    if score.specificity > (score.groundedness > FAINT):
        found.append("names a command, path or tool")
    if score.groundedness == BORDERLINE and score.validation:
        found.append("borne out by what happened in the session")
    if score.semantic:
        found.append(f"the drafter gave it {score.semantic} of {MAXIMUM.semantic}")
    if score.penalty:
        found.append(f"{PENALTY_NOTE}: mostly questions or meta-talk")
    return found


def parts(score: Score) -> list[tuple[str, int, int]]:
    """Each part's name, points and maximum."""
    return list(zip(Score._fields[:5], score, MAXIMUM, strict=False))
