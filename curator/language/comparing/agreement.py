"""Whether two claims say the same."""

from curator.language.comparing.claims import Claim, Terms
from curator.language.comparing.concepts import implied_by, known, trait
from curator.language.comparing.names import is_exact
from curator.language.comparing.rivals import families


def difference(one: Terms, other: Terms, implied: Terms) -> Terms:
    """The terms of `one` that `other` neither has nor implies."""
    extra = one - other - implied
    if any(">" in term for term in extra):
        occasion = [term.partition(">")[2] for term in one & other if ">" in term]
        harmless = implied_by(occasion)
        return frozenset(term for term in extra if term.partition(">")[2] not in harmless)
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
        jobs = [
            {family.name for family in families(tool) if family.job & (terms - (one & other))} for terms in (one, other)
        ]
        if all(jobs) and jobs[0].isdisjoint(jobs[1]):
            return True
    return False


def same_verb(a: Claim, b: Claim) -> bool:
    """Running tests is not writing them. Any other light verb stands for either."""
    runs = [":run" in claim.roles for claim in (a, b)]
    makes = [":write" in claim.roles or ":put" in claim.roles for claim in (a, b)]
    return not any(runs[x] and not makes[x] and makes[y] and not runs[y] for x, y in ((0, 1), (1, 0)))


def same_direction(a: Claim, b: Claim) -> bool:
    """False where the same terms have changed places: "copy a to b" and "copy b to a"."""
    for preposition, term in a.anchors - b.anchors:
        for other_preposition, other in b.anchors - a.anchors:
            swapped = preposition == other_preposition and term in b.subject and other in a.subject
            if swapped and (preposition in (":when", ":from") or _are_alike(term, other)):
                return False
            if term == other and {preposition, other_preposition} == {":to", ":from"}:
                return False
    return True


def _are_alike(term: str, other: str) -> bool:
    specific = all(is_exact(each) or each not in known() for each in (term, other))
    return specific or (term in trait("places") and other in trait("places"))


def entails(known_claim: Claim, claim: Claim) -> bool:
    """Whether `known_claim` says all that `claim` says. To choose a thing is to reject its alternatives."""
    if not same_verb(known_claim, claim) or not same_direction(known_claim, claim):
        return False
    if (":may" in known_claim.roles) != (":may" in claim.roles):
        return False
    if claim.wanted:
        return same_terms(known_claim.wanted, claim.wanted) and _same_alternatives(known_claim, claim)
    if not known_claim.wanted:
        return same_terms(known_claim.banned, claim.banned)
    rejected = claim.banned - known_claim.wanted - known_claim.implied
    in_setting = known_claim.setting - known_claim.implied <= claim.banned
    listed = all(is_exact(term) or families(term) for term in known_claim.banned - known_claim.implied)
    return (
        bool(rejected)
        and in_setting
        and (rejected <= known_claim.banned if listed else rejected == known_claim.banned - known_claim.implied)
    )


def _same_alternatives(a: Claim, b: Claim) -> bool:
    one, other = a.banned - a.implied, b.banned - b.implied
    return one <= other or other <= one or not (any(map(is_exact, one)) and any(map(is_exact, other)))
