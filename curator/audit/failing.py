"""Commands that guidance recommends, and that sessions show failing."""

import re
from collections.abc import Iterator, Sequence

from curator.audit import fixes
from curator.audit.finding import FailingCommand, Finding, FindingKind
from curator.audit.passages import Passage, line_of
from curator.base.text import counted
from curator.guidance.discovery import folder_of
from curator.shell import parsing

_NAMED_FOLDER = re.compile(r"\b(?:from|in|inside|under)(?: the)? `([\w./-]+?)(?:/`|` (?:folder|directory))", re.I)
_LINES_BACK = 30


def failing_commands(found: Sequence[Passage], failing: Sequence[FailingCommand]) -> Iterator[Finding]:
    failed_calls = {known: call for known in failing for call in parsing.parse(known.command)[-1:]}
    for passage in found if failing else ():
        for span in passage.commands:
            for call in parsing.parse(span):
                for known, failed in failed_calls.items():
                    # A variable that the guidance sets may be what the failed call lacked.
                    is_same = call.argv[: len(failed.argv)] == failed.argv and not call.env
                    if is_same and (known.fails_anywhere or failed.directory == (call.directory or _folder(passage))):
                        yield _finding(passage, span, known)


def _folder(passage: Passage) -> str:
    """Where the guidance says to run a command. That it fails somewhere else is no fault of the guidance."""
    named = [folder_of(passage.file.target), *_NAMED_FOLDER.findall(f"{passage.lead} {passage.text}")]
    if passage.block.kind == "fence":
        first = max(passage.block.start + 1, passage.line - _LINES_BACK)
        for line in passage.file.document.lines[first : passage.line]:
            named.append(parsing.final_directory(line.strip().removeprefix("$ ")) or named[-1])
    return parsing.join_path("", named[-1])


def _finding(passage: Passage, span: str, known: FailingCommand) -> Finding:
    message = f"`{known.command}` failed {counted(known.failures, 'time')} in sessions, and has not worked since"
    message += f"; `{known.worked_instead}` worked." if known.worked_instead else "."
    is_clear = known.worked_instead and known.worked_instead not in passage.text and known.command in span
    fix = fixes.corrected(passage, span, span.replace(known.command, known.worked_instead, 1)) if is_clear else None
    return Finding(FindingKind.FAILING, passage.file.target, line_of(passage, span), message, passage.text, fix)
