"""Finding the durable instructions in what a user typed. docs/maintainers/detection.md describes the method."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from curator.base.events import Event, EventKind
from curator.base.records import Audience, Strength
from curator.signals.instructions.clauses import Clause, clauses_of
from curator.signals.instructions.features import features_of
from curator.signals.instructions.grouping import Excerpt, Judged, excerpts_among
from curator.signals.instructions.model import Model, shipped_model
from curator.signals.instructions.orders import stands_alone
from curator.signals.instructions.prose import Prose, prose_of
from curator.signals.instructions.situation import Context, context_of, describe
from curator.signals.instructions.wording import dictates_a_subject, word_instruction, word_prompt
from curator.signals.kinds import FRAGMENT, INSTRUCTION, Signal

_DICTATING = frozenset({"record_rule", "asked_to_keep", "remember", "convention"})


@dataclass(slots=True)
class ClauseVerdict:
    clause: str
    features: dict[str, float]
    score: float
    strength: Strength | None
    # Set on the clause that heads an excerpt. Clauses that only repeat or explain it have none.
    signal: Signal | None = None


def find(events: Sequence[Event], start: int = 0, checkout: str = "") -> list[Signal]:
    """The instructions in the prompts and denials of `events[start:]`. Earlier events are context only."""
    signals = []
    for index in range(start, len(events)):
        event = events[index]
        typed = {EventKind.PROMPT: event.text, EventKind.DENIAL: event.output}.get(event.kind)
        if typed:
            verdicts = _verdicts(typed, event, context_of(events, index), shipped_model())
            signals += [verdict.signal for verdict in verdicts if verdict.signal]
    return signals


def explain(text: str, model: Model | None = None) -> list[ClauseVerdict]:
    """The verdict on each clause of `text`, taken as a prompt with no session around it."""
    return _verdicts(text, Event(EventKind.PROMPT, "", 0.0, text), Context(), model or shipped_model())


def word(signal: Signal) -> str:
    return word_instruction(signal)


def tidy_prompt(text: str) -> str:
    """Any prompt as a rule: its strongest instruction if it holds one, or else all of it, tidied."""
    found = [(verdict.score, verdict.signal) for verdict in explain(text) if verdict.signal]
    if found:
        return word_instruction(max(found, key=lambda pair: pair[0])[1])
    return word_prompt(text)


def thresholds() -> dict[Strength, float]:
    """The least score for each strength."""
    return dict(shipped_model().thresholds)


def _verdicts(typed: str, event: Event, context: Context, model: Model) -> list[ClauseVerdict]:
    prose = prose_of(typed)
    clauses = clauses_of(prose)
    judged = [_judge(*pair, context, model) for pair in zip(clauses, features_of(clauses, prose), strict=True)]
    verdicts = [ClauseVerdict(each.clause.text, each.features, each.score, each.strength) for each in judged]
    for excerpt in excerpts_among(judged, prose, context):
        verdict = verdicts[excerpt.head]
        verdict.signal = signal = _signal(excerpt, judged, prose, event, context)
        lacks_its_object = "no_object" in signal.features and not signal.parts
        is_dictated = bool(_DICTATING & signal.features.keys()) and not dictates_a_subject(signal.quote)
        if lacks_its_object or not stands_alone(word_instruction(signal), is_dictated):
            signal.strength, signal.features[FRAGMENT] = Strength.FAINT, 0.0
        verdict.strength = signal.strength
    return verdicts


def _judge(clause: Clause, features: set[str], context: Context, model: Model) -> Judged:
    if not features:
        return Judged(clause, {}, 0.0, None)
    features |= context.features
    if features & {"prohibition", "contrast", "stop_doing", "always", "habit"} and context.act_named_in(clause):
        features.add("names_last_act")
    weights = model.weigh(features)
    score = round(sum(weights.values()), 2)
    return Judged(clause, weights, score, model.strength(features, score))


def _signal(excerpt: Excerpt, judged: list[Judged], prose: Prose, event: Event, context: Context) -> Signal:
    head = judged[excerpt.head]
    clauses = [each.clause for each in judged[excerpt.first : excerpt.last + 1]]
    act = excerpt.act or context.act_named_in(head.clause) or next(iter(context.acts), None)
    return Signal(
        kind=INSTRUCTION.name,
        strength=excerpt.strength,
        event_key=event.key,
        time=event.time,
        quote=prose.text[clauses[0].start : clauses[-1].end].rstrip(" ,;，；、"),
        before=describe(act) if act else "",
        features=head.features | dict.fromkeys(descriptive_features(clauses, head.features.keys()), 0.0),
        paths=paths_of(head.clause),
        audience=audience_of(clauses),
        parts=excerpt.parts,
    )


_CORRECTING = frozenset({
    "rebuff", "reproach", "near_reproach", "stop_doing", "with_denial", "after_stopping", "names_last_act",
    "complaint",
})  # fmt: skip
_OPPOSING = frozenset({"prohibition", "contrast"})
_OF_THE_REPOSITORY = frozenset({"repo_scope", "habit", "tool", "rule_file", "record_rule", "convention", "fact"})


def audience_of(clauses: Sequence[Clause]) -> Audience:
    cues = _cues(clauses)
    if "machine" in cues:
        return Audience.MACHINE
    if "personal" in cues:
        return Audience.PERSONAL
    shared = cues & {"repo_scope", "habit", "rule_file", "convention", "team"}
    return Audience.PERSONAL if cues & {"taste", "manner"} and not shared else Audience.TEAM


def paths_of(clause: Clause) -> tuple[str, ...]:
    """The paths after words such as "in" and "under". A path that is only the rule's object confines nothing."""
    paths = []
    for index in sorted(clause.covered_by(frozenset({"confined"})) - clause.covered_by(frozenset({"destination"}))):
        token = clause.tokens[index]
        path = clause.spelling(token).strip("`").lstrip("@").removeprefix("./")
        is_path = token.kind == "path" or (token.kind == "code" and " " not in path and ("/" in path or "." in path))
        if is_path and not path.startswith(("/", "~", "..")) and not clause.language.matcher.is_a(token, "rule_file"):
            paths.append(path)
    return tuple(dict.fromkeys(paths))


def descriptive_features(clauses: Sequence[Clause], features: Set[str]) -> list[str]:
    """Features that carry no weight, and tell reflection what kind of instruction this is."""
    held = {
        "repo_specific": audience_of(clauses) == Audience.TEAM
        and (_cues(clauses) & _OF_THE_REPOSITORY or "names_code" in features),
        "correction": features & _CORRECTING or (features & _OPPOSING and "opens_session" not in features),
    }
    return [name for name, holds in held.items() if holds]


def _cues(clauses: Sequence[Clause]) -> set[str]:
    return {cue for clause in clauses for cue in clause.cues}
