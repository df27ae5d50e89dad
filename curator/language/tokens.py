"""Text as a row of tokens: words, code, paths, quotations and punctuation."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# Scripts that put spaces between words. Each letter of any other script is a token of its own.
_LETTER = r"[0-9A-Za-z_\u00c0-\u1fff]"
_TOKEN = re.compile(
    r"(?P<code>`[^`\n]{1,200}`)"
    r"|(?P<quote>\"[^\"\n]{1,300}\"|[“„][^“”\n]{1,300}[”“]|「[^「」\n]{1,300}」|«[^«»\n]{1,300}»)"
    r"|(?P<secret>\[REDACTED\])"
    r"|(?P<url>https?://[!-~]*[\w/])"
    r"|(?P<word>(?:[cdjlmnstCDJLMNST]|[qQ]u)['’](?=[aeiouyhéèêàA-Z])"
    rf"|(?:[@$/]|~/\.?|@?\.{{1,2}}/|@?\.|--?|\*\.)?{_LETTER}+(?:(?:[./\\'’´:=+-]|/[.@])(?:{_LETTER}+|\[REDACTED\]))*"
    r"(?:/\*{0,2}|\+\+)?)"
    r"|(?P<letter>\w)"
    r"|(?P<stop>[.!?。！？…]+(?![,)])|\n)"
    r"|(?P<pause>[,;:，；：、()（）—–]|(?<= )--?(?= ))"
)
_FILE_NAME = re.compile(r"\.[a-z][a-z0-9]{0,7}$|^\.[a-z]|^(?:Make|Docker|Just|Gem)file$")
_NOT_FILE_NAME = re.compile(r"(?:\w\.)+\w|(?:node|next|vue|nuxt|nest|three|react|express)\.js|(?:asp)?\.net", re.I)
_FOLDER = re.compile(r"(?:[@~.]|/|(?:src|lib|docs?|tests?|apps?|packages|scripts|web|cmd|pkg|internal|bin|dist)/)")
_IDENTIFIER = re.compile(r"[a-z]{2}[A-Z]|\w_\w|^--?[a-zA-Z]|^\$[A-Z]|\w=|[a-z]:[a-z]")
_APOSTROPHES = dict.fromkeys(map(ord, "'’´"))


class Token(NamedTuple):
    kind: str  # word, letter, number, path, name, code, quote, url, secret, pause or stop
    key: str  # what patterns are compared with: lower case, with no accent or apostrophe
    start: int
    end: int


def tokenise(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        kind, key = match.lastgroup or "", match.group()
        if kind == "word":
            kind, key = _classify(key)
        elif kind == "code":
            key = fold(key[1:-1].strip().partition(" ")[0])
        tokens.append(Token(kind, key, *match.span()))
    return tokens


def fold(word: str) -> str:
    """`word` as it is compared, since people leave out capitals, accents and apostrophes."""
    word = word.casefold().translate(_APOSTROPHES)
    if word.isascii():
        return word
    bare = (letter for letter in unicodedata.normalize("NFD", word) if not "\u0300" <= letter <= "\u036f")
    return unicodedata.normalize("NFC", "".join(bare))


@lru_cache(maxsize=20_000)
def _classify(word: str) -> tuple[str, str]:
    if word[0].isdigit() and not word.strip("0123456789.:-/"):
        return "number", word
    if _is_path(word):
        return "path", fold(word.rstrip("/*").rpartition("/")[2].lstrip("@"))
    return "name" if _IDENTIFIER.search(word) else "word", fold(word)


def _is_path(word: str) -> bool:
    if "=" in word:
        return False
    if "/" in word and (word.endswith(("/", "*")) or _FOLDER.match(word)):
        return True
    return bool(_FILE_NAME.search(word)) and not _NOT_FILE_NAME.fullmatch(word)
