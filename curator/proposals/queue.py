"""The queue: pending proposals, the likeliest to be accepted first."""

from collections.abc import Sequence
from typing import NamedTuple

from curator.base import clock
from curator.base.records import Proposal, Score, SessionSummary, Status, Tier
from curator.config.load import Config
from curator.scoring import rubric
from curator.scoring.calibration import Model
from curator.store import evidence, facts, proposals, sessions
from curator.store.database import Store

MODEL = "calibration model"


class QueueEntry(NamedTuple):
    proposal: Proposal
    # The lesson's own parts, with the semantic points and the penalty of the session that it leans on most.
    score: Score
    probability: float
    tier: Tier
    # Unlikely or stale, and so not listed until the reviewer asks. JSON and the config call this folded.
    is_hidden: bool
    host: str

    @property
    def prior(self) -> float:
        return rubric.prior(self.score.total)

    @property
    def features(self) -> dict[str, float]:
        return _features(self.proposal, self.score)


def current_model(store: Store) -> Model:
    stored = facts.get(store, MODEL)
    return Model.from_json(stored) if stored else Model()


def queue(store: Store, project: int | None, config: Config) -> list[QueueEntry]:
    entries = assess(store, proposals.with_status(store, project, Status.PENDING), config)
    return sorted(entries, key=lambda entry: (entry.is_hidden, -round(entry.probability, 3), -entry.proposal.last_seen))


def assess(store: Store, lessons: Sequence[Proposal], config: Config) -> list[QueueEntry]:
    model = current_model(store)
    leads = sessions.summaries_of(store, {proposal.lead_session for proposal in lessons})
    return [_assess(proposal, leads.get(proposal.lead_session), model, config) for proposal in lessons]


def session_tiers(
    store: Store, summaries: Sequence[SessionSummary], entries: Sequence[QueueEntry], config: Config
) -> list[Tier]:
    """Each session's tier: by its score, and for a pending one by its likeliest proposal too."""
    probability = {entry.proposal.id: entry.probability for entry in entries}
    best: dict[int, float] = {}
    for proposal, session in evidence.sessions_of(store, probability):
        best[session] = max(best.get(session, 0.0), probability[proposal])
    lift, lower = config["thresholds.lift"], config["thresholds.lower"]
    return [
        rubric.pending_tier(s.score.total, best[s.id], lift, lower) if s.id in best else rubric.tier(s.score.total)
        for s in summaries
    ]


def _assess(proposal: Proposal, lead: SessionSummary | None, model: Model, config: Config) -> QueueEntry:
    score = proposal.score
    if lead:
        score = score._replace(semantic=lead.score.semantic, penalty=lead.score.penalty)
    probability = rubric.prior(score.total)
    if model.active:
        probability = model.predict(_features(proposal, score), probability)
    tier = rubric.pending_tier(score.total, probability, config["thresholds.lift"], config["thresholds.lower"])
    is_old = clock.now() - proposal.last_seen > config["thresholds.stale_days"] * clock.DAY
    is_stale = is_old and tier == Tier.REVIEW and proposal.repeats == 1
    is_hidden = is_stale or probability < config["thresholds.fold"]
    return QueueEntry(proposal, score, probability, tier, is_hidden, lead.host if lead else "")


def _features(proposal: Proposal, score: Score) -> dict[str, float]:
    features = {f"part:{name}": points / most for name, points, most in rubric.parts(score) if points}
    present = [f"kind:{proposal.kind}", *(f"cue:{cue}" for cue in proposal.cues)]
    if score.penalty:
        present.append("part:penalty")
    if proposal.repeats > 1:
        present.append("repeated")
    return features | dict.fromkeys(present, 1.0)
