"""A wish to change the guidance, and the exact change that would meet it."""

from dataclasses import dataclass, replace
from typing import Any

from curator.base.files import FileChange
from curator.base.guard import Guard
from curator.base.records import Edit
from curator.base.text import counted, one_line
from curator.guidance.index import Rule


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    # Empty to let routing choose.
    target: str = ""
    section: str = ""
    # The existing text that is rewritten, removed or moved.
    replaces: str = ""
    # EXTRACT moves the main file's section `replaces` to the page `target`.
    action: Edit = Edit.ADD
    paths: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    personal: bool = False
    # The wording before it was edited. What that contradicts is still replaced, unless the edit agrees with it.
    original: str = ""
    # The branch on which the lesson came up, which may have what this checkout lacks.
    learned_on: str = ""
    # It puts a name in the guidance right, so an `@path` in it is meant as an import.
    is_correction: bool = False
    # In a step: which of the places that say `replaces`, from 0.
    occurrence: int = 0
    # For EXTRACT: the file that has the section, if it is not the main one.
    source: str = ""
    # For SEVERAL, whose `text` only describes them. Each names its file.
    steps: tuple["Request", ...] = ()

    @property
    def as_a_step(self) -> dict[str, Any]:
        names = ("text", "target", "section", "replaces", "action", "source", "occurrence")
        return {name: getattr(self, name) for name in names}

    @classmethod
    def of_step(cls, step: dict[str, Any]) -> "Request":
        return replace(cls(**step), action=Edit(step["action"]))


@dataclass(frozen=True, slots=True)
class Plan:
    target: str
    section: str
    # As it is written.
    text: str
    changes: tuple[FileChange, ...]
    diff: str
    warnings: tuple[str, ...] = ()
    # An existing rule on the same subject, which stays. Whether the two agree is for the reviewer to judge.
    related: Rule | None = None
    # No existing line is changed or removed.
    only_adds: bool = False
    # The guard that it writes; or else one that the reviewer might add.
    guard: Guard | None = None
    suggested_guard: Guard | None = None
    other_files: int = 0

    @property
    def place(self) -> str:
        """Its target, for a person. A fix in several places may change other files as much."""
        return f"{self.target} and {counted(self.other_files, 'other file')}" if self.other_files else self.target

    @property
    def related_note(self) -> str:
        rule = self.related
        return f"A similar line stays as it is ({rule.target}:{rule.line}): {one_line(rule.text, 200)}" if rule else ""
