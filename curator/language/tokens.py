"""Text as a row of tokens: words, code, paths, quotations and punctuation."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from curator.language.sentences import INNER_DOT, STOP
from curator.markdown.inline import CODE_SPAN

# Scripts that put spaces between words. Each letter of any other script is a token of its own.
_LETTER = r"[0-9A-Za-z_\u00c0-\u1fff]"
# Routers and globs put brackets, stars and signs into paths: `app/[id]/page.tsx`, `gen/**/*.ts`, `C:\tools\a.exe`.
_SEGMENT = r"(?:[A-Za-z0-9_@$+*~-]|\.(?=[\w*/\\\[{])|\[{1,2}[\w.-]++\]{1,2}|\([\w.-]++\)|\{[\w.,-]++\})"
_ODD_PATH = (
    r"(?<![\w/\\.\])}*$+@~-])(?=[!-~]{0,200}?(?:[/\\][\[({*$+]|[\]}][/\\]|(?<![A-Za-z])[A-Za-z]:\\))"
    rf"(?:[A-Za-z]:)?{_SEGMENT}{{0,200}}+(?:[/\\]{_SEGMENT}{{0,200}}+){{1,40}}+"
    r"|(?<!\S)(?=[!-~]{0,100}?[\]>}#&*])(?![#&'\"])[!#-'*+\--9<-_a-~]{1,100}\.[a-z]{1,8}(?![\w\]>/])"
)
_TOKEN = re.compile(
    rf"(?P<code>(?=`++[^`\n]++`)(?:{CODE_SPAN.pattern}))"  # within one line, or a stray backtick would hide much
    r"|(?P<quote>\"[^\"\n]{1,300}\"|[“„][^“”\n]{1,300}[”“]|「[^「」\n]{1,300}」|«[^«»\n]{1,300}»)"
    r"|(?P<secret>\[REDACTED\])"
    r"|(?P<url>https?://[!-~]*[\w/])"
    r"|(?P<word>(?:[cdjlmnstCDJLMNST]|[qQ]u)['’](?=[aeiouyhéèêàA-Z])"
    rf"|{_ODD_PATH}"
    rf"|(?:[@$/]|~/\.?|@?\.{{1,2}}/|@?\.|--?|\*\.)?{_LETTER}+(?:(?:[./\\'’´:=+-]|/[.@])(?:{_LETTER}+|\[REDACTED\]))*"
    r"(?:/\*{0,2}|\+\+)?"
    rf"|{INNER_DOT}(?![,)]))"
    r"|(?P<letter>\w)"
    rf"|(?P<stop>{STOP}(?![,)])|\n)"
    r"|(?P<pause>[,;:，；：、()（）—–]|(?<= )--?(?= ))"
    r"|(?P<symbol>\S)"
)
_FILE_NAME = re.compile(r"\.[a-z][a-z0-9]{0,7}$|^\.[a-z]|^(?:Make|Docker|Just|Gem)file$")
_NOT_FILE_NAME = re.compile(r"(?:\w\.)+\w|(?:node|next|vue|nuxt|nest|three|react|express)\.js|(?:asp)?\.net", re.I)
_FOLDER = re.compile(r"(?:[@~.]|/|(?:src|lib|docs?|tests?|apps?|packages|scripts|web|cmd|pkg|internal|bin|dist)/)")
_IDENTIFIER = re.compile(r"[a-z]{2}[A-Z]|\w_\w|^--?[a-zA-Z]|^\$[A-Z]|\w=|[a-z]:[a-z]")
_APOSTROPHES = dict.fromkeys(map(ord, "'’´"))

TokenKind = Literal[
    "word", "letter", "number", "path", "name", "code", "quote", "url", "secret", "pause", "stop", "symbol"
]


class Token(NamedTuple):
    kind: TokenKind
    key: str  # what patterns are compared with: lower case, with no accent or apostrophe
    start: int
    end: int


def tokenise(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        kind, key = cast(TokenKind, match.lastgroup), match.group()
        if kind == "word":
            kind, key = _classify(key)
        elif kind == "code":
            key = simplify(key.strip("`").strip().partition(" ")[0])
        tokens.append(Token(kind, key, *match.span()))
    return tokens


def simplify(word: str) -> str:
    """`word` as it is compared, since people leave out capitals, accents and apostrophes."""
    if word.isascii():
        return word.lower().replace("'", "")
    return strip_accents(word.casefold().translate(_APOSTROPHES))


def strip_accents(word: str) -> str:
    if word.isascii():
        return word
    bare = (letter for letter in unicodedata.normalize("NFD", word) if not "\u0300" <= letter <= "\u036f")
    return unicodedata.normalize("NFC", "".join(bare))


@lru_cache(maxsize=20_000)
def _classify(word: str) -> tuple[TokenKind, str]:
    if word[0].isdigit() and not word.strip("0123456789.:-/"):
        return "number", word
    if _is_path(word):
        return "path", simplify(word.rstrip("/*").rpartition("/")[2].lstrip("@"))
    return "name" if _IDENTIFIER.search(word) else "word", simplify(word)


def _is_path(word: str) -> bool:
    if "=" in word:
        return False
    if word[1:3] == ":\\" or ("/" in word and (word.endswith(("/", "*", "]", ")", "}")) or _FOLDER.match(word))):
        return True
    return bool(_FILE_NAME.search(word)) and not _NOT_FILE_NAME.fullmatch(word)
