"""The guidance as a request shows it: whole if it fits, and else its headings with the lines that bear on the batch."""

from typing import NamedTuple

from curator.base.text import one_line
from curator.drafter.relevance import most_relevant
from curator.guidance import discovery, routing
from curator.guidance.index import Guidance, GuidanceFile
from curator.markdown.blocks import CONTAINERS
from curator.redaction.redact import redact

_BLOCK_CHARS = 1_500
_PARTLY = " (in part)"


class _Block(NamedTuple):
    file: GuidanceFile
    text: str
    is_heading: bool


class GuidanceExcerpts:
    def __init__(self, guidance: Guidance) -> None:
        self._guidance, self._main = guidance, routing.main_file(guidance)
        self._files = sorted(guidance.files, key=lambda file: file.target != self._main)
        self._blocks = [block for file in self._files for block in _blocks_of(file)]

    @property
    def chars(self) -> int:
        """Of all of it."""
        titles = sum(len(self._title(file)) + len(_PARTLY) + 2 for file in self._files)
        return len(self._preface()) + titles + sum(len(block.text) + 1 for block in self._blocks)

    def text(self, wanted: set[str], room: int) -> str:
        parts, shown = [self._preface()], self._chosen(wanted, room - len(self._preface()))
        for file in self._files:
            own = [at for at, block in enumerate(self._blocks) if block.file is file]
            if lines := [self._blocks[at].text for at in own if at in shown]:
                parts.append("\n".join([self._title(file) + _PARTLY * (len(lines) < len(own)), *lines]))
        return "\n\n".join(parts)

    def _chosen(self, wanted: set[str], room: int) -> set[int]:
        """What every session loads comes first, and its headings before its text. The other files share the rest."""
        always = {at for at, block in enumerate(self._blocks) if self._is_always_loaded(block.file)}
        headings = {at for at in always if self._blocks[at].is_heading}
        others = set(range(len(self._blocks))) - always
        chosen: set[int] = set()
        for group, share in ((headings, 0.3), (always - headings, 0.85 if others else 1.0), (others, 1.0)):
            positions = sorted(group)
            texts = [self._blocks[at].text for at in positions]
            for at in (positions[each] for each in most_relevant(texts, wanted, int(room * share))):
                if (cost := self._cost(at, chosen)) <= room:
                    chosen.add(at)
                    room -= cost
        return chosen

    def _cost(self, at: int, chosen: set[int]) -> int:
        block = self._blocks[at]
        has_title = any(self._blocks[other].file is block.file for other in chosen)
        return len(block.text) + 1 + (0 if has_title else len(self._title(block.file)) + len(_PARTLY) + 2)

    def _is_always_loaded(self, file: GuidanceFile) -> bool:
        return file.target == self._main or file.target in discovery.ROOT_FILES

    def _preface(self) -> str:
        is_missing = all(file.target != self._main for file in self._files)
        return f"The main file is {self._main}{', which does not exist yet' * is_missing}."

    def _title(self, file: GuidanceFile) -> str:
        return f"=== {file.target}{' (the user’s own, for all projects)' * (file.kind == 'personal')}"


def _blocks_of(file: GuidanceFile) -> list[_Block]:
    lines, blocks = file.document.lines, []
    for block in file.document.blocks:
        if block.kind not in (*CONTAINERS, "hr"):
            text = one_line(redact("".join(lines[block.start : block.end])), _BLOCK_CHARS)
            blocks.append(_Block(file, text, block.kind == "heading"))
    return blocks
