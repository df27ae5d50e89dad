"""What is known of the concepts themselves. The English table defines them."""

from collections.abc import Iterable
from functools import cache, lru_cache

from curator.language.comparing.lexicon import lexicon, table
from curator.language.comparing.names import is_name, program, words_in
from curator.language.comparing.rivals import families


@cache
def actions() -> frozenset[str]:
    return frozenset(table("en")["actions"])


@cache
def known() -> frozenset[str]:
    return actions() | frozenset(table("en")["concepts"])


@cache
def trait(name: str) -> frozenset[str]:
    """The concepts that the English table lists under `name` in `[traits]`."""
    return frozenset(table("en")["traits"][name].split())


@lru_cache(maxsize=8192)
def concepts_in(name: str) -> frozenset[str]:
    """The terms that a name's words would be in prose: `test` and `unit` for `npm run test:unit`."""
    english = lexicon("en")
    found: set[str] = set()
    for word in words_in(name):
        stem = english.stem(word)
        found.update(english.exact.get(word) or english.stemmed.get(stem) or (stem,))
    return frozenset(sense for sense in found if sense[0] != ":")


def implied_by(terms: Iterable[str]) -> frozenset[str]:
    """Concepts that add nothing beside `terms`: "branch" beside `main`, "tests" beside `make test`."""
    implied: set[str] = set()
    for term in terms:
        implied.update(table("en")["implied"].get(term, "").split())
        head, arguments = program(term)
        if is_name(term):
            implied.update(concepts_in(arguments or head) & known())
            implied.update(table("en")["implied"].get(head, "").split())
        for family in families(head):
            implied.update(family.job)
    return frozenset(implied)
