"""Commands that guidance recommends, and that sessions show failing."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from curator.audit import fixes
from curator.audit.finding import FailingCommand, Finding
from curator.audit.passages import Passage, line_of
from curator.base.text import counted
from curator.guidance.discovery import folder_of

_CHANGE_OF_FOLDER = re.compile(r"\bcd ([\w./-]+)")
_NAMED_FOLDER = re.compile(r"\b(?:from|in|inside|under)(?: the)? `([\w./-]+?)(?:/`|` (?:folder|directory))", re.I)
_LINES_BACK = 30


def failing_commands(found: Sequence[Passage], failing: Sequence[FailingCommand]) -> Iterator[Finding]:
    for passage in found if failing else ():
        stated = _folder_of(passage)
        for span in passage.commands:
            folder = posixpath.normpath([stated, *_CHANGE_OF_FOLDER.findall(span)][-1])
            for known in failing:
                prefix = f"cd {folder} && " if folder != "." and not known.fails_anywhere else ""
                if any(f"{prefix}{step} ".startswith(f"{known.command} ") for step in (span, *span.split(" && "))):
                    yield _failure(passage, span, known)


def _folder_of(passage: Passage) -> str:
    """Where the guidance says to run a command. That it fails somewhere else is no fault of the guidance."""
    named = _NAMED_FOLDER.findall(f"{passage.lead} {passage.text}")
    if passage.block.kind == "fence":
        first = max(passage.block.start, passage.line - _LINES_BACK)
        named += _CHANGE_OF_FOLDER.findall("".join(passage.file.document.lines[first : passage.line]))
    return named[-1] if named else folder_of(passage.file.target)


def _failure(passage: Passage, span: str, known: FailingCommand) -> Finding:
    message = f"`{known.command}` failed {counted(known.failures, 'time')} in sessions, and has not worked since"
    message += f"; `{known.worked_instead}` worked." if known.worked_instead else "."
    is_clear = known.worked_instead and known.worked_instead not in passage.text and known.command in span
    fix = fixes.corrected(passage, span, span.replace(known.command, known.worked_instead, 1)) if is_clear else None
    return Finding("failing", passage.file.target, line_of(passage, span), message, passage.text, fix)
