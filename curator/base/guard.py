"""A guard. The hook loads this file, so it imports little."""

import zlib
from typing import NamedTuple

REMIND, BLOCK = "remind", "block"


class Guard(NamedTuple):
    rule: str
    # Its trigger is one of these two: a program and words that its arguments include, or a glob over edited files.
    command: str = ""
    path: str = ""
    mode: str = REMIND
    # It stays silent if this command has run since the last edit.
    unless: str = ""
    # The commands that the rule itself asks for. `uv run pytest` does not break a rule against `pytest`.
    advised: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"{zlib.crc32(ascii((self.rule, self.command, self.path, self.unless)).encode()):08x}"

    def is_akin_to(self, other: "Guard") -> bool:
        return self.rule == other.rule or (self.command, self.path) == (other.command, other.path)

    @property
    def awaited(self) -> tuple[str, ...]:
        """The commands that the rule wants run first. An agent that does so has heeded it."""
        if self.unless:
            return (self.unless,)
        return self.advised if "before " in self.rule.lower() else ()

    @property
    def fields(self) -> dict[str, str]:
        """As its file has them."""
        return {name: getattr(self, name) for name in FIELDS if getattr(self, name)}

    @property
    def described(self) -> str:
        """As a person types it, too."""
        trigger = f"edits to {self.path}" if self.path else self.command
        unless = f" unless {self.unless}" if self.unless else ""
        return f"{'block' if self.mode == BLOCK else 'remind on'} {trigger}{unless}"


FIELDS = Guard._fields[:5]
