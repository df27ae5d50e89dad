"""A rule, parsed once, and the terms by which it can be found."""

from dataclasses import dataclass
from functools import lru_cache

from curator.base.limits import RULE_CHARS
from curator.language.comparing.claims import Claim, Terms, claims_in
from curator.language.comparing.concepts import concepts_in, known, trait
from curator.language.comparing.names import is_exact, is_name, is_number, program
from curator.language.comparing.rivals import families
from curator.language.comparing.tokens import Token, tidy, tokenise

_SHORTEST_TOPIC = 4
# Every claim of one rule is compared with every claim of the other.
_MOST_CLAIMS = 40


@dataclass(frozen=True, slots=True)
class Gist:
    text: str
    # Its tokens other than roles.
    content: tuple[Token, ...]
    claims: tuple[Claim, ...]
    # The terms of its reasons and examples.
    aside: Terms
    # The terms of its claims, with the words of each name and the family of each tool.
    terms: Terms


@lru_cache(maxsize=8192)
def gist(text: str) -> Gist:
    """Past the limit on a rule's length a text makes no claims, so it is the same only as its own copy."""
    tidied = tidy(text[: RULE_CHARS * 2])
    tokens, words = tokenise(tidied[:RULE_CHARS])
    content = tuple(token for token in tokens if not token.is_role)
    if len(tidied) > RULE_CHARS:
        return Gist(text, content, (), frozenset(), frozenset(token.sense for token in content))
    claims, aside = claims_in([token.sense for token in tokens], words.verb_last)
    claimed = {
        term.rpartition(">")[2] if term[0] != "`" else term for claim in claims for term in claim.wanted | claim.banned
    }
    found = frozenset(key for term in claimed if term for key in _keys(term))
    claims = claims if len(claims) <= _MOST_CLAIMS else ()
    return Gist(tidied, content, claims, aside, found or frozenset(tidied.casefold().rstrip(".!").split()))


def _keys(term: str) -> set[str]:
    keys = {term} | {f"~{family.name}" for family in families(program(term)[0])}
    return keys | concepts_in(term) if is_name(term) else keys


def terms(text: str) -> frozenset[str]:
    """Keys for an inverted index. Two rules that are the same, or that contradict each other, share at least one."""
    return gist(text).terms


def topics(text: str) -> frozenset[str]:
    """The commands, paths and specific words that a rule is about, fit to show."""
    return frozenset(topic for token in gist(text).content if (topic := _topic(token)))


def _topic(token: Token) -> str:
    term = token.sense
    if is_name(term):
        return " ".join(token.shown.split()).removeprefix("./")
    if is_exact(term) or term in known():
        return "" if is_number(term) or term in trait("generic") else term
    # An unknown word may be a project's own noun. Verb forms and adverbs are not.
    word = token.shown.casefold()
    return (
        word.removesuffix("s") if len(word) >= _SHORTEST_TOPIC and not word.endswith(("ly", "ed", "ing", "ss")) else ""
    )
