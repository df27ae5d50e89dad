"""Each language's `meaning.toml`: its words, mapped to roles and concepts that all languages share."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from curator.meaning.rivals import spellings

_FOLDER = Path(__file__).parent.parent / "languages"
_SHORTEST_STEM = 3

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

    def stem(self, word: str) -> str:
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


def phrases(listed: str) -> list[str]:
    return [phrase for part in listed.split(",") if (phrase := part.strip())]


@cache
def table(code: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / code / "meaning.toml").read_text(encoding="utf-8"))


@cache
def lexicon(code: str) -> Lexicon:
    data = table(code)
    endings = re.compile(data["endings"]) if "endings" in data else None
    words = Lexicon(
        data.get("spaced", True), frozenset(data.get("suffixes", "").split()), endings, data.get("verb_last", False)
    )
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


@cache
def _headers() -> dict[str, tuple[re.Pattern[str], frozenset[str]]]:
    """Each language's letters and marker words, read without parsing the rest of its table."""
    headers = {}
    for path in sorted(_FOLDER.glob("*/meaning.toml")):
        header = tomllib.loads(path.read_text(encoding="utf-8").partition("\n[")[0])
        headers[path.parent.name] = (
            re.compile(header.get("letters", "(?!)")),
            frozenset(header.get("markers", "").split()),
        )
    return headers


@cache
def _english_markers() -> frozenset[str]:
    return frozenset(table("en")["markers"].split())


def language_of(words: list[str]) -> str:
    """The language with the most marker words and letters of its own. English wins a tie."""
    prose = " ".join(words)
    if prose.isascii() and len(_english_markers().intersection(words)) > 1:
        return "en"

    def evidence(code: str) -> tuple[int, bool]:
        letters, markers = _headers()[code]
        return sum(word in markers for word in words) + len(letters.findall(prose)), code == "en"

    return max(_headers(), key=evidence)
