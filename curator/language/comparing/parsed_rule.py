"""A rule, parsed once, and the terms by which it can be found."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from curator.language.comparing.terms import Term, Terms

if TYPE_CHECKING:
    from curator.language.comparing.claims import Claim


class ParsedRule(NamedTuple):
    text: str
    # Equal for two texts that differ only in case, spacing and final punctuation.
    wording: tuple[str, ...]
    # Each of its terms, and how it was written.
    content: tuple[tuple[Term, str], ...]
    # Empty unless it is English, and short enough for a rule. Without claims it is the same only as its own wording.
    claims: tuple["Claim", ...]
    # The terms of its reasons and examples.
    aside: Terms
    # Keys for the terms of its claims, with the words of each name and the family of each tool.
    terms: frozenset[str]
    # Those of its subjects that are in no table, so that no other word can stand for them.
    own_words: frozenset[str]


@lru_cache(maxsize=8192)
def parse_rule(text: str) -> ParsedRule:
    from curator.language.comparing.rule_parser import parse  # its tables are slow to load, and many runs need none

    return parse(text)


def terms(text: str) -> frozenset[str]:
    """Keys for an inverted index. Two rules that are the same, or that contradict each other, share at least one."""
    return parse_rule(text).terms
