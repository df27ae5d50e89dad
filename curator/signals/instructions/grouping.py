"""From judged clauses to excerpts: a rule with its reason and restatements, and only so many from one prompt."""

from dataclasses import dataclass, field

from curator.base.events import Event, EventKind
from curator.base.records import Strength
from curator.base.text import one_line
from curator.language.similarity import letter_pairs, overlap
from curator.signals.instructions.clauses import Clause
from curator.signals.instructions.prose import Prose
from curator.signals.instructions.situation import Context, is_command

MOST_CLEAR = 6
MOST_CLEAR_IN_A_DOCUMENT = 2
MOST_FAINT = 2
_LONGEST_EXCERPT = 320  # characters; an excerpt takes in no neighbour past this
_LONGEST_OBJECT = 100
_RESTATES_FROM = 0.5
_SHORT_TAIL = 3  # words of content


@dataclass(slots=True)
class Judged:
    clause: Clause
    features: dict[str, float]
    score: float
    strength: Strength | None


@dataclass(slots=True)
class Excerpt:
    """A run of clauses from `first` to `last`, of which `head` scored best."""

    head: int
    first: int
    last: int
    strength: Strength
    act: Event | None = None  # what "that" means in "never do that again"
    parts: dict[str, str] = field(default_factory=dict)


def excerpts_among(judged: list[Judged], prose: Prose, context: Context) -> list[Excerpt]:
    strong = [(each.strength, each.score, -index) for index, each in enumerate(judged) if each.strength]
    ranked = sorted(strong, reverse=True)
    excerpts: list[Excerpt] = []
    taken: set[int] = set()
    for strength, _, negated in ranked:
        excerpt = Excerpt(-negated, -negated, -negated, strength)
        clause = judged[excerpt.head].clause
        if excerpt.head in taken or any(_restates(clause, judged[other.head].clause) for other in excerpts):
            continue
        if not _stands_alone(excerpt, judged, context):
            continue
        if _has_room(excerpts, excerpt.strength, prose):
            _widen(excerpt, judged, taken)
            taken.update(range(excerpt.first, excerpt.last + 1))
            excerpts.append(excerpt)
    return excerpts


def _has_room(excerpts: list[Excerpt], strength: Strength, prose: Prose) -> bool:
    alike = sum(excerpt.strength == strength for excerpt in excerpts)
    if strength == Strength.CLEAR:
        return alike < (MOST_CLEAR_IN_A_DOCUMENT if prose.is_document else MOST_CLEAR)
    if strength == Strength.BORDERLINE:
        return not excerpts if prose.is_document else alike < 2
    return alike < MOST_FAINT


def _stands_alone(excerpt: Excerpt, judged: list[Judged], context: Context) -> bool:
    """Whether the excerpt says what it is about. One that only points back takes the agent's act, or stays faint."""
    head = judged[excerpt.head]
    if "no_object" not in head.features:
        return True
    cues = head.clause.cues
    if "dangling" not in cues or any(other.strength and "no_object" not in other.features for other in judged):
        return False
    wants_file = "dangling_file" in cues
    act = next((act for act in context.acts if act.kind == EventKind.EDIT or not wants_file), None)
    forbids = "prohibition" in cues or "stop_doing" in cues
    if act and forbids and (wants_file or is_command(act)) and len(one_line(act.text)) <= _LONGEST_OBJECT:
        excerpt.act = act
        excerpt.parts = {"template": "never_edit" if wants_file else "never_run", "object": one_line(act.text)}
    else:
        excerpt.strength = Strength.FAINT
        excerpt.first = max(excerpt.head - 1, 0)
    return True


def _widen(excerpt: Excerpt, judged: list[Judged], taken: set[int]) -> None:
    def fits(index: int) -> bool:
        if not 0 <= index < len(judged) or index in taken:
            return False
        first, last = judged[min(index, excerpt.first)].clause, judged[max(index, excerpt.last)].clause
        return last.end - first.start <= _LONGEST_EXCERPT

    while fits(excerpt.last + 1) and _continues(judged[excerpt.last], judged[excerpt.last + 1]):
        excerpt.last += 1
    if fits(excerpt.first - 1) and _leads_to(judged[excerpt.first - 1], judged[excerpt.first]):
        excerpt.first -= 1


def _continues(rule: Judged, following: Judged) -> bool:
    clause = following.clause
    moves_on = clause.cues & {"aside", "next_task", "question"}
    if clause.is_item or "?" in clause.ending or moves_on or not clause.content():
        return False
    if clause.opens_with("explanation") or clause.opens_with("reason") or clause.opens_with("tail"):
        return True
    return _other_half(rule.clause, clause) or bool(following.strength and _restates(rule.clause, clause))


def _leads_to(previous: Judged, rule: Judged) -> bool:
    if rule.clause.is_item or "question" in previous.features or not previous.clause.content():
        return False
    if rule.clause.opens_with("reason") and "asked_to_keep" in rule.features:
        return True
    if "refers_back" in rule.clause.cues and rule.clause.substance() <= _SHORT_TAIL:
        return True
    is_restated = bool(previous.strength) and _restates(rule.clause, previous.clause)
    return is_restated or _other_half(previous.clause, rule.clause)


def _other_half(one: Clause, other: Clause) -> bool:
    """Whether two clauses are the halves of "Do not use npm. Use pnpm.", in either order."""
    chosen, banned = (one, other) if "prohibition" in other.cues else (other, one)
    if "prohibition" not in banned.cues or "prohibition" in chosen.cues or "contrast" in banned.cues:
        return False
    both_tools = "tool" in chosen.cues and "tool" in banned.cues and banned.substance() <= _SHORT_TAIL
    instead = chosen is other and bool(chosen.cues & {"choice", "contrast"})
    return instead or (both_tools and bool(chosen.cues & {"choice", "habit", "always"}))


def _restates(one: Clause, other: Clause) -> bool:
    ours, theirs = _names(one), _names(other)
    if ours and theirs and ours != theirs:
        return False
    return overlap(ours | _words(one), theirs | _words(other)) >= _RESTATES_FROM


def _names(clause: Clause) -> set[str]:
    return {clause.spelling(token).strip("`") for token in clause.content() if token.kind in ("code", "path")}


def _words(clause: Clause) -> set[str]:
    content = [token for token in clause.content() if not clause.language.matcher.is_a(token, "light_verb")]
    words = {token.key.removesuffix("s") for token in content if token.kind not in ("code", "path", "letter")}
    return words.union(letter_pairs([token.key for token in content if token.kind == "letter"]))
