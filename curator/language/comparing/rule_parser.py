"""Parsing a rule into claims, and what those say of the rule as a whole."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from curator.base.limits import RULE_CHARS
from curator.language.comparing.claims import claims_in
from curator.language.comparing.grammar import VERBS
from curator.language.comparing.parsed_rule import ParsedRule, parse_rule
from curator.language.comparing.senses import phrases_in
from curator.language.comparing.terms import Kind, Role, Term
from curator.language.comparing.vocabulary import TRAITS, concepts_in, families, is_known, program
from curator.language.languages import is_english
from curator.language.tokens import Token, tokenise
from curator.markdown import inline

_SHORTEST_TOPIC = 4
_KEY_CHARS = 100
# Every claim of one rule is compared with every claim of the other.
_MOST_CLAIMS = 40
_OPENING = re.compile(rf"{inline.LINE_PREFIX.pattern}(?:\[[ xX]\]\s)?")
_CODE_OR_QUOTE_MARK = re.compile(rf"({inline.CODE_SPAN.pattern})|[\"“”„「」«»]")
_ORDERING = frozenset({Role.MUST, Role.NEVER, Role.ONLY, *VERBS})


def parse(text: str) -> ParsedRule:
    tidied = _tidy(text[: RULE_CHARS * 2])
    tokens = tokenise(tidied[:RULE_CHARS])
    phrases = phrases_in(tidied, tokens)
    content = tuple((sense, shown) for sense, shown in phrases if isinstance(sense, Term))
    is_too_long = len(tidied) > RULE_CHARS
    wording = (text,) if is_too_long else _wording(tidied, tokens)
    if not is_too_long and is_english(tokens):
        claims, aside = claims_in([phrase.sense for phrase in phrases])
        about = {term.on(None) for claim in claims for term in claim.wanted | claim.banned}
    else:
        claims, aside, about = (), frozenset(), {term for term, _ in content}
    keys = frozenset().union(*map(_keys, about))
    if not claims:  # so that an exact repeat outranks the same words in another order
        keys |= {Term("".join(wording)[:_KEY_CHARS], Kind.WORDING).key}
    own = frozenset(term.text for claim in claims for term in claim.subject if not is_known(term.on(None)))
    return ParsedRule(tidied, wording, content, claims if len(claims) <= _MOST_CLAIMS else (), aside, keys, own)


def gives_an_order(text: str) -> bool:
    """Whether a text tells the reader what to do, as against describing something."""
    return any(claim.roles & _ORDERING and Role.IS not in claim.roles for claim in parse_rule(text).claims)


def only_describes(text: str) -> bool:
    """Whether a text opens by telling of some subject, as "`make test` runs the suite" does, and demands nothing."""
    claims = parse_rule(text).claims
    subjects = [next(iter(claim.order), None) for claim in claims]
    demands = any(claim.roles & {Role.MUST, Role.NEVER, Role.ONLY} for claim in claims) or set(subjects) & set(VERBS)
    if demands or not subjects or not isinstance(subjects[0], Term):
        return False
    return subjects[0].is_name or bool(claims[0].roles & {Role.IS, *VERBS})


def topics(text: str) -> frozenset[str]:
    """The commands, paths and specific words that a rule is about, fit to show."""
    return frozenset(_topic(term, shown) for term, shown in parse_rule(text).content) - {""}


def _tidy(text: str) -> str:
    """`text` without its bullet, its quote marks, its links' syntax and the note of what it supersedes."""
    text = inline.without_supersedes(unicodedata.normalize("NFKC", text).replace("’", "'"))
    text = inline.LINK.sub(r"\1 `\2`", _OPENING.sub("", text, 1))
    return _CODE_OR_QUOTE_MARK.sub(lambda match: " ".join(match[1].split()) if match[1] else " ", text).strip()


def _wording(text: str, tokens: Sequence[Token]) -> tuple[str, ...]:
    end = len(tokens)
    while end and tokens[end - 1].kind in ("stop", "pause"):
        end -= 1
    spellings = (text[token.start : token.end] for token in tokens[:end] if token.key != "\n")
    # `git branch -d` is not `git branch -D`.
    return tuple(each if each.startswith(("`", "-")) else each.casefold() for each in spellings)


@lru_cache(maxsize=8192)
def _keys(term: Term) -> frozenset[str]:
    rivals = [Term(family.name, Kind.FAMILY) for family in families(program(term)[0])]
    words = concepts_in(term.text) if term.is_name else ()
    return frozenset(each.key for each in (term, *rivals, *words))


def _topic(term: Term, shown: str) -> str:
    if term.is_name:
        return shown.removeprefix("./")
    if is_known(term):
        return "" if term.is_number or term in TRAITS["generic"] else term.text
    # An unknown word may be a project's own noun. Verb forms and adverbs are not.
    word = shown.casefold()
    is_noun = len(word) >= _SHORTEST_TOPIC and not word.endswith(("ly", "ed", "ing", "ss"))
    return word.removesuffix("s") if is_noun else ""
