"""Finding related rules and near-duplicates without comparing every pair."""

import heapq
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from curator.language.comparing.gist import terms
from curator.language.comparing.lexicon import lexicon
from curator.language.comparing.tokens import UNSPACED

_TOKEN = re.compile(rf"([{UNSPACED}]+)|[^\W{UNSPACED}]+")
_FUNCTION_WORDS = frozenset({":filler", ":in", ":for", ":to", ":with", ":and", ":is", ":it"})


class RuleIndex:
    """An inverted index over rules' terms."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._terms = [terms(text) for text in texts]
        self._postings: defaultdict[str, list[int]] = defaultdict(list)
        for position, found in enumerate(self._terms):
            for term in found:
                self._postings[term].append(position)
        self._weights = {term: math.log(1 + len(texts) / len(held)) for term, held in self._postings.items()}
        self._scales = [
            sum(self._weights[term] for term in sorted(found)) ** -0.5 if found else 0.0 for found in self._terms
        ]

    def related(self, text: str, limit: int = 20) -> list[int]:
        """Positions of the rules that share most of their rare terms with `text`, best first."""
        scores: defaultdict[int, float] = defaultdict(float)
        for term in sorted(terms(text) & self._weights.keys()):
            weight = self._weights[term]
            for position in self._postings[term]:
                scores[position] += weight
        scales = self._scales
        best = heapq.nsmallest(limit, [(-score * scales[position], position) for position, score in scores.items()])
        return [position for _, position in best]


def near_duplicates(texts: Sequence[str], threshold: float = 0.7) -> list[int]:
    """For texts given best first, the position of the text that stands for each: the first that is alike, or itself."""
    bags = [_content(text) for text in texts]
    frequency = Counter(token for bag in bags for token in bag)
    leaders: defaultdict[str, list[int]] = defaultdict(list)
    standing = []
    for position, bag in enumerate(bags):
        # Two bags that are alike enough share one of their rarest few tokens.
        rarest = sorted(bag, key=lambda token: (frequency[token], token))
        prefix = rarest[: len(bag) - math.ceil(threshold * len(bag) - 1e-9) + 1]
        candidates = sorted({leader for token in prefix for leader in leaders[token]})
        leader = next((other for other in candidates if _jaccard(bag, bags[other]) >= threshold), position)
        if leader == position:
            for token in prefix:
                leaders[token].append(position)
        standing.append(leader)
    return standing


def _jaccard(a: frozenset[str], b: frozenset[str]) -> float:
    shared = len(a & b)
    return shared / (len(a) + len(b) - shared)


def _content(text: str) -> frozenset[str]:
    """Stems other than English fillers, and pairs of characters in scripts without spaces."""
    english = lexicon("en")
    tokens: set[str] = set()
    for match in _TOKEN.finditer(unicodedata.normalize("NFKC", text).casefold()):
        if run := match[1]:
            tokens.update(run[at : at + 2] for at in range(max(1, len(run) - 1)))
        elif english.exact.get(match[0], ("",))[0] not in _FUNCTION_WORDS:
            tokens.add(english.stem(match[0]))
    return frozenset(tokens)
