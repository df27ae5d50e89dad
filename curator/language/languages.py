"""Reading a language's tables, and telling which language a text is in."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from curator.language.tokens import Token, simplify

TABLES = Path(__file__).with_name("tables")
ENGLISH = "en"
# A sentence leaves the language of its prompt only by a clear lead: a line of kanji alone is still Japanese.
_LEAD = 1.2


@cache
def table(name: str, header_only: bool = False) -> dict[str, Any]:
    """The header stands above the first section. It is enough to recognise a language, and quick to parse."""
    text = (TABLES / name).read_text(encoding="utf-8")
    return tomllib.loads(text.partition("\n[")[0] if header_only else text)


def language_code(tokens: Sequence[Token], otherwise: str = ENGLISH) -> str:
    """The language with the most marker words and letters of its script, or `otherwise` if none has more."""
    markers = _markers()
    votes: defaultdict[str, float] = defaultdict(float)
    for kind, key, _, _ in tokens:
        if kind == "word" and key in markers:
            for code in markers[key]:
                votes[code] += 1
        elif kind in ("word", "letter") and key[:1] > "\u036f":
            for code, share in _script_votes(key[0]).items():
                votes[code] += share
    best = max(votes, key=votes.__getitem__, default=otherwise)
    return best if votes[best] > _LEAD * votes[otherwise] else otherwise


def is_english(tokens: Sequence[Token]) -> bool:
    """A language that has no table wins no vote, so text beyond ASCII needs an English word to count."""
    keys = [token.key for token in tokens if token.kind in ("word", "letter")]
    is_plausible = all(map(str.isascii, keys)) or any(ENGLISH in _markers().get(key, ()) for key in keys)
    return is_plausible and language_code(tokens) == ENGLISH


@cache
def _headers() -> dict[str, dict[str, Any]]:
    codes = sorted(path.parent.name for path in TABLES.glob("*/cues.toml"))
    return {code: table(f"{code}/cues.toml", header_only=True) for code in codes}


@cache
def _markers() -> dict[str, list[str]]:
    markers: dict[str, list[str]] = {}
    for code, header in _headers().items():
        for word in header.get("markers", "").split():
            markers.setdefault(simplify(word), []).append(code)
    return markers


@cache
def _script_votes(letter: str) -> dict[str, float]:
    scripts = [(code, pair) for code, header in _headers().items() for pair in header.get("scripts", {}).items()]
    return {code: votes for code, (script, votes) in scripts if re.match(f"[{script}]", letter)}
