"""The queue: pending proposals, the likeliest to be accepted first."""

from collections.abc import Sequence
from typing import NamedTuple

from curator.base import clock
from curator.base.records import Author, Proposal, Score, SessionSummary, Status, Tier
from curator.config.load import Config
from curator.scoring import rubric
from curator.scoring.calibration import DRAFTED, Model
from curator.store import evidence, facts, proposals, sessions
from curator.store.database import Store

MODEL = "calibration model"
FOLDED = "folded"


class QueueEntry(NamedTuple):
    proposal: Proposal
    # The lesson's own parts, with the semantic points and the penalty of the session that it leans on most.
    score: Score
    probability: float
    tier: Tier
    # Unlikely, stale or rejected by a teammate, and so not listed until the reviewer asks.
    # People, JSON and the config are told that it is folded.
    is_hidden: bool
    host: str

    @property
    def label(self) -> str:
        return FOLDED if self.is_hidden else self.tier.label

    @property
    def prior(self) -> float:
        return rubric.prior(self.proposal, self.score.total)

    @property
    def features(self) -> dict[str, float]:
        return _features(self.proposal, self.score)


def current_model(store: Store) -> Model:
    stored = facts.get(store, MODEL)
    return Model.from_json(stored) if stored else Model()


def queue(store: Store, project: int | None, config: Config) -> list[QueueEntry]:
    entries = assess(store, proposals.with_status(store, project, Status.PENDING), config)
    return sorted(entries, key=_place)


def _place(entry: QueueEntry) -> tuple[bool, float, int, int, float]:
    each = entry.proposal
    return entry.is_hidden, -round(entry.probability, 3), -entry.score.total, -each.repeats, -each.last_seen


def assess(store: Store, lessons: Sequence[Proposal], config: Config) -> list[QueueEntry]:
    model = current_model(store)
    leads = sessions.summaries_of(store, {proposal.lead_session for proposal in lessons})
    return [_assess(proposal, leads.get(proposal.lead_session), model, config) for proposal in lessons]


def session_tiers(
    store: Store, summaries: Sequence[SessionSummary], entries: Sequence[QueueEntry], config: Config
) -> list[Tier]:
    """Each session's tier: by its score, and for a pending one by its likeliest proposal too."""
    by_id = {entry.proposal.id: entry for entry in entries}
    best: dict[int, QueueEntry] = {}
    for proposal, session in evidence.sessions_of(store, by_id):
        if session not in best or by_id[proposal].probability > best[session].probability:
            best[session] = by_id[proposal]

    def tier_of(summary: SessionSummary) -> Tier:
        if (entry := best.get(summary.id)) is None:
            return rubric.tier(summary.score.total)
        is_high = rubric.starts_high(summary.score.total, entry.proposal.confidence)
        return rubric.pending_tier(is_high, entry.probability, config["thresholds.lift"], config["thresholds.lower"])

    return list(map(tier_of, summaries))


def _assess(proposal: Proposal, lead: SessionSummary | None, model: Model, config: Config) -> QueueEntry:
    score = proposal.score
    if lead:
        # What the drafter found in a session says nothing of a lesson that it did not take up.
        is_drafted = proposal.confidence or proposal.worded_by == Author.DRAFTER
        score = score._replace(semantic=lead.score.semantic if is_drafted else 0, penalty=lead.score.penalty)
    probability = rubric.prior(proposal, score.total)
    if model.active:
        probability = model.predict(_features(proposal, score), probability)
    is_high = rubric.starts_high(score.total, proposal.confidence)
    tier = rubric.pending_tier(is_high, probability, config["thresholds.lift"], config["thresholds.lower"])
    is_old = (
        clock.now() - max(proposal.last_seen, proposal.drafted, proposal.arrived)
        > config["thresholds.stale_days"] * clock.DAY
    )
    is_stale = is_old and tier == Tier.REVIEW and proposal.repeats == 1 and not proposal.others
    is_unlikely = probability < config["thresholds.fold"] or bool(proposal.objections)
    is_hidden = is_stale or (is_unlikely and not proposal.touched)
    return QueueEntry(proposal, score, probability, tier, is_hidden, lead.host if lead else "")


def _features(proposal: Proposal, score: Score) -> dict[str, float]:
    if proposal.confidence:  # what was learned of the patterns' proposals says little of these
        drafted = [proposal.confidence, proposal.kind, *(["repeated"] if proposal.is_repeated else [])]
        return {f"{DRAFTED}{name}": 1.0 for name in drafted}
    features = {f"part:{name}": points / most for name, points, most in rubric.parts(score) if points}
    present = [f"kind:{proposal.kind}", *(f"cue:{cue}" for cue in proposal.cues)]
    if score.penalty:
        present.append("part:penalty")
    if proposal.is_repeated:
        present.append("repeated")
    return features | dict.fromkeys(present, 1.0)
