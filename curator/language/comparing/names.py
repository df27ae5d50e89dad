"""Commands, paths and identifiers. They are compared letter for letter, never by synonym."""

import re

from curator.language.comparing.rivals import tools

_IDENTIFIER = re.compile(r"\w[./\\_:=]++[\w<*$]|\w/|\w\(\)|^(?:--?|[.@$/~]++|\*\.)\w|\w(?:\+\+|#)$")
_SHORT_FLAG = re.compile(r"-[A-Za-z]{1,3}")
_WORD = re.compile(r"[^\W_]+")
# Each of these runs a package's script with or without `run`.
_SCRIPT_RUNNERS = ("npm", "pnpm", "yarn")


def is_identifier(chunk: str) -> bool:
    return bool(_IDENTIFIER.search(chunk))


def name_term(code: str) -> str:
    """A known tool's term, or a backtick and the name, with the ways to spell one path or command made equal."""
    words = [word if _SHORT_FLAG.fullmatch(word) else word.casefold() for word in code.split()]
    if len(words) > 2 and words[0] in _SCRIPT_RUNNERS and words[1] == "run":
        del words[1]
    if len(words) == 2 and words[0] in _SCRIPT_RUNNERS and words[1] == "i":
        words[1] = "install"
    name = " ".join(_path(word) for word in words)
    return tools().get(name) or f"`{name}"


def _path(word: str) -> str:
    return word.removeprefix("./").removesuffix("()").removesuffix("/**").removesuffix("/*").rstrip("/") or word


def is_name(term: str) -> bool:
    return term.startswith("`")


def is_number(term: str) -> bool:
    return term[0] == "#"


def is_exact(term: str) -> bool:
    """Whether `term` is a name, a number or a tool, which no other wording can stand for."""
    return term[0] in "`#" or term in tools()


def words_in(name: str) -> list[str]:
    return _WORD.findall(name)


def program(term: str) -> tuple[str, str]:
    """A command's program and its arguments. Any other term is all program."""
    first, _, arguments = term.removeprefix("`").partition(" ")
    return tools().get(first, first), arguments
