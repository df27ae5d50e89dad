"""From judged clauses to lessons: a rule with its reason and restatements, and only so many from one prompt."""

from dataclasses import dataclass, field

from curator.base.enums import Strength
from curator.base.events import Event
from curator.base.text import one_line
from curator.signals.instructions.clauses import Clause
from curator.signals.instructions.prose import Prose
from curator.signals.instructions.situation import Context, is_command

MOST_CLEAR = 6
MOST_CLEAR_IN_A_DOCUMENT = 2
MOST_CANDIDATES = 2
_LONGEST_LESSON = 320  # characters; a lesson takes in no neighbour past this
_LONGEST_OBJECT = 100
_SHORT_TAIL = 3  # words of content


@dataclass(slots=True)
class Judged:
    clause: Clause
    features: dict[str, float]
    score: float
    strength: Strength | None


@dataclass(slots=True)
class Lesson:
    """A run of clauses from `first` to `last`, of which `head` scored best."""

    head: int
    first: int
    last: int
    strength: Strength
    act: Event | None = None  # what "that" means in "never do that again"
    parts: dict[str, str] = field(default_factory=dict)


def lessons_among(judged: list[Judged], prose: Prose, context: Context) -> list[Lesson]:
    ranked = sorted(
        ((each.strength, each.score, -index) for index, each in enumerate(judged) if each.strength), reverse=True
    )
    lessons: list[Lesson] = []
    taken: set[int] = set()
    for strength, _, negated in ranked:
        lesson = Lesson(-negated, -negated, -negated, strength)
        if lesson.head in taken or any(_restates(judged[lesson.head].clause, judged[o.head].clause) for o in lessons):
            continue
        if not _stands_alone(lesson, judged, context):
            continue
        if _has_room(lessons, lesson.strength, prose):
            _widen(lesson, judged, taken)
            taken.update(range(lesson.first, lesson.last + 1))
            lessons.append(lesson)
    return lessons


def _has_room(lessons: list[Lesson], strength: Strength, prose: Prose) -> bool:
    alike = sum(lesson.strength == strength for lesson in lessons)
    if strength == Strength.CLEAR:
        return alike < (MOST_CLEAR_IN_A_DOCUMENT if prose.is_document else MOST_CLEAR)
    if strength == Strength.BORDERLINE:
        return not lessons if prose.is_document else alike < 2
    return alike < MOST_CANDIDATES


def _stands_alone(lesson: Lesson, judged: list[Judged], context: Context) -> bool:
    """Whether the lesson says what it is about. One that only points back takes the agent's act, or stays faint."""
    head = judged[lesson.head]
    if "no_object" not in head.features:
        return True
    cues = head.clause.cues
    if "dangling" not in cues or any(other.strength and "no_object" not in other.features for other in judged):
        return False
    wants_file = "dangling_file" in cues
    act = next((act for act in context.acts if act.kind == "edit" or not wants_file), None)
    forbids = "prohibition" in cues or "stop_doing" in cues
    if act and forbids and (wants_file or is_command(act)) and len(one_line(act.text)) <= _LONGEST_OBJECT:
        lesson.act = act
        lesson.parts = {"template": "never_edit" if wants_file else "never_run", "object": one_line(act.text)}
    else:
        lesson.strength = Strength.FAINT
        lesson.first = max(lesson.head - 1, 0)
    return True


def _widen(lesson: Lesson, judged: list[Judged], taken: set[int]) -> None:
    def fits(index: int) -> bool:
        if not 0 <= index < len(judged) or index in taken:
            return False
        first, last = judged[min(index, lesson.first)].clause, judged[max(index, lesson.last)].clause
        return last.end - first.start <= _LONGEST_LESSON

    while fits(lesson.last + 1) and _continues(judged[lesson.last], judged[lesson.last + 1]):
        lesson.last += 1
    if fits(lesson.first - 1) and _leads_to(judged[lesson.first - 1], judged[lesson.first]):
        lesson.first -= 1


def _continues(rule: Judged, following: Judged) -> bool:
    clause = following.clause
    if (
        clause.is_item
        or "?" in clause.ending
        or clause.cues & {"aside", "next_task", "question"}
        or not clause.content()
    ):
        return False
    if _opens_with(clause, "explanation") or _opens_with(clause, "reason") or _opens_with(clause, "tail"):
        return True
    return _other_half(rule.clause, clause) or bool(following.strength and _restates(rule.clause, clause))


def _leads_to(previous: Judged, rule: Judged) -> bool:
    if rule.clause.is_item or "question" in previous.features or not previous.clause.content():
        return False
    if _opens_with(rule.clause, "reason") and "asked_to_keep" in rule.features:
        return True
    if "refers_back" in rule.clause.cues and rule.clause.substance() <= _SHORT_TAIL:
        return True
    return _other_half(previous.clause, rule.clause) or bool(
        previous.strength and _restates(rule.clause, previous.clause)
    )


def _other_half(one: Clause, other: Clause) -> bool:
    """Whether two clauses are the halves of "Do not use npm. Use pnpm.", in either order."""
    chosen, banned = (one, other) if "prohibition" in other.cues else (other, one)
    if "prohibition" not in banned.cues or "prohibition" in chosen.cues or "contrast" in banned.cues:
        return False
    both_tools = "tool" in chosen.cues and "tool" in banned.cues and banned.substance() <= _SHORT_TAIL
    instead = chosen is other and bool(chosen.cues & {"choice", "contrast"})
    return instead or (both_tools and bool(chosen.cues & {"choice", "habit", "always"}))


def _opens_with(clause: Clause, cue: str) -> bool:
    return any(hit.cue == cue and hit.start == 0 for hit in clause.hits)


def _restates(one: Clause, other: Clause) -> bool:
    ours, theirs = _subjects(one), _subjects(other)
    named = [{token for token in subjects if token[0] == "`"} for subjects in (ours, theirs)]
    if all(named) and named[0] != named[1]:
        return False
    shared = len(ours & theirs)
    return shared > 0 and shared >= 0.6 * min(len(ours), len(theirs))


def _subjects(clause: Clause) -> set[str]:
    """The clause's words of content. Commands and paths keep their spelling, behind a backtick."""
    is_a = clause.language.matcher.is_a
    content = [token for token in clause.content() if not is_a(token, "light_verb")]
    letters = [token.key for token in content if token.kind == "letter"]
    return {
        "`" + clause.spelling(token).strip("`") if token.kind in ("code", "path") else token.key.removesuffix("s")
        for token in content
        if token.kind != "letter"
    } | set(map(str.__add__, letters, letters[1:]))
