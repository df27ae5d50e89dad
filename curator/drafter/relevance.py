"""Choosing what fits in a request, by the words that it shares with the conversations."""

import re
from collections import defaultdict
from collections.abc import Sequence

from curator.language.similarity import rank

# Long enough to mean something, or a pair of letters in a script without spaces.
_WORD = re.compile(r"[a-z\u00c0-\u1fff]{4,}|[\u3040-\ud7ff]{2}")


def words_in(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def most_relevant(texts: Sequence[str], wanted: set[str], room: int) -> list[int]:
    """The positions of the texts that fit in `room` characters, a line each, in their own order."""
    if sum(len(text) + 1 for text in texts) <= room:
        return list(range(len(texts)))
    postings: defaultdict[str, list[int]] = defaultdict(list)
    for position, text in enumerate(texts):
        for word in words_in(text) & wanted:
            postings[word].append(position)
    chosen = []
    for position in rank(postings, len(texts), {n: len(text) for n, text in enumerate(texts)}):
        if len(texts[position]) < room:
            chosen.append(position)
            room -= len(texts[position]) + 1
    return sorted(chosen)
