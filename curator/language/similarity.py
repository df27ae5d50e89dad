"""How alike texts are by the terms that they share."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from itertools import pairwise
from typing import TypeVar

Holder = TypeVar("Holder")


def overlap(one: Set[str], other: Set[str]) -> float:
    """Dice's coefficient, from 0 to 1."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def rank(
    postings: Mapping[str, Collection[Holder]], limit: int, sizes: Mapping[Holder, int] | None = None
) -> list[Holder]:
    """Given the holders of each of a text's terms: those that share the most, and the rarest, best first.

    `sizes` says how many terms each holder has in all. With it, a long text does not win by its length alone.
    """
    scores: defaultdict[Holder, float] = defaultdict(float)
    for _, holders in sorted(postings.items()):
        for holder in holders:
            scores[holder] += 1 / len(holders)
    if sizes:
        for holder in scores:
            scores[holder] /= sizes[holder] ** 0.5
    return heapq.nlargest(limit, scores, key=scores.__getitem__)


def letter_pairs(letters: Sequence[str]) -> list[str]:
    """What stands in for words in a script without spaces."""
    return [first + second for first, second in pairwise(letters)] or list(letters)
