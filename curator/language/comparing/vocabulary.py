"""What is known of English words and of tools: their senses, their rivals, and what each implies."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from curator.language.comparing.terms import Kind, Role, Sense, Term, Terms
from curator.language.languages import table
from curator.language.tokens import strip_accents
from curator.shell import tools

_MEANING = table("en/meaning.toml")
_RIVAL_TOOLS = tools.rivals()
_SUFFIXES = sorted(_MEANING["suffixes"].split(), key=len, reverse=True)
_SHORTEST_STEM = 3
_SHORT_FLAG = re.compile(r"-[A-Za-z]{1,3}")


class Family(NamedTuple):
    """Tools or styles that compete for one job."""

    name: str
    members: Terms
    # Concepts that name the job, and so add nothing beside a member.
    job: Terms
    # For members that are everyday words: they compete only beside one of these concepts.
    beside: Terms


def _terms(listed: str) -> Terms:
    return frozenset(Term(word.partition("|")[0]) for word in listed.split())


ACTIONS = frozenset(map(Term, _MEANING["actions"]))
_CONCEPTS = ACTIONS | frozenset(map(Term, _MEANING["concepts"]))
TRAITS = {name: _terms(listed) for name, listed in _MEANING["traits"].items()}
_IMPLIED = {Term(concept): _terms(listed) for concept, listed in _MEANING["implied"].items()}
_TOOL_BY_SPELLING = {
    spelling: Term(tool.partition("|")[0])
    for row in _RIVAL_TOOLS.values()
    for tool in row["tools"].split()
    for spelling in tool.split("|")
}
_TOOLS = frozenset(_TOOL_BY_SPELLING.values())
_FAMILIES = [
    Family(
        name,
        members=_terms(row.get("tools", "")) | _terms(row.get("concepts", "")),
        job=_terms(row.get("job", "")),
        beside=_terms(row.get("beside", "")),
    )
    for name, row in (_RIVAL_TOOLS | _MEANING["rivals"]).items()
]


class _Phrases:
    def __init__(self) -> None:
        self.as_written: dict[str, tuple[Sense, ...]] = {}
        self.by_stems: dict[str, tuple[Sense, ...]] = {}
        # For a stem, the length of the longest phrase that starts with it.
        self.reach: dict[str, int] = {}

    def add(self, phrase: str, senses: tuple[Sense, ...], inflects: bool) -> None:
        words = phrase.replace("-", " ").split()
        self.as_written.setdefault(" ".join(words), senses)
        if inflects:
            self.by_stems.setdefault(" ".join(map(_stem, words)), senses)
        self.reach[_stem(words[0])] = max(len(words), self.reach.get(_stem(words[0]), 0))


@cache
def _phrases() -> _Phrases:
    phrases = _Phrases()
    senses_by_name: dict[str, Sense] = {role.value: role for role in Role}
    senses_by_name |= {digit: Term(digit, Kind.NUMBER) for digit in "0123456789"}
    for section in ("grammar", "verbs", "idioms", "actions", "concepts"):
        for names, listed in _MEANING[section].items():
            senses = tuple(senses_by_name.get(name, Term(name)) for name in names.split())
            for phrase in listed.split(","):
                phrases.add(phrase, senses, inflects=section != "grammar")
    for spelling, tool in _TOOL_BY_SPELLING.items():
        phrases.add(spelling, (tool,), inflects=False)
    return phrases


def is_listed(word: str) -> bool:
    return word in _phrases().as_written


def phrase_at(words: Sequence[str], at: int) -> tuple[int, tuple[Sense, ...]]:
    """The length and the senses of the longest phrase that starts there. An unknown word stands for its stem."""
    phrases, first = _phrases(), _stem(words[at])
    for length in range(min(phrases.reach.get(first, 0), len(words) - at), 0, -1):
        phrase = words[at : at + length]
        senses = phrases.as_written.get(" ".join(phrase)) or phrases.by_stems.get(" ".join(map(_stem, phrase)))
        if senses:
            return length, senses
    return 1, (Term(first),)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    word = strip_accents(word) or word
    for suffix in _SUFFIXES:
        if word.endswith(suffix) and len(word) - len(suffix) >= _SHORTEST_STEM:
            word = word.removesuffix(suffix)
            break
    is_doubled = len(word) > _SHORTEST_STEM and word[-1] == word[-2] and word[-1].isalpha()
    return word[:-1] if is_doubled else word


def name_term(code: str) -> Term:
    """A known tool, or else a name. The ways to spell one path or command give one term."""
    words = [word if _SHORT_FLAG.fullmatch(word) else word.casefold() for word in code.split()]
    name = " ".join(
        word.removeprefix("./").removesuffix("()").removesuffix("/**").removesuffix("/*").rstrip("/") or word
        for word in tools.short_form(words)
    )
    return _TOOL_BY_SPELLING.get(name) or Term(name, Kind.NAME)


def is_exact(term: Term) -> bool:
    """Whether `term` is a name, a number or a tool, which no other wording can stand for."""
    return term in _TOOLS or term.is_name or term.is_number


def is_known(term: Term) -> bool:
    return term in _CONCEPTS or is_exact(term)


def program(term: Term) -> tuple[Term, str]:
    """A command's program and its arguments. Any other term is all program."""
    if not term.is_name:
        return term, ""
    first, _, arguments = term.text.partition(" ")
    return _TOOL_BY_SPELLING.get(first) or Term(first), arguments


@lru_cache(maxsize=8192)
def families(term: Term) -> frozenset[Family]:
    return frozenset(family for family in _FAMILIES if term in family.members)


def are_rivals(one: Term, other: Term) -> bool:
    return one != other and not families(one).isdisjoint(families(other))


@lru_cache(maxsize=8192)
def concepts_in(name: str) -> Terms:
    """The terms that a name's words would be in prose: `test` and `unit` for `npm run test:unit`."""
    senses = (sense for word in re.findall(r"[^\W_]+", name) for sense in phrase_at([word], 0)[1])
    return frozenset(sense for sense in senses if isinstance(sense, Term))


def implied_by(terms: Iterable[Term]) -> Terms:
    """Concepts that add nothing beside `terms`: "branch" beside `main`, "tests" beside `make test`."""
    return frozenset().union(*map(_implied, terms))


@lru_cache(maxsize=8192)
def _implied(term: Term) -> Terms:
    head, arguments = program(term)
    in_name = concepts_in(arguments or head.text) & _CONCEPTS if term.is_name else frozenset()
    return in_name.union(_IMPLIED.get(head, ()), *(family.job for family in families(head)))
