"""A rule's tokens, read as roles and terms."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from curator.language.comparing.terms import Kind, Role, Sense, Term
from curator.language.comparing.vocabulary import is_listed, name_term, phrase_at
from curator.language.similarity import letter_pairs
from curator.language.tokens import Token
from curator.shell.tools import EVERYDAY_PROGRAMS

_WORDLIKE = ("word", "name", "path", "number", "url")
# Punctuation that belongs to the word that it touches, as in `C#`, `print()` and `std::io`, and the dot of "e.g.,".
_INSIDE_A_NAME = re.compile(r"[@$~/\\<>*=+#'%&-]|\(\)|(?<=\()\)|[.:]+[\w/<$]|\.,")
_IDENTIFIER = re.compile(r"\w[./\\_:=]++[\w<*$]|\w/|\w\(\)|^(?:--?|[.@$/~]++|\*\.)\w|\w(?:\+\+|#)$")
_EMPHASIS = re.compile(r"^'*(?!\*\.|\*\*/)\**|[.*']+$")
_QUANTITY = re.compile(r"v?(\d++(?:\.\d++)*+)(?:-?([^\W\d_]{1,12})|%|\+)?")
_MARKS = {
    **dict.fromkeys(",、", Role.COMMA),
    **dict.fromkeys([";", "—", "–", "-", "--", "|", "→", "->", "=>"], Role.DASH),
    **dict.fromkeys(["&", "+", "&&"], Role.AND),
    ".": Role.STOP,
    ":": Role.COLON,
    "/": Role.OR,
    "(": Role.OPEN,
    ")": Role.CLOSE,
}
_DROPPED = (Role.FILLER, Role.FOLDER)
_BEFORE_A_COMMAND = (Role.RUN, Role.USE, Role.WITH, Role.NOT, Role.INSTEAD_OF)


class Phrase(NamedTuple):
    sense: Sense
    shown: str


def phrases_in(text: str, tokens: Sequence[Token]) -> list[Phrase]:
    found: list[Phrase] = []
    words: list[str] = []
    for piece in _pieces(text, tokens):
        if isinstance(piece, str):
            words.append(piece)
        else:
            found += [*_looked_up(words), piece]
            words = []
    return _with_bare_names([*found, *_looked_up(words)])


def _pieces(text: str, tokens: Sequence[Token]) -> Iterator[Phrase | str]:
    """A plain word stays a string, since its sense may depend on the next."""
    for kind, group in groupby(_rejoined(text, tokens), key=lambda token: token.kind):
        spellings = [text[token.start : token.end] for token in group]
        for spelling in letter_pairs(spellings) if kind == "letter" else spellings:
            if kind == "stop":
                yield Phrase(Role.STOP, spelling)
            elif kind == "code":
                yield Phrase(name_term(spelling.strip("`")), spelling.strip("` "))
            elif spelling in _MARKS:
                yield Phrase(_MARKS[spelling], spelling)
            elif spelling.isalpha():
                yield spelling
            else:
                yield from _parts(spelling)


def _rejoined(text: str, tokens: Sequence[Token]) -> list[Token]:
    """The scan parts a name from the symbols around it. Here every one of them may tell two names apart."""
    joined: list[Token] = []
    for token in tokens:
        if token.kind in _WORDLIKE or _INSIDE_A_NAME.match(text, token.start):
            touches = bool(joined) and joined[-1].kind == "word" and joined[-1].end == token.start
            if touches or token.kind != "word":
                token = Token("word", "", joined.pop().start if touches else token.start, token.end)
        joined.append(token)
    return joined


def _parts(spelling: str) -> Iterator[Phrase | str]:
    """What stands between two spaces, as a number with its unit, a name, or words."""
    core = _EMPHASIS.sub("", spelling)
    if core.startswith("_") and core.endswith("_") and not core.startswith("__"):
        core = core.strip("_")
    if not is_listed(core.casefold()):
        core = core.removesuffix("'s")
    if quantity := _QUANTITY.fullmatch(core):
        yield Phrase(Term(quantity[1], Kind.NUMBER), quantity[1])
        if quantity[2]:
            yield quantity[2]
    elif _IDENTIFIER.search(core) and not is_listed(core.casefold()):
        yield Phrase(name_term(core), core)
    else:
        yield from (word for word in core.split("-") if any(map(str.isalnum, word)))


def _looked_up(shown: list[str]) -> Iterator[Phrase]:
    words = [word.casefold() for word in shown]
    at = 0
    while at < len(words):
        length, senses = phrase_at(words, at)
        for sense in senses:
            yield Phrase(sense, " ".join(shown[at : at + length]))
        at += length


def _with_bare_names(phrases: list[Phrase]) -> list[Phrase]:
    """Finds names that were typed as plain words: "the gen folder", "run make lint"."""
    found = [Phrase(Role.STOP, "")]
    for phrase in phrases:
        last = found[-1]
        is_a_program = last.shown in EVERYDAY_PROGRAMS and isinstance(phrase.sense, Term)
        if phrase.sense is Role.FOLDER and isinstance(last.sense, Term):
            found[-1] = Phrase(name_term(last.shown), last.shown)
        elif is_a_program and found[-2].sense in _BEFORE_A_COMMAND:
            command = f"{last.shown} {phrase.shown}"
            found[-1] = Phrase(name_term(command), command)
        else:
            found.append(phrase)
    return [phrase for phrase in found if phrase.sense not in _DROPPED]
