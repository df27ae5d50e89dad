"""Whether two claims say the same."""

from curator.language.comparing.claims import Claim
from curator.language.comparing.terms import Role, Term, Terms
from curator.language.comparing.vocabulary import TRAITS, families, implied_by, is_exact, is_known


def difference(one: Terms, other: Terms, implied: Terms) -> Terms:
    """The terms of `one` that `other` neither has nor implies."""
    extra = one - other - implied
    if any(term.occasion for term in extra):
        harmless = implied_by(term.on(None) for term in one & other if term.occasion)
        return frozenset(term for term in extra if not (term.occasion and term.on(None) in harmless))
    return extra


def same_terms(one: Terms, other: Terms) -> bool:
    if one == other:
        return True
    if one.isdisjoint(other):
        return False
    implied = implied_by(one & other)
    return not difference(one, other, implied) and not difference(other, one, implied) and not _jobs_differ(one, other)


def _jobs_differ(one: Terms, other: Terms) -> bool:
    """Whether a tool with two jobs is named for one here and for the other there."""
    for tool in one & other:
        own = (one - other, other - one)
        jobs = [{family.name for family in families(tool) if family.job & terms} for terms in own]
        if all(jobs) and jobs[0].isdisjoint(jobs[1]):
            return True
    return False


def same_verb(a: Claim, b: Claim) -> bool:
    """Running tests is not writing them. Any other light verb stands for either."""
    runs = [Role.RUN in claim.roles for claim in (a, b)]
    makes = [Role.WRITE in claim.roles or Role.PUT in claim.roles for claim in (a, b)]
    return not any(runs[x] and not makes[x] and makes[y] and not runs[y] for x, y in ((0, 1), (1, 0)))


def same_direction(a: Claim, b: Claim) -> bool:
    """False where the same terms have changed places: "copy a to b" and "copy b to a"."""
    for preposition, term in a.anchors - b.anchors:
        for other_preposition, other in b.anchors - a.anchors:
            swapped = preposition == other_preposition and term in b.subject and other in a.subject
            if swapped and (preposition in (Role.WHEN, Role.FROM) or _are_alike(term, other)):
                return False
            if term == other and {preposition, other_preposition} == {Role.TO, Role.FROM}:
                return False
    return True


def _are_alike(term: Term, other: Term) -> bool:
    specific = all(is_exact(each) or not is_known(each) for each in (term, other))
    return specific or (term in TRAITS["places"] and other in TRAITS["places"])


def entails(known_claim: Claim, claim: Claim) -> bool:
    """Whether `known_claim` says all that `claim` says. To choose a thing is to reject its alternatives."""
    if not same_verb(known_claim, claim) or not same_direction(known_claim, claim):
        return False
    if (Role.MAY in known_claim.roles) != (Role.MAY in claim.roles):
        return False
    if claim.wanted:
        return same_terms(known_claim.wanted, claim.wanted) and _same_alternatives(known_claim, claim)
    if not known_claim.wanted:
        return same_terms(known_claim.banned, claim.banned)
    rejected = claim.banned - known_claim.wanted - known_claim.implied
    in_setting = known_claim.setting - known_claim.implied <= claim.banned
    listed = all(is_exact(term) or families(term) for term in known_claim.banned - known_claim.implied)
    is_rejected = rejected <= known_claim.banned if listed else rejected == known_claim.banned - known_claim.implied
    return bool(rejected) and in_setting and is_rejected


def _same_alternatives(a: Claim, b: Claim) -> bool:
    one, other = a.banned - a.implied, b.banned - b.implied
    return one <= other or other <= one or not (any(map(is_exact, one)) and any(map(is_exact, other)))
