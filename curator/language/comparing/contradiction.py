"""Whether two claims cannot both be followed."""

from curator.language.comparing.agreement import difference, same_direction, same_terms, same_verb
from curator.language.comparing.claims import Claim
from curator.language.comparing.terms import Role, Term, Terms
from curator.language.comparing.vocabulary import ACTIONS, TRAITS, Family, families, program

# A heading or an item of an inventory has none of these, and demands nothing.
_DIRECTING = frozenset({Role.MUST, Role.ONLY, Role.USE, Role.RUN, Role.WRITE, Role.PUT, Role.IS})


def contradicts(a: Claim, b: Claim) -> bool:
    if not (_directs(a) and _directs(b) and same_verb(a, b)):
        return False
    if _forbids(a, b) or _forbids(b, a):
        return True
    if not (a.wanted and b.wanted) or Role.MAY in a.roles | b.roles:
        return False
    return _reverses_order(a, b) or _picks_another(a, b)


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


def _reverses_order(a: Claim, b: Claim) -> bool:
    def steps(claim: Claim, occasion: Role) -> tuple[Terms, Terms]:
        marked = frozenset(term for term in claim.wanted if term.occasion is occasion)
        return claim.wanted - marked, frozenset(term.on(None) for term in marked)

    pairs = [(steps(a, occasion), steps(b, occasion)) for occasion in (Role.BEFORE, Role.AFTER)]
    return any(all(ours) and ours == theirs[::-1] for ours, theirs in pairs)


def _picks_another(a: Claim, b: Claim) -> bool:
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
    if one.is_number and other.is_number:
        return bool(shared)
    return _are_values(one, other, a, b) or _compete(one, other, a, b)


def _families_of(terms: Terms) -> set[Family]:
    return {family for term in terms for family in families(term)}


def _are_values(one: Term, other: Term, a: Claim, b: Claim) -> bool:
    if not (one.is_name and other.is_name):
        return False
    key, equals, _ = one.text.partition("=")
    if equals and " " not in one.text + other.text:
        return key == other.text.partition("=")[0]
    homes = all(Role.PUT in claim.roles and (Role.IN, term) in claim.anchors for claim, term in ((a, one), (b, other)))
    return homes and bool((a.wanted & b.wanted) - a.setting)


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


def _jobs(tool: Term, claim: Claim) -> set[Family]:
    """The families in which `tool` competes here."""
    possible = {family for family in families(tool) if not family.beside or family.beside & claim.wanted}
    named = {family for family in possible if family.job & claim.wanted or family.members & claim.banned}
    return named or possible
