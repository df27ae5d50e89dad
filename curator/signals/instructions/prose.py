"""What a person wrote in a prompt, as against the logs, code and quotations that they pasted into it."""

import re
import unicodedata
from typing import NamedTuple

from curator.base.limits import PROMPT_CHARS
from curator.markdown.inline import LIST_MARKER

_FENCE = re.compile(r"```|~~~")
_HEADING = re.compile(r"#{1,6} +\S|\*\*[^*]{1,60}\*\*:?$")
_BOLD = re.compile(r"(`[^`]*`|/\*\*(?![\w.,;:])|(?<!\S)\*\*/)|\*\*")  # the stars of code and of a glob stay
# People type more kinds of list marker than Markdown has.
_BULLET = re.compile(rf"(?:{LIST_MARKER}|•|\(\d\d?[.)]|[a-z]\)) +(?:\[[ x]\] +)?|\d\d?[、．）]|[・●]")
_PASTED_START = re.compile(
    r"[>|$%│┃╭╰├└⎿⏺✓✔✖✗⨯❯➜{}]|//|/\*|\*/|#\S|<[/!?a-zA-Z]|@@|\+\+\+|---|\[(?!REDACTED|Image)[^\]]{1,40}\]"
    r"|\d{1,4}[-/:]\d\d[-/:]\d\d|\d+ *[|→]|at \S+ \(|File \"|Traceback|PS [A-Z]:|[\w.-]{1,40}@[\w.-]{1,40}[: ]"
    r"|(?i:hint|help|warn|warning|error|fatal|info|debug|remote|usage|caused by)(?:\[\w+\])?:"
    r"|npm (?:ERR|WARN|error|warn|notice)|(?:ERROR|WARN|WARNING|INFO|DEBUG|FAIL|FAILED|PASS)\b"
    r"|[\w.]{0,60}(?:Error|Exception|Warning):|\S{1,200}:\d+[:)]|\"[\w-]{1,60}\":"
    r"|(?:const|let|var) \w+ ?[=:]|(?:def|func|fn|function|class) \w+[(:]|import [{\w*].{0,80} from ['\"]"
)
_PASTED_END = re.compile(r"(?:[{}]|[)\]'\"];|=>|\|)$")
_BOX = re.compile("[│┃]")  # the frame of a terminal's pane
# An error quoted in the middle of a line runs to the end of it.
_PASTED_TAIL = re.compile(
    r"\b(?:[A-Za-z]{0,40}(?:Error|Exception|Warning)|error|warning|ERROR|WARN|fatal|hint): "
    r"|(?<!\S)\S{1,200}\.\w{1,8}(?::\d+(?::\d+)?:|:\d+:\d+|\(\d+,\d+\):) "
)
# From here on somebody else speaks: a bot's signature or layout, a comment's place in a file, a prompt for another
# model, or whatever the user hands over with "the reviewer says:".
_REVIEW = re.compile(
    r"(?i)\[bot\]|\b(?:coderabbit\w*|bugbot|copilot|bot)(?: commented|:)|\b(?:commented|reviewed) \w+ \w+ ago\b"
    r"|<details>|(?:potential issue|nitpick)[*_:]|(?:high|medium|low) severity|\[p[0-3]\]"
    r"|\b(?:around|comment on) lines? \+?\d|\(lines? \d|\.\w{1,8}(?::|#L)\d+-L?\d|(?:^|(?<=[.:] ))(?-i:You are an? )"
    r"|\b(?<!my )(?<!\bi )(?:review(?:er)?s?|comments?|findings?|suggestions?|(?:pr|this) feedback|says|said|wrote)"
    r"(?: (?:from|by|on|in|of)(?: [\w#@'-]+){1,4})?:(?!\S)"
)
_DOCUMENT_CHARS = 2_000


class Prose(NamedTuple):
    text: str  # a line for each paragraph, heading or list item
    items: frozenset[int]  # where in `text` the list items begin
    has_paste: bool
    is_document: bool  # a specification, a plan or a brief, rather than a remark
    review_from: int  # where in `text` somebody else's review starts; its length if there is none


def prose_of(prompt: str) -> Prose:
    prompt = unicodedata.normalize("NFC", prompt[:PROMPT_CHARS])
    parts = _FENCE.split(prompt)
    lines: list[tuple[str, bool]] = []
    review_line: int | None = None
    headings, has_paste, wrapped = 0, len(parts) > 1, False
    for raw in "\n\n".join(parts[::2]).splitlines():
        line = " ".join(raw.split()).rstrip("\\")
        if review_line is None and _REVIEW.search(line):
            review_line = len(lines)
        bullet = _BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        if _HEADING.match(line):
            headings += 1
            line = line.strip("#*: ") + ":"
        typed = without_bold(_typed_part(line, indented=raw.startswith(("    ", "\t")) and not bullet))
        has_paste |= len(typed) < len(without_bold(line))
        may_go_on = typed and wrapped and not bullet
        if may_go_on and (raw.startswith("  ") or (typed[0].islower() and len(lines[-1][0]) < 101)):
            lines[-1] = (f"{lines[-1][0]} {typed}", lines[-1][1])
        elif typed:
            lines.append((typed, bool(bullet)))
        wrapped = len(typed) > 70 and typed[-1] not in ".!?:。"
    text = "\n".join(line for line, _ in lines)
    is_document = headings > 1 or len(text) > _DOCUMENT_CHARS
    return Prose(text, _item_starts(lines), has_paste, is_document, _review_start(lines, review_line))


def without_bold(text: str) -> str:
    return _BOLD.sub(lambda match: match[1] or "", text)


def _typed_part(line: str, *, indented: bool) -> str:
    is_code = indented and re.search("[=(:#]", line)
    if _PASTED_START.match(line) or _PASTED_END.search(line[-3:]) or is_code or _BOX.search(line):
        return ""
    tail = _PASTED_TAIL.search(line) if ":" in line else None
    return line[: tail.start()].rstrip() if tail else line


def _review_start(lines: list[tuple[str, bool]], number: int | None) -> int:
    before = sum(len(line) + 1 for line, _ in lines[:number])
    mark = _REVIEW.search(lines[number][0]) if number is not None and number < len(lines) else None
    return before + (mark.start() if mark else 0)


def _item_starts(lines: list[tuple[str, bool]]) -> frozenset[int]:
    starts, offset = set(), 0
    for line, is_item in lines:
        if is_item:
            starts.add(offset)
        offset += len(line) + 1
    return frozenset(starts)
