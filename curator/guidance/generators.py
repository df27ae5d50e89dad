"""Guidance that a tool makes from other files, and would make again without a rule that was added to it."""

import posixpath
import re
from contextlib import suppress

from curator.base.errors import CuratorError
from curator.guidance import discovery
from curator.guidance.index import Guidance, GuidanceFile
from curator.markdown import markers

_HEADER_LINES = 5
_NAMED_SOURCE = re.compile(r"(?i)\b(?:source(?: file| of truth)?:|from|edit)\s+[`'\"]?([\w./-]{1,200}\.md)\b")
# "Generated from README.md" may only tell how a file began.
_STILL_GENERATED = re.compile(r"(?i)(?:do not|don't|never) (?:edit|modify)|source(?: file| of truth)?:|auto-?generated")


def is_generated(guidance: Guidance, file: GuidanceFile) -> bool:
    return markers.says_generated(file.document.lines[:_HEADER_LINES]) or bool(source_folder(guidance, file))


def source_folder(guidance: Guidance, file: GuidanceFile) -> str:
    return guidance.source_folder if file.target in discovery.ROOT_FILES else ""


def source_of(guidance: Guidance, file: GuidanceFile) -> str:
    """The file that its header says it is made from; empty if it names none that exists."""
    header = "".join(line[:400] for line in file.document.lines[:_HEADER_LINES]) if is_generated(guidance, file) else ""
    for name in _NAMED_SOURCE.findall(header) if _STILL_GENERATED.search(header) else ():
        with suppress(CuratorError):
            source = guidance.open(posixpath.join(discovery.folder_of(file.target), name))
            if source.content is not None and source is not file:
                return source.target
    return ""


def made_from(guidance: Guidance, source: GuidanceFile) -> list[str]:
    return [file.target for file in guidance.root_files if source_of(guidance, file) == source.target]
