"""Markdown syntax that can be read without parsing a document. It imports only `re`, so a hook can afford it."""

import re

Span = tuple[int, int]

BULLET = r"[-*+]"
LIST_MARKER = rf"(?:{BULLET}|\d{{1,9}}[.)])"
# What starts a line without being part of what it says: indentation, quote marks and a list marker.
LINE_PREFIX = re.compile(rf"[ \t>]*+(?:{LIST_MARKER}[ \t]++)?")
CODE_SPAN = re.compile(r"``(?:[^`]|`(?!`)){1,400}+``|`[^`]{1,400}+`")
COMMENT = re.compile(r"<!--([^<>]{0,1000}+)>")
SUPERSEDES = re.compile(r"\(supersedes:(?:[^()]|\([^()]{0,400}+\)){0,2000}+\)", re.IGNORECASE)

# Group 1 is the label. Group 2 is the destination, which may stand in angle brackets.
_DESTINATION = r"(<[^<>\n]{1,400}+>|(?:[^\s()<]|\([^\s()]{0,100}+\)){1,400}+)"
LINK = re.compile(
    rf"!?(?<!\\)\[((?:[^\[\]]|\[[^\[\]]{{0,100}}+\]){{0,300}}+)\]\( ?{_DESTINATION}(?: [\"'][^)]{{0,200}}+| )?\)"
)
LINK_DEFINITION = re.compile(rf"\s{{0,3}}\[([^\]^]{{1,300}}+)\]:\s++{_DESTINATION}")
# Group 1 is the path. Hosts follow it only after white space.
IMPORT = re.compile(r"(?<!\S)@([\w.~/][\w./-]{0,300}(?<!\.))")
_FENCE = re.compile(r"\s*+(`{3,}+(?!.*`)|~{3,}+)")


def flat(text: str) -> str:
    """`text` on one line, without its list markers and quote marks."""
    return " ".join(word for line in re.split(r"[\r\n]", text) for word in LINE_PREFIX.sub("", line, 1).split())


def blanked(pattern: re.Pattern[str], text: str, filler: str = "\x00") -> str:
    """`text` with each match covered, so that offsets still hold."""
    return pattern.sub(lambda match: filler * len(match[0]), text)


def code_spans(text: str) -> list[str]:
    return [" ".join(match[0].strip("`").split()) for match in CODE_SPAN.finditer(text)]


def fenced_lines(lines: list[str]) -> set[int]:
    """The numbers of the lines in closed code fences, the fences included."""
    fenced: set[int] = set()
    start, mark = 0, ""
    for number, line in enumerate(lines):
        fence = _FENCE.match(line)
        if fence and not mark:
            start, mark = number, fence[1]
        elif fence and fence[1].startswith(mark) and fence[1] == line.strip():
            fenced.update(range(start, number + 1))
            mark = ""
    return fenced


def imports(text: str) -> list[str]:
    """The paths that a file's text imports with `@path`, outside code and comments."""
    lines = text.splitlines()
    fenced = fenced_lines(lines)
    # Line by line, so that a stray backtick cannot hide what follows it.
    prose = "\n".join(blanked(CODE_SPAN, line) for number, line in enumerate(lines) if number not in fenced)
    return IMPORT.findall(blanked(COMMENT, prose))


def without_supersedes(text: str) -> str:
    if SUPERSEDES.search(text):
        for note in reversed(list(SUPERSEDES.finditer(blanked(CODE_SPAN, text)))):
            text = text[: note.start()].rstrip() + text[note.end() :]
    return text.strip()
