"""Splitting a shell script into words, redirections and operators, in linear time."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple


class Token(NamedTuple):
    # An "output" is the redirection that sends standard output to a file. The value of either is its target.
    kind: Literal["word", "output", "redirection", "operator"]
    value: str
    start: int
    end: int


_NEXT = re.compile(
    r"(?:[ \t\r]|\\\r?\n|#[^\n]*+)*+"
    r"(?:(?P<redirection>(?:\d{0,2}+|[&*])(?:<<<|<<-?|>>|[<>]&|>\||<>|[<>](?!\()))[ \t]*+"
    r"|(?P<operator>&&|\|\||\|&|[;&|()\n])"
    r"""|(?P<plain>[^ \t\r\n;&|()<>"'`\\$]++(?![<>]\(|["'`\\$(])))?"""
)
_PIECE = re.compile(
    r"""(?P<plain>[^ \t\r\n;&|()<>"'`\\$]++|`[^`]*+`|\$\{[^}\n]{0,200}+\}|\$(?![('])|`)"""
    r"""|'(?P<single>[^']*+)'?|\$'(?P<ansi>(?:[^'\\]|\\.)*+)'?|(?P<double>")|(?P<nested>[$<>]\(|(?<==)\()"""
    r"""|\\(?P<escaped>[^\w.\n\r-])|(?P<continued>\\\r?\n)|(?P<backslash>\\)""",
    re.DOTALL,
)
_IN_DOUBLE_QUOTES = re.compile(r"""\\(["\\$`\n])|(\$\()|"|\Z""")
_HEREDOC = r"""(?<!<)<<-?[ \t]?\\?["']?(?P<delimiter>[A-Za-z_][\w-]*+)["']?"""
_IN_PARENTHESES = re.compile(rf"""[()]|\\.|'[^'\n]*+'|"[^"\n]*+"|{_HEREDOC}""")
_EXPANDING = re.compile(r"""\\.|["'`]|[$<>]\(""", re.DOTALL)
_TO_A_FILE = (">", ">>", ">|", "1>", "1>>", "&>", "&>>")
_ANSI_ESCAPES = {"n": "\n", "t": "\t"}


def tokens(script: str) -> Iterator[Token]:
    position = 0
    delimiters: list[str] = []
    while match := _NEXT.match(script, position):
        kind, position = match.lastgroup, match.end()
        if kind == "plain":
            yield Token("word", match[kind], *match.span(kind))
        elif kind == "operator":
            yield Token("operator", match[kind], *match.span(kind))
            if match[kind] == "\n":
                for delimiter in delimiters:
                    position = _after_heredoc(script, position, delimiter)
                delimiters = []
        elif kind == "redirection":
            target, position = _word(script, position)
            if match[kind].lstrip("0123456789") in ("<<", "<<-"):
                delimiters.append(target.lstrip("\\"))
            yield Token("output" if match[kind] in _TO_A_FILE else "redirection", target, match.start(kind), position)
        elif position < len(script):
            value, position = _word(script, position)
            yield Token("word", value, match.end(), position)
        else:
            return


def substitutions(word: str) -> Iterator[str]:
    """The scripts that a shell runs to expand a word, which is given as it was written."""
    position, is_in_double_quotes = 0, False
    while match := _EXPANDING.search(word, position):
        mark, position = match[0], match.end()
        if mark == '"':
            is_in_double_quotes = not is_in_double_quotes
        elif mark == "`" or (mark == "'" and not is_in_double_quotes):
            end = word.find(mark, position) + 1 or len(word) + 1
            if mark == "`":
                yield word[position : end - 1]
            position = end
        elif mark == "$(" or (mark in ("<(", ">(") and not is_in_double_quotes):
            position = _after_parenthesis(word, position)
            yield word[match.end() : position].removesuffix(")")


def _word(script: str, position: int) -> tuple[str, int]:
    """A backslash before a letter or a dot stays, since there it is far more often Windows' separator."""
    pieces = []
    while match := _PIECE.match(script, position):
        kind, position = match.lastgroup or "", match.end()
        if kind == "double":
            piece, position = _double_quoted(script, position)
        elif kind == "nested":
            position = _after_parenthesis(script, position)
            piece = script[match.start() : position]
        elif kind == "ansi":
            piece = re.sub(r"\\(.)", lambda escape: _ANSI_ESCAPES.get(escape[1], escape[1]), match[kind])
        else:
            piece = "" if kind == "continued" else match[kind]
        pieces.append(piece)
    return "".join(pieces), position


def _double_quoted(script: str, position: int) -> tuple[str, int]:
    pieces = []
    while match := _IN_DOUBLE_QUOTES.search(script, position):
        pieces.append(script[position : match.start()])
        position = match.end()
        if match[1]:
            pieces.append(match[1].strip("\n"))
        elif match[2]:
            position = _after_parenthesis(script, position)
            pieces.append(script[match.start() : position])
        else:
            break
    return "".join(pieces), position


def _after_parenthesis(script: str, position: int) -> int:
    depth = 1
    while depth and (match := _IN_PARENTHESES.search(script, position)):
        position = match.end()
        if match["delimiter"]:
            position = _after_heredoc(script, position, match["delimiter"])
        depth += {"(": 1, ")": -1}.get(match[0], 0)
    return len(script) if depth else position


def _after_heredoc(script: str, position: int, delimiter: str) -> int:
    while position < len(script):
        end = script.find("\n", position) + 1 or len(script)
        line, position = script[position:end], end
        if line.lstrip("\t").rstrip() == delimiter:
            break
    return position
