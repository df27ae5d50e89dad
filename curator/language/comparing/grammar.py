"""Cutting a row of roles and terms into clauses, each with its polarity, its place and its occasion."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from curator.language.comparing.terms import Role, Sense, Term
from curator.language.comparing.vocabulary import ACTIONS, families, is_exact

VERBS = (Role.USE, Role.RUN, Role.WRITE, Role.PUT)
OCCASIONS = (Role.BEFORE, Role.AFTER, Role.WHEN, Role.UNLESS, Role.WITHOUT)
# A clause's terms fill slots, each named for the role that opens it. Every preposition of place opens IN.
MAIN, PLACE = Role.USE, Role.IN
ASIDES = (Role.BECAUSE, Role.EXAMPLE)
_PLACES = (Role.IN, Role.FOR, Role.TO, Role.FROM)
_BREAKS = (Role.COMMA, Role.DASH, Role.COLON, Role.AND, Role.OR, Role.BUT, Role.THEN, Role.SO, Role.OPEN, Role.CLOSE)
_NEGATIONS = (Role.NEVER, Role.NOT, Role.NO)
# How far to look for the end of a phrase. It keeps parsing linear.
_LOOKAHEAD = 24


@dataclass(slots=True)
class Clause:
    # The role that joins it to the clause before.
    joint: Role = Role.STOP
    # Terms by slot: MAIN, PLACE, or one of ASIDES and OCCASIONS.
    slots: defaultdict[Role, list[Term]] = field(default_factory=lambda: defaultdict(list))
    roles: set[Role] = field(default_factory=set)
    # Each preposition with the term after it, which tells "copy a to b" from "copy b to a".
    anchors: set[tuple[Role, Term]] = field(default_factory=set)
    # Its terms and roles as they were read, which tells "a must not import b" from its reverse.
    order: list[Sense] = field(default_factory=list)
    negative: bool = False
    # It names the rejected alternative to a neighbour, as in "…, not npm".
    contrast: bool = False
    # It starts with a pronoun or a copula, as in "…, it is generated".
    comments: bool = False
    # How many of the main terms stand before a copula.
    subject_length: int = 0
    # For each slot that was filled before the clause proper began, how many terms it held then.
    fronted: dict[Role, int] = field(default_factory=dict)

    @property
    def main(self) -> list[Term]:
        return self.slots[MAIN]

    @property
    def has_verb(self) -> bool:
        return not self.roles.isdisjoint(VERBS)

    @property
    def started(self) -> bool:
        return bool(self.main) or self.has_verb or Role.IT in self.roles


class _Reader:
    """Reads one sentence from left to right."""

    def __init__(self, senses: list[Sense]) -> None:
        self.senses = senses
        self.at = 0
        self.clauses = [Clause()]
        self.slot: Role = MAIN
        self.preposition: Role | None = None

    @property
    def clause(self) -> Clause:
        return self.clauses[-1]

    def read(self) -> list[Clause]:
        for at, sense in enumerate(self.senses):
            self.at = at
            if isinstance(sense, Term):
                self._term(sense)
            elif sense in _BREAKS:
                self._break(sense)
            elif self.slot in ASIDES:
                continue
            elif sense in _NEGATIONS:
                self._negation(sense)
            else:
                self._role(sense)
            if self.slot not in ASIDES and sense not in _BREAKS:
                self.clause.order.append(Role.NEVER if sense in _NEGATIONS else sense)
        for clause in self.clauses:
            if not clause.main and (clause.has_verb or len(self.clauses) == 1) and Role.IT not in clause.roles:
                _free_object(clause)
        return self.clauses

    def _ahead(self) -> list[Sense]:
        return self.senses[self.at + 1 : self.at + _LOOKAHEAD]

    def _phrase_ahead(self) -> list[Sense]:
        return list(takewhile(lambda sense: sense not in _BREAKS, self._ahead()))

    def _begin(self, joint: Role, contrast: bool = False) -> None:
        self.clauses.append(Clause(joint, negative=contrast, contrast=contrast))
        self.slot, self.preposition = MAIN, None

    def _term(self, term: Term) -> None:
        self.clause.slots[self.slot].append(term)
        if self._in_fronted_phrase():
            self.clause.fronted[self.slot] = len(self.clause.slots[self.slot])
        if self.preposition:
            self.clause.anchors.add((self.preposition, term))
            self.preposition = None

    def _in_fronted_phrase(self) -> bool:
        return self.slot != MAIN and not self.clause.started and not self.clause.contrast

    def _role(self, role: Role) -> None:
        if role == Role.INSTEAD_OF:
            self._begin(role, contrast=True)
        elif role in ASIDES or role in OCCASIONS:
            self.slot, self.preposition = role, role if role == Role.WHEN else None
        elif role in _PLACES:
            self.preposition = role
            if self.slot == MAIN and (self.clause.started or not self.clause.contrast):
                self.slot = PLACE
        elif role == Role.WITH:
            self.slot = MAIN if self.slot == PLACE else self.slot
        else:
            self._verbal(role)

    def _verbal(self, role: Role) -> None:
        if role in VERBS and self.slot == MAIN and self._ends_rejection(role):
            self._begin(Role.COMMA)
        opens_main = role in (*VERBS, Role.MUST, Role.ONLY)
        if opens_main and self._in_fronted_phrase() and self.clause.slots[self.slot]:
            self.slot = MAIN
        ends_place = role in (Role.IS, Role.MUST, Role.ONLY, Role.INSTEAD, Role.MAY, Role.IT)
        if self.slot == MAIN or (self.slot == PLACE and ends_place):
            if role in (Role.IT, Role.IS) and not self.clause.started and not self.clause.negative:
                self.clause.comments = Role.MUST not in self.clause.roles
            if role == Role.IS and role not in self.clause.roles:
                self.clause.subject_length = len(self.clause.main)
            self.clause.roles.add(role)

    def _ends_rejection(self, verb: Role) -> bool:
        """Whether a comma is missing, as in "instead of npm use pnpm" and "don't use npm use pnpm"."""
        clause = self.clause
        is_fronted = clause.contrast and not any(other.started for other in self.clauses[-2:-1])
        is_followed = any(isinstance(sense, Term) for sense in self._phrase_ahead())
        return clause.negative and bool(clause.main) and (is_fronted or verb in clause.roles) and is_followed

    def _negation(self, role: Role) -> None:
        clause = self.clause
        following = self._phrase_ahead()
        if role == Role.NO and not following:
            return
        if self.slot in OCCASIONS and not self._ends_occasion(role, following):
            clause.slots[self.slot].append(Term("not"))
        elif clause.started and not clause.negative and self._contrasts(role, following):
            self._begin(Role.INSTEAD_OF, contrast=True)
        else:
            if self._in_fronted_phrase():
                self.slot = MAIN
            elliptical = not clause.started and role != Role.NO and self._is_noun_phrase(role, following)
            clause.contrast |= elliptical and len(self.clauses) > 1
            clause.negative = True
            clause.roles.add(role)

    def _ends_occasion(self, role: Role, following: list[Sense]) -> bool:
        if self.clause.started:
            return role == Role.NOT and bool(following) and isinstance(following[0], Term) and is_exact(following[0])
        return bool(self.clause.slots[self.slot]) and Role.COMMA not in self._ahead()

    def _contrasts(self, role: Role, following: list[Sense]) -> bool:
        if not following or self.senses[self.at - 1] in (Role.IS, Role.MUST, *VERBS):
            return False
        rest = [sense for sense in following if isinstance(sense, Term)]
        return bool(rest) and (role == Role.NOT or (_is_a_choice(self.senses[self.at - 1]) and _is_a_choice(rest[0])))

    def _is_noun_phrase(self, role: Role, following: list[Sense]) -> bool:
        if not following or any(sense in VERBS for sense in following):
            return False
        return role == Role.NOT or following[0] not in ACTIONS or _is_a_choice(following[0])

    def _break(self, role: Role) -> None:
        if role in (Role.AND, Role.OR) and self.slot != MAIN and self._continues_phrase():
            return
        is_rejected_place = self.clause.contrast and self.clause.slots[PLACE]
        if self._in_fronted_phrase() and role != Role.CLOSE:
            self.slot = MAIN
        elif self.clause.started or is_rejected_place or role in (Role.OPEN, Role.CLOSE):
            self._begin(role)
        elif role != Role.COMMA:
            self.clause.joint = role

    def _continues_phrase(self) -> bool:
        following = self._phrase_ahead()
        if self.slot in ASIDES:
            return not any(sense in (Role.MUST, Role.NEVER) for sense in following[:1])
        if self.slot == PLACE and following[:1] and following[0] in ACTIONS and len(following) > 1:
            return False
        return all(isinstance(sense, Term) for sense in following)


def _is_a_choice(sense: Sense) -> bool:
    return isinstance(sense, Term) and (is_exact(sense) or bool(families(sense)))


def _free_object(clause: Clause) -> None:
    """A comma may be missing after the occasion: "before you commit format the code"."""
    for slot in (Role.BEFORE, Role.AFTER):
        clause.main.extend(clause.slots[slot][1:])
        del clause.slots[slot][1:]


def clauses_by_sentence(senses: list[Sense]) -> Iterator[list[Clause]]:
    for is_stop, sentence in groupby(senses, key=lambda sense: sense is Role.STOP):
        if not is_stop:
            yield _Reader(list(sentence)).read()
