"""Whether two claims say the same, or cannot both be followed."""

from curator.language.comparing import vocabulary
from curator.language.comparing.claims import Claim
from curator.language.comparing.terms import Role, Term, Terms
from curator.language.comparing.vocabulary import ACTIONS, TRAITS, families, implied_by, is_exact, is_known, program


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
    return not _swap_sides(a, b)


def _swap_sides(a: Claim, b: Claim) -> bool:
    """Whether two terms stand on opposite sides of one word here and there, as round the verb of "a imports b"."""
    shared = [sense for sense in a.order if sense in b.order]
    theirs = [sense for sense in b.order if sense in shared]
    for at, pivot in enumerate(shared if shared != theirs else ()):
        before = set(theirs[: theirs.index(pivot)])
        went_after = any(isinstance(each, Term) and each not in before for each in shared[:at])
        if went_after and any(isinstance(each, Term) and each in before for each in shared[at + 1 :]):
            return True
    return False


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


# A heading or an item of an inventory has none of these, and demands nothing.
_DIRECTING = frozenset({Role.MUST, Role.ONLY, Role.USE, Role.RUN, Role.WRITE, Role.PUT, Role.IS})


def contradicts(a: Claim, b: Claim) -> bool:
    """Only a plain negation or a known rival. Two numbers, or two places, may well both hold."""
    if not (_directs(a) and _directs(b) and same_verb(a, b)):
        return False
    if _forbids(a, b) or _forbids(b, a):
        return True
    if not (a.wanted and b.wanted) or Role.MAY in a.roles | b.roles:
        return False
    return _picks_a_rival(a, b)


def _directs(claim: Claim) -> bool:
    return not _DIRECTING.isdisjoint(claim.roles) or (len(claim.subject) > 1 and not ACTIONS.isdisjoint(claim.subject))


def _forbids(a: Claim, b: Claim) -> bool:
    """Whether `a` bans what `b` wants, in the same setting."""
    if not (a.banned and b.wanted):
        return False
    if not a.wanted:
        return Role.ONLY not in a.roles and same_terms(a.banned, b.wanted) and same_direction(a, b)
    implied = a.implied | b.implied
    rejected = frozenset(term for term in b.wanted if term in a.banned or _is_call_of(term, a))
    if not rejected or difference(b.wanted - rejected, a.wanted, implied):
        return False
    if any(not (term.is_name or families(term)) for term in a.banned - rejected - implied):
        return False
    chosen = difference(a.wanted, b.wanted, implied)
    # What is left of a's demand must be the choice alone. A setting beside it makes `a` an exception to `b`.
    return bool(chosen) and (chosen.isdisjoint(a.setting) or (chosen <= a.setting and rejected <= b.setting))


def _is_call_of(term: Term, claim: Claim) -> bool:
    """Whether `term` is a banned tool at its plain job, as `npm install` is."""
    tool, arguments = program(term)
    return tool in claim.banned and any(Term(arguments) in family.job for family in families(tool))


def _picks_a_rival(a: Claim, b: Claim) -> bool:
    """Whether the two differ in one term only, and those two terms exclude each other."""
    implied = a.implied | b.implied
    ours, theirs = difference(a.wanted, b.wanted, implied), difference(b.wanted, a.wanted, implied)
    if _families_of(ours) & _families_of(theirs):
        # "4 spaces" against "tabs": the number belongs to the choice.
        ours, theirs = (frozenset(term for term in terms if not term.is_number) for terms in (ours, theirs))
    shared = a.wanted & b.wanted
    if len(ours) != 1 or len(theirs) != 1 or not TRAITS["additive"].isdisjoint(shared):
        return False
    (one,), (other,) = ours, theirs
    return _compete(one, other, a, b)


def _families_of(terms: Terms) -> set[vocabulary.Family]:
    return {family for term in terms for family in families(term)}


def _compete(one: Term, other: Term, a: Claim, b: Claim) -> bool:
    (tool, arguments), (other_tool, other_arguments) = program(one), program(other)
    jobs = _jobs(tool, a)
    if tool == other_tool or not jobs or jobs != _jobs(other_tool, b):
        return False
    tasks = {Term(each) for each in (arguments, other_arguments) if each}
    if arguments != other_arguments and not all(tasks <= family.job for family in jobs):
        return False
    if any(family.name == "human-language" for family in jobs):
        return bool(a.wanted & b.wanted)
    # Rivals that say where a rule holds are two scopes, not two choices.
    return one not in a.setting and other not in b.setting


def _jobs(tool: Term, claim: Claim) -> set[vocabulary.Family]:
    """The families in which `tool` competes here."""
    possible = {family for family in families(tool) if not family.beside or family.beside & claim.wanted}
    named = {family for family in possible if family.job & claim.wanted or family.members & claim.banned}
    return named or possible
