"""A rule's text as a row of roles, concepts and names."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from curator.language.comparing.lexicon import Lexicon, Senses, language_of, lexicon
from curator.language.comparing.names import is_identifier, name_term

UNSPACED = "\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_PIECE = re.compile(
    rf"`++(?P<code>[^`]++)`++|`++"
    rf"|(?P<run>[{UNSPACED}]++(?: [{UNSPACED}]++)*+)"
    rf"|(?P<chunk>(?:[^\W{UNSPACED}]|[@$~./\\<>*=:+#'%&-])++(?:\(\))?)"
    r"|(?P<mark>[,;!?()。、—–→|\n])"
)
_KATAKANA = re.compile("[\u30a1-\u30fc]+")
_BULLET = re.compile(r"\s*+(?:[-*+]|\d{1,3}[.)])\s++(?:\[[ xX]\]\s)?")
_LINK = re.compile(r"\[([^\[\]]*+)\]\(([^()\s]*+)\)")
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu)'(?=\w)")
_QUANTITY = re.compile(r"(\d++(?:\.\d++)*+)(?:-?([^\W\d_]{1,12})|%|\+)?")
_MARKS = {
    **dict.fromkeys(".!?。\n", ":stop"),
    **dict.fromkeys(",、", ":comma"),
    **dict.fromkeys([";", "—", "–", "-", "--", "|", "→", "->", "=>"], ":dash"),
    **dict.fromkeys(["&", "+", "&&"], ":and"),
    ":": ":colon",
    "/": ":or",
    "(": ":open",
    ")": ":close",
}


class Token(NamedTuple):
    """`sense` is a role (`:never`), a name (`` `make lint ``), a number (`#4`), a concept or an unknown word's stem."""

    sense: str
    shown: str = ""

    @property
    def is_role(self) -> bool:
        return self.sense[0] == ":"


def tidy(text: str) -> str:
    """`text` without its bullet, its links' syntax and the note of what it supersedes."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").partition("(supersedes:")[0]
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    return _LINK.sub(r"\1 `\2`", text).strip()


def tokenise(text: str) -> tuple[list[Token], Lexicon]:
    pieces = list(_pieces(text))
    prose = [piece.casefold() for kind, piece in pieces if kind in ("word", "run")]
    words = lexicon(language_of(prose))
    tokens: list[Token] = []
    for kind, group in groupby(pieces, key=lambda piece: piece[0]):
        texts = [piece for _, piece in group]
        if kind == "word":
            tokens += _spaced(texts, words if words.spaced else lexicon("en"))
        elif kind == "run":
            tokens += _unspaced("".join(texts).replace(" ", ""), words)
        else:
            tokens += [Token(_sense(kind, piece), piece) for piece in texts]
    tokens = _with_bare_names(tokens)
    return list(_closed_by_negation(tokens)) if words.verb_last else tokens, words


def _closed_by_negation(tokens: list[Token]) -> Iterator[Token]:
    """Where the verb comes last, its negation ends the clause, with or without a comma."""
    last = ""
    for token in tokens:
        if last == ":never" and not token.is_role:
            yield Token(":comma")
        last = token.sense
        yield token


def _sense(kind: str, piece: str) -> str:
    if kind == "mark":
        return _MARKS[piece]
    return f"#{piece}" if kind == "number" else name_term(piece)


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    for match in _PIECE.finditer(text):
        kind = match.lastgroup
        if kind == "chunk":
            yield from _chunk(match[kind])
        elif kind and (piece := match[kind].strip(" \t")):
            yield kind, piece


def _chunk(chunk: str) -> Iterator[tuple[str, str]]:
    """Splits what stands between two spaces into a word, a name or a number, and the punctuation after it."""
    if chunk in _MARKS:
        yield "mark", chunk
        return
    core = chunk.rstrip(".:*'")
    tail = chunk[len(core) :]
    core = core.lstrip("'")
    if not core.startswith(("*.", "**/")):
        core = core.lstrip("*")
    if core.startswith("_") and core.endswith("_") and not core.startswith("__"):
        core = core.strip("_")
    if core.casefold() in ("e.g", "i.e", "etc", "vs", "z.b", "ex"):
        yield "word", core.replace(".", "")
        return
    yield from _core(core.removesuffix("'s") if is_identifier(core) else core)
    if ":" in tail or "." in tail:
        yield "mark", ":" if ":" in tail else "."


def _core(core: str) -> Iterator[tuple[str, str]]:
    if quantity := _QUANTITY.fullmatch(core.removeprefix("v")):
        yield "number", quantity[1]
        if quantity[2]:
            yield "word", quantity[2]
    elif core == "and/or":
        yield "word", "or"
    elif is_identifier(core):
        yield "code", core
    else:
        if elided := _ELISION.match(core.lower()):
            yield "word", elided[0]
            core = core[elided.end() :]
        yield from (("word", word) for word in core.split("-") if any(map(str.isalnum, word)))


def _spaced(shown: list[str], words: Lexicon) -> Iterator[Token]:
    folded = [word.casefold() for word in shown]
    english = lexicon("en")
    at = 0
    while at < len(folded):
        length, senses = _longest_phrase(folded, at, words)
        if words is not english:
            # Other languages borrow English terms, but not its grammar.
            borrowed = _longest_phrase(folded, at, english)
            if borrowed[0] > length and borrowed[1][0][0] != ":":
                length, senses = borrowed
        if not length:
            length, senses = 1, (words.stem(folded[at].removesuffix("'s")),)
        yield from (Token(sense, " ".join(shown[at : at + length])) for sense in senses)
        at += length


def _longest_phrase(folded: list[str], at: int, words: Lexicon) -> tuple[int, Senses]:
    if folded[at].endswith("'s") and folded[at] not in words.exact:
        folded[at] = folded[at][:-2] or "s"
    reach = words.reach.get(words.stem(folded[at]), 0)
    for length in range(min(reach, len(folded) - at), 0, -1):
        phrase = folded[at : at + length]
        if senses := words.exact.get(" ".join(phrase)) or words.stemmed.get(" ".join(map(words.stem, phrase))):
            return length, senses
    return 0, ()


def _unspaced(run: str, words: Lexicon) -> Iterator[Token]:
    """Known phrases, longest first. Each unknown character is a term, so no wording can hide a difference."""
    at = 0
    while at < len(run):
        lengths = range(words.reach.get(run[at], 0), 0, -1)
        phrase = next((run[at : at + n] for n in lengths if run[at : at + n] in words.exact), "")
        if phrase:
            yield from (Token(sense, phrase) for sense in words.exact[phrase])
        else:
            phrase = loan[0] if (loan := _KATAKANA.match(run, at)) else run[at]
            if not (words.endings and words.endings.match(phrase)):
                yield Token(phrase.rstrip("ー") or phrase, phrase)
        at += len(phrase)


def _with_bare_names(tokens: list[Token]) -> list[Token]:
    """Finds names that were typed as plain words: "the gen folder", "run make lint"."""
    found: list[Token] = []
    for token in tokens:
        last = found[-1] if found else Token(":stop")
        if token.sense == ":folder" and not last.is_role and last.shown.isascii():
            found[-1] = Token(name_term(last.shown), last.shown)
        elif last.shown in ("make", "just", "go") and not token.is_role and _follows_a_verb(found):
            found[-1] = Token(name_term(f"{last.shown} {token.shown}"), f"{last.shown} {token.shown}")
        else:
            found.append(token)
    return [token for token in found if token.sense not in (":filler", ":folder")]


def _follows_a_verb(found: list[Token]) -> bool:
    return len(found) > 1 and found[-2].sense in (":run", ":use", ":with", ":not", ":instead_of")
