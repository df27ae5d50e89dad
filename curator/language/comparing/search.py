"""Finding related rules and near-duplicates without comparing every pair."""

from collections import defaultdict
from collections.abc import Sequence

from curator.language.comparing.parsed_rule import terms
from curator.language.comparing.relation import Relation, relate
from curator.language.similarity import overlap, rank

_NEARLY_THE_SAME = 0.82
_COMPARED = 5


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
        return rank({term: self._postings.get(term, []) for term in terms(text)}, limit, self._sizes)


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
