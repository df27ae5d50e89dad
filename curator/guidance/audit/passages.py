"""The passages of a file that the audit reads, and the smallest fix for a stale part of one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from curator.guidance import links, prose
from curator.guidance.blocks import Block
from curator.guidance.document import item_of
from curator.guidance.library import GuidanceFile
from curator.guidance.planning import Request

_SHELL_FENCES = ("", "sh", "bash", "zsh", "shell", "console")
_EXAMPLE = re.compile(
    r"\b(?:examples?|e\.g|for instance|templates?|samples?|bad|wrong|incorrect|anti-?patterns?)\b", re.I
)
_LINK = re.compile(r"\[[^\]]{0,300}+\]\([^)]{0,400}+\)")
_POINTER_WORDS = 18


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence, a table's row, or a line of a shell fence."""

    file: GuidanceFile
    block: Block
    line: int
    text: str

    @property
    def commands(self) -> list[str]:
        """The code that it puts forward."""
        if self.block.kind == "fence":
            return [re.sub(r"\s#.*", "", self.text).removeprefix("$ ")]
        return prose.recommended(_LINK.sub("", self.text))

    @property
    def section(self) -> str:
        return self.file.document.section_at(self.block.start).title

    def corrected(self, old: str, new: str) -> Request:
        text = re.sub(rf"(?<![\w-])(?<![\w-][/.:]){re.escape(old)}(?![\w-]|[.:]\w)", lambda _: new, self.text)
        return self._request(text, "rewrite")

    def without(self, stale: str) -> Request | None:
        """Drop the pointer to what is gone. What else the passage says, stays."""
        if self.block.kind != "paragraph":
            return None
        parts = [self.text[start:end] for start, end in prose.clauses(self.text)]
        pointers = [part for part in parts if stale in part]
        if not pointers or not all(_only_points(part, stale) for part in pointers):
            return None
        if kept := [part for part in parts if part not in pointers]:
            return self._request(prose.as_sentence("; ".join(kept)), "rewrite")
        item, is_alone = item_of(self.block), len(prose.sentences(self.block.text)) == 1
        if is_alone and (item is None or item.end > self.block.end):
            return None
        return self._request(f"Remove: {self.text}", "remove")

    def _request(self, text: str, action: str) -> Request:
        return Request(text, self.file.target, self.section, self.text, "remove" if action == "remove" else "rewrite")


def _only_points(part: str, stale: str) -> bool:
    named = [*_LINK.findall(part), *prose.code_spans(_LINK.sub("", part))]
    gives_a_rule = re.search(
        r"\b(?:never|always|must|because|since|only)\b|, (?!which)", prose.blanked(prose.CODE_SPAN, part), re.I
    )
    return all(stale in each for each in named) and len(part.split()) <= _POINTER_WORDS and not gives_a_rule


def passages(file: GuidanceFile) -> Iterator[Passage]:
    """Other tools' blocks and examples are left out."""
    document, introduction = file.document, ""
    for block in document.blocks:
        if block.kind not in ("paragraph", "tr", "fence", "definition", "heading") or block.start in document.managed:
            continue
        section = document.section_at(block.start)
        is_example = _EXAMPLE.search(
            f"{section.title} {introduction if block.parent or block.kind != 'paragraph' else ''}"
        )
        if block.kind == "heading" or (block.kind == "paragraph" and not block.parent):
            introduction = block.text[-120:] if block.text.rstrip("*_ ").endswith(":") else ""
        if is_example or block.kind == "heading":
            continue
        if block.kind == "paragraph":
            for start, end in prose.sentences(block.text):
                yield Passage(
                    file, block, block.start + 1 + block.text.count("\n", 0, start), prose.flat(block.text[start:end])
                )
        elif block.kind != "fence":
            yield Passage(file, block, block.start + 1, prose.flat(document.lines[block.start]))
        elif block.mark in _SHELL_FENCES:
            for number in range(block.start + 1, block.end - 1):
                if (text := document.lines[number].strip()) and not text.startswith("#") and len(text) < 400:
                    yield Passage(file, block, number + 1, text)


def passage_of(found: list[Passage], link: links.Link) -> Passage | None:
    return next((p for p in found if p.block.start <= link.line < p.block.end and link.destination in p.text), None)
