"""Finding a model's quote in a text. Models change case, spacing, Markdown and punctuation, so only letters count."""

import re
import unicodedata
from functools import lru_cache

Span = tuple[int, int]

_NO_LETTER = re.compile(r"[\W_]+")
_OMISSION = re.compile(r"\[?(?:…|\.{3})\]?|\n")
# In UTF-8, so that fewer characters will do in a script that says more with each.
_FEWEST_BYTES = 6
_DISTINCTIVE_BYTES = 16


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    return _NO_LETTER.sub("", unicodedata.normalize("NFKD", text).casefold())


def pieces_of(quote: str) -> list[str]:
    """The stretches between a quote's omissions, longest first. Empty if it is too short to show anything."""
    pieces = sorted(filter(letters, _OMISSION.split(quote)), key=lambda piece: -len(letters(piece)))
    return pieces if pieces and len(letters(pieces[0]).encode()) >= _FEWEST_BYTES else []


def is_distinctive(quote: str) -> bool:
    """Whether the same words in another session are likely to be about the same thing."""
    return len(letters(quote).encode()) >= _DISTINCTIVE_BYTES


def holds(text: str, quote: str) -> bool:
    return bool(letters(quote)) and letters(quote) in letters(text)


def find(quote: str, text: str) -> Span | None:
    if not holds(text, quote):
        return None
    if (exact := text.find(quote.strip())) >= 0:
        return exact, exact + len(quote.strip())
    # One character can stand for several letters, as a ligature does.
    places = [place for place, character in enumerate(text) for _ in letters(character)]
    at = letters(text).index(letters(quote))
    return places[at], places[at + len(letters(quote)) - 1] + 1
