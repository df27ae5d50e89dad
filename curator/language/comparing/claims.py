"""What a rule's clauses ask for and forbid, without their reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from curator.language.comparing.grammar import ASIDES, MAIN, OCCASIONS, PLACE, VERBS, Clause, clauses_by_sentence
from curator.language.comparing.terms import Role, Sense, Term, Terms
from curator.language.comparing.vocabulary import ACTIONS, TRAITS, are_rivals, implied_by, is_exact, program

# "When testing" says no more than "in tests", but "before testing" does.
_MARKED = (Role.BEFORE, Role.AFTER, Role.UNLESS, Role.WITHOUT)
_LISTING = (Role.AND, Role.OR, Role.COMMA)


@dataclass(frozen=True, slots=True)
class Claim:
    """A demand (`wanted`), a prohibition (`banned`), or a choice of one thing over another (both)."""

    wanted: Terms
    banned: Terms
    # Those of the terms above that say where or when it holds.
    setting: Terms
    implied: Terms
    roles: frozenset[Role]
    anchors: frozenset[tuple[Role, Term]]
    order: tuple[Sense, ...] = field(default=(), compare=False)

    @property
    def subject(self) -> Terms:
        return self.wanted or self.banned


def claims_in(senses: list[Sense]) -> tuple[tuple[Claim, ...], Terms]:
    """The claims, and the terms of the reasons and examples that were set aside."""
    clauses = [clause for sentence in clauses_by_sentence(senses) for clause in _joined(sentence)]
    aside = {term for clause in clauses for slot in ASIDES for term in clause.slots.pop(slot, [])}
    clauses = [clause for clause in clauses if clause.main or _terms(clause) or Role.IT in clause.roles]
    _resolve_pronouns(clauses)
    kept = []
    for at, clause in enumerate(clauses):
        if _is_reason(clauses, at):
            aside |= _terms(clause)
        elif clause.main or _terms(clause):
            kept.append(clause)
    _share(kept)
    return tuple(dict.fromkeys(_paired(kept))), frozenset(aside)


def _joined(sentence: list[Clause]) -> list[Clause]:
    """Joins a label ("Tests: …") or a loose phrase ("…, in CI") to the clause that it belongs to."""
    joined: list[Clause] = []
    for clause in sentence:
        last = joined[-1] if joined else None
        if last and clause.joint == Role.COLON and not last.roles and not last.negative and not clause.comments:
            clause.slots[PLACE] += last.main + last.slots.pop(PLACE, [])
            _absorb(clause, last, OCCASIONS)
            clause.joint, clause.contrast, joined[-1] = last.joint, False, clause
        elif last and not clause.started and not clause.negative:
            _absorb(last, clause, list(clause.slots))
            last.roles |= clause.roles
        elif last and clause.joint == Role.THEN:
            last.slots[Role.BEFORE] += clause.main + clause.slots[PLACE]
        else:
            joined.append(clause)
    return joined


def _absorb(clause: Clause, other: Clause, slots: Sequence[Role]) -> None:
    for slot in slots:
        clause.slots[slot] += other.slots[slot]
    clause.anchors |= other.anchors


def _terms(clause: Clause) -> Terms:
    return frozenset(clause.main) | _setting(clause)


def _setting(clause: Clause) -> Terms:
    terms = clause.slots[PLACE] + clause.slots[Role.WHEN]
    for slot in _MARKED:
        for term in clause.slots.get(slot, ()):
            terms.append(term.on(slot))
    return frozenset(terms)


def _describes(clause: Clause) -> bool:
    return Role.IS in clause.roles and Role.MUST not in clause.roles


def _resolve_pronouns(clauses: list[Clause]) -> None:
    """Gives "leave it alone" the subject of "gen/ is generated"."""
    for earlier, clause in pairwise(clauses):
        if Role.IT in clause.roles and not clause.comments and earlier.main:
            if _describes(earlier):
                clause.main.extend(earlier.main[: earlier.subject_length])
                earlier.comments = True
            elif all(term in ACTIONS for term in clause.main):
                clause.main.extend(term for term in earlier.main if term not in ACTIONS or len(earlier.main) == 1)


def _is_reason(clauses: list[Clause], at: int) -> bool:
    clause = clauses[at]
    if all(other.comments or _describes(other) or other.contrast for other in clauses):
        return at > 0 and clause.comments and not clause.contrast
    if clause.comments:
        return Role.MUST not in clause.roles
    in_company = clause.joint not in (Role.STOP, Role.AND, Role.BUT) or (
        at + 1 < len(clauses) and clauses[at + 1].joint not in (Role.STOP, Role.AND, Role.BUT)
    )
    return _describes(clause) and in_company


def _share(clauses: list[Clause]) -> None:
    """Gives each item of a list the verb, the polarity and the setting that the sentence states once."""
    start = 0
    for end in range(1, len(clauses) + 1):
        if end == len(clauses) or not _is_item(clauses, end):
            if end - start > 1:
                _share_verb(clauses[start:end])
                _share_setting(clauses[start:end])
            start = end


def _is_item(clauses: list[Clause], at: int) -> bool:
    clause, earlier = clauses[at], clauses[at - 1]
    if clause.joint not in _LISTING or (clause.negative and not earlier.negative):
        return False
    if clause.joint != Role.COMMA:
        return not (earlier.negative and clause.joint == Role.AND and (clause.has_verb or Role.MUST in clause.roles))
    listed = any(later.joint in (Role.AND, Role.OR) for later in clauses[at + 1 : at + 6])
    return not clause.roles and (listed or (not earlier.contrast and all(map(is_exact, clause.main))))


def _share_verb(items: list[Clause]) -> None:
    first = items[0]
    verb = [term for term in first.main[:1] if term in ACTIONS]
    for earlier, item in pairwise(items):
        item.negative |= earlier.negative
        item.contrast |= earlier.contrast
        if not item.has_verb:
            if ACTIONS.isdisjoint(item.main) and len(first.main) > 1 and not first.has_verb:
                item.main.extend(verb)
            item.roles |= earlier.roles


def _share_setting(items: list[Clause]) -> None:
    for slot in (PLACE, *OCCASIONS):
        holders = [item for item in items if item.slots[slot]]
        if len(holders) == 1 and (holders[0] is items[-1] or slot in holders[0].fronted):
            for item in items:
                item.slots[slot] = list(holders[0].slots[slot])


def _paired(clauses: list[Clause]) -> Iterator[Claim]:
    """One claim for each clause, except that a rejected alternative joins the choice made in its place."""
    alternatives: dict[int, list[Clause]] = {}
    alone = []
    for at, clause in enumerate(clauses):
        chosen = _chosen_over(clauses, at) if clause.negative else None
        if chosen is None:
            alone.append(at)
        else:
            alternatives.setdefault(chosen, []).append(clause)
    scope: Terms = frozenset()
    for at in alone:
        clause = clauses[at]
        if PLACE in clause.fronted:
            scope = frozenset(clause.slots[PLACE][: clause.fronted[PLACE]])
        yield _claim(clause, alternatives.get(at, []), scope)


def _chosen_over(clauses: list[Clause], at: int) -> int | None:
    rejected = clauses[at]
    nearby = [near for near in (at - 1, at - 2, at - 3, at + 1, at + 2) if 0 <= near < len(clauses)]
    positive = [near for near in nearby if not clauses[near].negative]
    for near in positive:
        if any(are_rivals(program(a)[0], program(b)[0]) for a in rejected.main for b in clauses[near].main):
            return near
    for near in positive:
        if rejected.contrast or _is_replacement(clauses[near], rejected, clauses[max(near, at)].joint):
            return near
    return None


def _is_replacement(chosen: Clause, rejected: Clause, joint: Role) -> bool:
    if Role.INSTEAD in chosen.roles:
        return True
    verbs = chosen.roles.intersection(VERBS)
    alike = bool(verbs) and verbs == rejected.roles.intersection(VERBS)
    return alike and joint in (Role.COMMA, Role.DASH, Role.COLON, Role.BUT)


def _claim(clause: Clause, alternatives: list[Clause], scope: Terms) -> Claim:
    setting = _setting(clause) | scope
    banned: Terms = frozenset()
    for rejected in alternatives:
        # A setting after the alternative holds for the whole choice, unless the choice has one of its own.
        if rejected.main and not _setting(clause):
            setting |= _setting(rejected)
        banned |= _terms(rejected)
    terms = frozenset(clause.main) | setting
    roles, anchors = set(clause.roles), set(clause.anchors)
    if alternatives or clause.negative:
        roles.add(Role.MUST)
    # The order of two names tells "replace `a` with `b`" from its reverse.
    names = [term for term in clause.main if is_exact(term) and not term.is_number]
    if len(names) > 1:
        anchors.add((MAIN, names[0]))
    implied, order = implied_by(terms | banned), tuple(dict.fromkeys(clause.order))
    claim = Claim(terms, banned - terms, setting, implied, frozenset(roles), frozenset(anchors), order)
    return _prohibition(claim, clause) if clause.negative else claim


def _prohibition(claim: Claim, clause: Clause) -> Claim:
    """Two negatives make a demand: "never skip X" is "do X", and "never push without X" is "X before pushing"."""
    needed = [term for slot in (Role.WITHOUT, Role.UNLESS, Role.BEFORE) for term in clause.slots[slot]]
    if needed and (clause.slots[Role.WITHOUT] or not TRAITS["gates"].isdisjoint(needed)):
        occasion = frozenset(term.on(Role.BEFORE) for term in [*clause.main, *clause.slots[PLACE]])
        wanted, roles = occasion | frozenset(needed), frozenset({Role.MUST})
        return Claim(wanted, claim.banned, occasion, implied_by(needed), roles, anchors=frozenset())
    if Term("skip") in clause.main:
        return replace(claim, wanted=claim.wanted - {Term("skip")})
    return replace(claim, wanted=frozenset(), banned=claim.wanted)
