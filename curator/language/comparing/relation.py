"""How two rules stand to each other, and finding related ones without comparing every pair."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum

from curator.language.comparing.parsed_rule import ParsedRule, parse_rule, terms
from curator.language.comparing.terms import Kind, Term
from curator.language.similarity import overlap, rank

_SIMILAR_FROM = 0.4


class Relation(Enum):
    SAME = "same"
    CONTRADICTS = "contradicts"
    SIMILAR = "similar"
    UNRELATED = "unrelated"


def relate(a: str, b: str) -> Relation:
    one, other = parse_rule(a), parse_rule(b)
    if _may_say(one, other) or _may_say(other, one):
        from curator.language.comparing.pairs import are_opposed, readings, says_all  # slow to load

        for x, y in readings(one, other):
            if says_all(x, y) and says_all(y, x):
                return Relation.SAME
            if are_opposed(x, y):
                return Relation.CONTRADICTS
    return Relation.SIMILAR if overlap(one.terms, other.terms) >= _SIMILAR_FROM else Relation.UNRELATED


def covers(existing: str, new: str) -> bool:
    """Whether `existing` already says all that `new` says. It may say more."""
    one, other = parse_rule(existing), parse_rule(new)
    if not _may_say(one, other):
        return False
    from curator.language.comparing.pairs import readings, says_all  # slow to load

    return any(says_all(x, y) for x, y in readings(one, other))


def is_same_wording(a: str, b: str) -> bool:
    """Apart from case, spacing and final punctuation. Unlike the other comparisons, this is no guess."""
    return parse_rule(a).wording == parse_rule(b).wording


def similarity(a: str, b: str) -> float:
    """From 0 to 1. Opposite rules score high, so it serves only to suggest a merge."""
    return 1.0 if relate(a, b) is Relation.SAME else min(0.95, overlap(parse_rule(a).terms, parse_rule(b).terms))


def kinship(a: str, b: str) -> float:
    """How much of their subject two rules share, from 0 to 1; 0 if that may be chance."""
    ours, theirs = terms(a), terms(b)
    # One word in common is chance, unless a rule only gives that thing a value: "Use Node 20".
    rests = [rest for rest in (ours - theirs, theirs - ours) if rest]
    are_built_alike = not rests or any(all(key[0] in (Kind.NUMBER, Kind.NAME) for key in rest) for rest in rests)
    share = overlap(ours, theirs)
    return share if share >= _SIMILAR_FROM and (are_built_alike or len(_without_echoes(ours & theirs)) > 1) else 0.0


def _without_echoes(keys: frozenset[str]) -> frozenset[str]:
    """An everyday word brings its family along, as "name" does that of exports. Only a tool's family says more."""
    from curator.language.comparing.vocabulary import families, is_exact  # slow to load

    everyday = [term for term in map(Term, keys) if not is_exact(term)]
    return keys - {Term(family.name, Kind.FAMILY).key for term in everyday for family in families(term)}


def _may_say(known: ParsedRule, new: ParsedRule) -> bool:
    """A quick test that most pairs fail."""
    return new.own_words <= known.terms and not known.terms.isdisjoint(new.terms)


_NEARLY_THE_SAME = 0.82
_COMPARED = 5


# A term that more rules than this share says little, and only its first holders are read.
_POSTINGS = 300


class RuleIndex:
    """An inverted index over rules' terms."""

    def __init__(self, texts: Sequence[str] = ()) -> None:
        self._postings: defaultdict[str, list[int]] = defaultdict(list)
        self._sizes: dict[int, int] = {}
        for position, text in enumerate(texts):
            self.add(position, text)

    def add(self, position: int, text: str) -> None:
        self._sizes[position] = len(terms(text))
        for term in terms(text):
            self._postings[term].append(position)

    def related(self, text: str, limit: int = 20) -> list[int]:
        """Positions of the rules that share most of their rare terms with `text`, best first."""
        return rank({term: self._postings.get(term, [])[:_POSTINGS] for term in terms(text)}, limit, self._sizes)


def near_duplicates(texts: Sequence[str]) -> list[int]:
    """For texts given best first, the position of the text that stands for each: an earlier one, or itself."""
    index, leaders = RuleIndex(), []
    for position, text in enumerate(texts):
        alike = [other for other in index.related(text, _COMPARED) if _are_alike(text, texts[other])]
        leaders.append(min(alike, default=position))
        if not alike:
            index.add(position, text)
    return leaders


def _are_alike(one: str, other: str) -> bool:
    return overlap(terms(one), terms(other)) >= _NEARLY_THE_SAME and relate(one, other) is not Relation.CONTRADICTS
