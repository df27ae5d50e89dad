"""Cutting a row of tokens into clauses, each with its polarity, its place and its occasion."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from curator.language.comparing.concepts import actions
from curator.language.comparing.names import is_exact
from curator.language.comparing.rivals import families

VERBS = (":use", ":run", ":write", ":put")
OCCASIONS = ("before", "after", "when", "unless", "without")
_PLACES = (":in", ":for", ":to", ":from")
_BREAKS = (":comma", ":dash", ":colon", ":and", ":or", ":but", ":then", ":so", ":open", ":close")
_NEGATIONS = (":never", ":not", ":no")
# How far to look for the end of a phrase. It keeps parsing linear.
_LOOKAHEAD = 24


@dataclass(slots=True)
class Clause:
    # The role that joins it to the clause before.
    joint: str = ":stop"
    # Terms by slot: "main", "place", "reason", "example", or one of OCCASIONS.
    slots: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    roles: set[str] = field(default_factory=set)
    # Each preposition with the term after it, which tells "copy a to b" from "copy b to a".
    anchors: set[tuple[str, str]] = field(default_factory=set)
    negative: bool = False
    # It names the rejected alternative to a neighbour, as in "…, not npm".
    contrast: bool = False
    # It starts with a pronoun or a copula, as in "…, it is generated".
    comments: bool = False
    # How many of the main terms stand before a copula.
    subject_length: int = 0
    # For each slot that was filled before the clause proper began, how many terms it held then.
    fronted: dict[str, int] = field(default_factory=dict)

    @property
    def main(self) -> list[str]:
        return self.slots["main"]

    @property
    def has_verb(self) -> bool:
        return not self.roles.isdisjoint(VERBS)

    @property
    def started(self) -> bool:
        return bool(self.main) or self.has_verb or ":it" in self.roles


class _Reader:
    """Reads one sentence from left to right."""

    def __init__(self, senses: list[str]) -> None:
        self.senses = senses
        self.at = 0
        self.clauses = [Clause()]
        self.slot = "main"
        self.preposition = ""

    @property
    def clause(self) -> Clause:
        return self.clauses[-1]

    def read(self) -> list[Clause]:
        for at, sense in enumerate(self.senses):
            self.at = at
            if sense[0] != ":":
                self._term(sense)
            elif sense in _BREAKS:
                self._break(sense)
            elif self.slot in ("reason", "example"):
                continue
            elif sense.endswith("<"):
                self._postposition(sense[1:-1])
            elif sense in _NEGATIONS:
                self._negation(sense)
            else:
                self._role(sense)
        for clause in self.clauses:
            if not clause.main and (clause.has_verb or len(self.clauses) == 1) and ":it" not in clause.roles:
                _free_object(clause)
        return self.clauses

    def _ahead(self) -> list[str]:
        return self.senses[self.at + 1 : self.at + _LOOKAHEAD]

    def _phrase_ahead(self) -> list[str]:
        return list(takewhile(lambda sense: sense not in _BREAKS, self._ahead()))

    def _begin(self, joint: str, contrast: bool = False) -> None:
        self.clauses.append(Clause(joint, negative=contrast, contrast=contrast))
        self.slot, self.preposition = "main", ""

    def _term(self, term: str) -> None:
        self.clause.slots[self.slot].append(term)
        if self._in_fronted_phrase():
            self.clause.fronted[self.slot] = len(self.clause.slots[self.slot])
        if self.preposition:
            self.clause.anchors.add((self.preposition, term))
            self.preposition = ""

    def _in_fronted_phrase(self) -> bool:
        return self.slot != "main" and not self.clause.started and not self.clause.contrast

    def _role(self, role: str) -> None:
        name = role[1:]
        if role == ":instead_of":
            self._begin(role, contrast=True)
        elif role in (":because", ":example"):
            self.slot = "reason" if role == ":because" else "example"
        elif name in OCCASIONS:
            self.slot, self.preposition = name, role if name == "when" else ""
        elif role in _PLACES:
            self.preposition = role
            if self.slot == "main" and (self.clause.started or not self.clause.contrast):
                self.slot = "place"
        elif role == ":with":
            self.slot = "main" if self.slot == "place" else self.slot
        else:
            self._verbal(role)

    def _verbal(self, role: str) -> None:
        if role in VERBS and self.slot == "main" and self._ends_rejection(role):
            self._begin(":comma")
        opens_main = role in (*VERBS, ":must", ":only")
        if opens_main and self._in_fronted_phrase() and self.clause.slots[self.slot]:
            self.slot = "main"
        if self.slot == "main" or (
            self.slot == "place" and role in (":is", ":must", ":only", ":instead", ":may", ":it")
        ):
            if role in (":it", ":is") and not self.clause.started and not self.clause.negative:
                self.clause.comments = ":must" not in self.clause.roles
            if role == ":is" and role not in self.clause.roles:
                self.clause.subject_length = len(self.clause.main)
            self.clause.roles.add(role)

    def _ends_rejection(self, verb: str) -> bool:
        """Whether a comma is missing, as in "instead of npm use pnpm" and "don't use npm use pnpm"."""
        clause = self.clause
        is_fronted = clause.contrast and not any(other.started for other in self.clauses[-2:-1])
        is_followed = any(sense[0] != ":" for sense in self._phrase_ahead())
        return clause.negative and bool(clause.main) and (is_fronted or verb in clause.roles) and is_followed

    def _negation(self, role: str) -> None:
        clause = self.clause
        following = self._phrase_ahead()
        if role == ":no" and not following:
            return
        if self.slot in OCCASIONS and not self._ends_occasion(role, following):
            clause.slots[self.slot].append("not")
        elif clause.started and not clause.negative and self._contrasts(role, following):
            self._begin(":instead_of", contrast=True)
        else:
            if self._in_fronted_phrase():
                self.slot = "main"
            elliptical = not clause.started and role != ":no" and self._is_noun_phrase(role, following)
            clause.contrast |= elliptical and len(self.clauses) > 1
            clause.negative = True
            clause.roles.add(role)

    def _ends_occasion(self, role: str, following: list[str]) -> bool:
        if self.clause.started:
            return role == ":not" and bool(following) and is_exact(following[0])
        return bool(self.clause.slots[self.slot]) and ":comma" not in self._ahead()

    def _contrasts(self, role: str, following: list[str]) -> bool:
        if not following or self.senses[self.at - 1] in (":is", ":must", *VERBS):
            return False
        previous = self.senses[self.at - 1]
        rest = [sense for sense in following if sense[0] != ":"]
        chosen = is_exact(previous) or bool(families(previous))
        return bool(rest) and (role == ":not" or (chosen and (is_exact(rest[0]) or bool(families(rest[0])))))

    def _is_noun_phrase(self, role: str, following: list[str]) -> bool:
        if not following or any(sense in VERBS for sense in following):
            return False
        return role == ":not" or following[0] not in actions() or bool(families(following[0]))

    def _postposition(self, name: str) -> None:
        """In Japanese, Korean and Chinese a marker governs what stands before it."""
        clause = self.clause
        if name == "instead_of":
            clause.negative = clause.contrast = True
            self._begin(":comma")
            return
        if f":{name}" in _PLACES and name != "in":
            clause.anchors.update((f":{name}", term) for term in clause.slots[self.slot][-1:])
            return
        slot = {"in": "place", "because": "reason"}.get(name, name)
        source = self.slot if clause.slots[self.slot] else "main"
        moved, clause.slots[source] = clause.slots[source], []
        clause.slots[slot] += [*moved, "not"] if clause.negative and name == "when" else moved
        if source == "main" and name != "in" and not (clause.negative and name in ("before", "after")):
            clause.roles.clear()
            clause.negative = False
        self.slot = "main"

    def _break(self, role: str) -> None:
        if role in (":and", ":or") and self.slot != "main" and self._continues_phrase():
            return
        if self._in_fronted_phrase() and role != ":close":
            self.slot = "main"
        elif (
            self.clause.started or (self.clause.contrast and self.clause.slots["place"]) or role in (":open", ":close")
        ):
            self._begin(role)
        elif role != ":comma":
            self.clause.joint = role

    def _continues_phrase(self) -> bool:
        following = self._phrase_ahead()
        if self.slot in ("reason", "example"):
            return not any(sense in (":must", ":never") for sense in following[:1])
        if self.slot == "place" and following[:1] and following[0] in actions() and len(following) > 1:
            return False
        return all(sense[0] != ":" for sense in following)


def _free_object(clause: Clause) -> None:
    """German and Russian may put the object after the occasion, with nothing between: "vor dem Commit Tests"."""
    for slot in ("before", "after"):
        clause.main.extend(clause.slots[slot][1:])
        del clause.slots[slot][1:]


def sentences(senses: list[str]) -> Iterator[list[Clause]]:
    start = 0
    for at, sense in enumerate([*senses, ":stop"]):
        if sense == ":stop":
            if at > start:
                yield _Reader(senses[start:at]).read()
            start = at + 1
