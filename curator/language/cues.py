"""The cue tables: which language a sentence is in, and what its words hint at."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from curator.base.resources import PACKAGE
from curator.language.patterns import Hit, Matcher
from curator.language.tokens import Token, fold

LANGUAGES = PACKAGE / "language" / "tables"
DEFAULT_LANGUAGE = "en"
REWRITE = "rewrite:"
SWAP = "swap:"
# A sentence leaves the language of its prompt only by a clear lead: a line of kanji alone is still Japanese.
_LEAD = 1.2
_KEPT_IN_IDIOMS = ("idiom", "opener", "product", REWRITE)


@dataclass(frozen=True, slots=True)
class Language:
    code: str
    matcher: Matcher
    spaced: bool
    full_stop: str
    # Sentences for rules that take their object from what the agent did.
    templates: dict[str, str]

    def cues_in(self, tokens: Sequence[Token]) -> list[Hit]:
        """The cues in one sentence, without those that are part of an idiom such as "never mind"."""
        hits = self.matcher.find(tokens)
        idioms = {index for hit in hits if hit.cue == "idiom" for index in range(hit.start, hit.end)}
        return [hit for hit in hits if hit.start not in idioms or hit.cue.startswith(_KEPT_IN_IDIOMS)]


@cache
def language(code: str) -> Language:
    own, shared = _table(f"{code}/cues.toml"), _table("cues.toml")
    classes = {
        name: f"{shared['words'].get(name, '')} {own['words'].get(name, '')}" for name in shared["words"] | own["words"]
    }
    patterns = {
        cue: _split(f"{shared['cues'].get(cue, '')},{own['cues'].get(cue, '')}") for cue in shared["cues"] | own["cues"]
    }
    for prefix, section in ((REWRITE, "rewrites"), (SWAP, "swaps")):
        patterns |= {prefix + wording: _split(group) for wording, group in own.get(section, {}).items()}
    spaced = own.get("spaced", True)
    return Language(
        code, Matcher(classes, patterns, spaced=spaced), spaced, own.get("full_stop", "."), own["templates"]
    )


def language_code(tokens: Sequence[Token], otherwise: str = DEFAULT_LANGUAGE) -> str:
    """The language with the most marker words and letters of its script, or `otherwise` if none has more."""
    markers = _markers()
    votes: defaultdict[str, float] = defaultdict(float)
    for kind, key, _, _ in tokens:
        if kind == "word" and key in markers:
            for code in markers[key]:
                votes[code] += 1
        elif kind in ("word", "letter") and key[0] > "\u036f":
            for code, share in _script_votes(key[0]).items():
                votes[code] += share
    best = max(votes, key=votes.__getitem__, default=otherwise)
    return best if votes[best] > _LEAD * votes[otherwise] else otherwise


def _split(group: str) -> list[str]:
    return [pattern for pattern in group.replace("\n", ",").split(",") if pattern.strip()]


@cache
def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((LANGUAGES / name).read_text(encoding="utf-8"))


@cache
def _headers() -> dict[str, dict[str, Any]]:
    """What stands above the first section of each table: enough to recognise a language without loading it."""
    return {
        path.parent.name: tomllib.loads(path.read_text(encoding="utf-8").partition("\n[")[0])
        for path in sorted(LANGUAGES.glob("*/cues.toml"))
    }


@cache
def _markers() -> dict[str, list[str]]:
    markers: dict[str, list[str]] = {}
    for code, header in _headers().items():
        for word in header.get("markers", "").split():
            markers.setdefault(fold(word), []).append(code)
    return markers


@cache
def _script_votes(letter: str) -> dict[str, float]:
    return {
        code: votes
        for code, header in _headers().items()
        for script, votes in header.get("scripts", {}).items()
        if re.match(f"[{script}]", letter)
    }
