"""Tools and styles that compete for one job, from `rivals.toml`."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Family:
    name: str
    members: frozenset[str]
    # Concepts that name the job, and so add nothing beside a member.
    job: frozenset[str]
    # For members that are everyday words: they compete only beside one of these concepts.
    beside: frozenset[str]


@cache
def _table() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("rivals.toml").read_text(encoding="utf-8"))


def spellings() -> Iterator[tuple[str, str]]:
    """Each way to write a tool's name, with the tool."""
    for entry in _table().values():
        for tool in entry.get("tools", "").split():
            names = tool.split("|")
            yield from ((name, names[0]) for name in names)


@cache
def tools() -> dict[str, str]:
    return dict(spellings())


@cache
def _by_member() -> dict[str, tuple[Family, ...]]:
    found: dict[str, tuple[Family, ...]] = {}
    for name, entry in _table().items():
        listed = f"{entry.get('tools', '')} {entry.get('concepts', '')}".split()
        members = frozenset(member.partition("|")[0] for member in listed)
        family = Family(
            name, members, frozenset(entry.get("job", "").split()), frozenset(entry.get("beside", "").split())
        )
        for member in members:
            found[member] = (*found.get(member, ()), family)
    return found


def families(term: str) -> tuple[Family, ...]:
    return _by_member().get(term, ())


def are_rivals(one: str, other: str) -> bool:
    return one != other and any(other in family.members for family in families(one))
