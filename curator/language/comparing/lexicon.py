"""Each language's `meaning.toml`: its words, mapped to roles and concepts that all languages share."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from curator.language.comparing.rivals import spellings

_FOLDER = Path(__file__).parent.parent / "tables"
_SHORTEST_STEM = 3
_STEMS_KEPT = 50_000
_ACCENT = re.compile("[\u0300-\u036f]")

Senses = tuple[str, ...]


@dataclass(slots=True)
class Lexicon:
    """A phrase's senses are roles, such as `:never`, and concepts, such as `commit`."""

    spaced: bool
    suffixes: frozenset[str]
    # Unknown characters that only inflect, such as hiragana.
    endings: re.Pattern[str] | None
    # Whether a verb's object may stand before it, so that a clause's first word says nothing of its verb.
    verb_last: bool
    exact: dict[str, Senses] = field(default_factory=dict)
    stemmed: dict[str, Senses] = field(default_factory=dict)
    # For the first stem or character of a phrase, the length of the longest phrase that starts with it.
    reach: dict[str, int] = field(default_factory=dict)

    _stems: dict[str, str] = field(default_factory=dict)

    def stem(self, word: str) -> str:
        if word not in self._stems:
            if len(self._stems) > _STEMS_KEPT:
                self._stems.clear()
            self._stems[word] = self._stem(_unaccented(word) or word)
        return self._stems[word]

    def _stem(self, word: str) -> str:
        for length in range(min(7, len(word) - _SHORTEST_STEM), 0, -1):
            if word[-length:] in self.suffixes:
                word = word[:-length]
                break
        return word[:-1] if len(word) > _SHORTEST_STEM and word[-1] == word[-2] else word

    def add(self, phrase: str, senses: Senses, inflects: bool) -> None:
        words = phrase.replace("-", " ").split()
        if self.spaced:
            stems = [self.stem(word) for word in words]
            first, length, key = stems[0], len(words), " ".join(words)
            if inflects:
                self.stemmed.setdefault(" ".join(stems), senses)
        else:
            key = "".join(words)
            first, length = key[0], len(key)
        self.exact.setdefault(key, senses)
        self.reach[first] = max(length, self.reach.get(first, 0))


def _unaccented(word: str) -> str:
    """People leave accents out, and inflection moves them."""
    return word if word.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", word))


def phrases(listed: str) -> list[str]:
    return [phrase for part in listed.split(",") if (phrase := part.strip())]


@cache
def table(code: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / code / "meaning.toml").read_text(encoding="utf-8"))


@cache
def lexicon(code: str) -> Lexicon:
    data = table(code)
    endings = re.compile(data["endings"]) if "endings" in data else None
    suffixes = frozenset(_unaccented(data.get("suffixes", "")).split())
    words = Lexicon(data.get("spaced", True), suffixes, endings, data.get("verb_last", False))
    for word in data.get("whole", "").split():
        words.add(word, (word,), inflects=False)
    for key, senses, listed in _entries(data):
        for phrase in phrases(listed.casefold()):
            words.add(phrase, senses, inflects=key != "grammar")
    if code == "en":
        for spelling, tool in spellings():
            words.add(spelling, (tool,), inflects=False)
    return words


def _entries(data: Mapping[str, Any]) -> Iterable[tuple[str, Senses, str]]:
    for section in ("grammar", "verbs"):
        for roles, listed in data.get(section, {}).items():
            yield section, tuple(f":{role}" for role in roles.split()), listed
    for section in ("idioms", "actions", "concepts"):
        for senses, listed in data.get(section, {}).items():
            yield section, tuple(senses.split()), listed


class _Header(NamedTuple):
    letters: re.Pattern[str]
    weight: int
    markers: frozenset[str]


@cache
def _headers() -> dict[str, _Header]:
    """How to recognise each language, read without parsing the rest of its table."""
    headers = {}
    for path in sorted(_FOLDER.glob("*/meaning.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8").partition("\n[")[0])
        markers = frozenset(data.get("markers", "").casefold().split())
        headers[path.parent.name] = _Header(re.compile(data.get("letters", "(?!)")), data.get("weight", 1), markers)
    return headers


@cache
def _surely_english() -> frozenset[str]:
    return frozenset(table("en")["markers"].split()) - frozenset(table("en")["shared"].split())


def language_of(words: list[str]) -> str:
    """The language with the most marker words and letters of its own. English wins a tie."""
    prose = " ".join(words)
    if prose.isascii() and len(_surely_english().intersection(words)) > 1:
        return "en"

    evidence = {
        code: sum(word in markers for word in words) + weight * len(letters.findall(prose))
        for code, (letters, weight, markers) in _headers().items()
    }
    best = [code for code, found in evidence.items() if found == max(evidence.values())]
    return "en" if "en" in best else best[0] if len(best) == 1 else max(best, key=lambda code: _known(words, code))


def _known(words: list[str], code: str) -> int:
    """Spanish and Portuguese share many markers, so their vocabulary decides."""
    language = lexicon(code)
    return sum(word in language.exact or language.stem(word) in language.stemmed for word in words)
