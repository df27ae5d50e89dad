"""The files of guards: the team's in each checkout, and the user's own. An edit leaves every other byte as it is."""

import json
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from curator.base import gate, locations
from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.base.guard import FIELDS, Guard
from curator.base.limits import CONFIG_BYTES, GUARDS
from curator.guards import making
from curator.guidance.discovery import is_personal

_HEADER = re.compile(r"^(?:\ufeff)?[ \t]*\[\[\s*guards\s*\]\]", re.MULTILINE)
# Comments after an entry's last key introduce the next one.
_TRAILING = re.compile(r"(?:^[ \t]*(?:#.*)?\r?(?:\n|\Z))*\Z", re.MULTILINE)


class Entry(NamedTuple):
    guard: Guard
    file: "GuardFile"
    line: int


class GuardFile(NamedTuple):
    path: Path
    # None for the user's own.
    root: Path | None

    @classmethod
    def of(cls, root: Path | None) -> "GuardFile":
        return cls(Path(locations.guards_file(str(root or ""))), root)

    @classmethod
    def for_rule_in(cls, target: str, root: Path) -> "GuardFile":
        """A personal rule gets a personal guard."""
        return cls.of(None if is_personal(target) else root)

    @property
    def name(self) -> str:
        return gate.named(self.path, self.root)

    def read(self) -> tuple[list[Entry], list[str]]:
        """Its guards, and what is wrong with the rest. A file that cannot be read has none."""
        if not os.path.lexists(self.path):
            return [], []
        try:
            text = gate.read_settings(self.path, self.root)
            tables = self._tables(text)
        except CuratorError as error:
            return [], [str(error)]
        entries, problems = [], []
        lines = [text.count("\n", 0, header.start()) + 1 for header in _HEADER.finditer(text)]
        for number, table in enumerate(tables):
            line = lines[number] if len(lines) == len(tables) else 1
            try:
                if unknown := sorted(table.keys() - set(FIELDS)):
                    raise CuratorError(f"`{unknown[0]}` is no key of a guard. They are {', '.join(FIELDS)}.")
                entries.append(Entry(making.from_fields(table), self, line))
            except CuratorError as error:
                problems.append(f"{self.name}:{line}: {error}")
        return entries, problems

    def change(self, add: Sequence[Guard] = (), remove: Sequence[Guard] = ()) -> FileChange:
        """A guard that is added in another mode takes the place of the one that is there."""
        held = self.guards_in(gate.read_settings(self.path, self.root).encode())
        remove = [*remove, *(each for each in held if each not in add and each.id in (new.id for new in add))]
        before = gate.read(self.path, self.root, CONFIG_BYTES)
        return FileChange(self.path, self.root, before, self.edited(before, add, remove))

    def edited(self, content: bytes | None, add: Sequence[Guard], remove: Sequence[Guard]) -> bytes | None:
        """None where nothing would be left."""
        text = (content or b"").decode(errors="surrogateescape")
        tables, newline = self._tables(text), "\r\n" if "\r\n" in text else "\n"
        starts = [header.start() for header in _HEADER.finditer(text)]
        if len(starts) != len(tables):
            raise CuratorError(f"{self.name} does not have each guard under `[[guards]]`, so edit it by hand.")
        for table, start, end in reversed(list(zip(tables, starts, [*starts[1:], len(text)], strict=False))):
            if _guard_in(table) in remove:
                trailing = _TRAILING.search(text[start:end])
                rest = text[start + trailing.start() if trailing else end :]
                text = re.sub(r"(?<=\n)\r?\n\Z", "", text[:start]) + rest if start else rest.lstrip("\r\n")
        for guard in (each for each in add if each not in map(_guard_in, self._tables(text))):
            gap = "" if not text else newline if text.endswith("\n") else newline * 2
            keys = (f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in guard.fields.items())
            text += gap + newline.join(["[[guards]]", *keys, ""])
        self._tables(text)
        return text.encode(errors="surrogateescape") if text.strip() else None

    def guards_in(self, content: bytes | None) -> list[Guard]:
        return list(filter(None, map(_guard_in, self._tables((content or b"").decode(errors="replace")))))

    def _tables(self, text: str) -> list[dict[str, Any]]:
        try:
            document = tomllib.loads(text.removeprefix("\ufeff"))
        except (ValueError, RecursionError) as error:
            raise CuratorError(f"{self.name} is not valid TOML: {error}.") from error
        tables = document.pop("guards", [])
        if document or not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise CuratorError(f"{self.name} must hold only guards, each under a line `[[guards]]`.")
        if len(tables) > GUARDS:
            raise CuratorError(f"{self.name} is over the limit of {GUARDS:,} guards.")
        return tables


def in_force(root: Path) -> list[Entry]:
    """The checkout's, and then the user's own."""
    return [entry for place in (root, None) for entry in GuardFile.of(place).read()[0]]


def problems(root: Path) -> list[str]:
    return [problem for place in (root, None) for problem in GuardFile.of(place).read()[1]]


def _guard_in(table: dict[str, Any]) -> Guard | None:
    try:
        return making.from_fields(table)
    except CuratorError:
        return None
