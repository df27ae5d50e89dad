"""Patterns for paths, with `**` and braces, as hosts take them."""

import re
from fnmatch import fnmatchcase

_BRACES = re.compile(r"\{([^{}]*+)\}")
_MOST_ALTERNATIVES = 256


def alternatives(pattern: str) -> list[str]:
    """`*.{ts,tsx}` as `*.ts` and `*.tsx`."""
    done: list[str] = []
    waiting = [pattern.removeprefix("./").lstrip("/")]
    while waiting and len(done) + len(waiting) < _MOST_ALTERNATIVES:
        current = waiting.pop()
        if braces := _BRACES.search(current):
            before, after = current[: braces.start()], current[braces.end() :]
            waiting += [before + part.strip() + after for part in braces[1].split(",")]
        else:
            done.append(current)
    return done


def matches(pattern: str, path: str) -> bool:
    """Leniently, since hosts differ: a pattern may match at any depth, and a folder covers what is in it."""
    parts = path.split("/")
    return any(_ends(each, parts, set(range(len(parts)))) for each in alternatives(pattern))


def matches_whole(pattern: str, path: str) -> bool:
    parts = path.lstrip("/").split("/")
    return any(len(parts) in _ends(each, parts, {0}) for each in alternatives(pattern))


def covers(pattern: str, path: str) -> bool:
    """As in .gitignore: a bare name matches at any depth, and a folder covers what is in it."""
    parts = path.lstrip("/").split("/")
    starts = {0} if "/" in pattern.rstrip("/") else set(range(len(parts)))
    return any(_ends(each, parts, starts) for each in alternatives(pattern))


def literal_of(pattern: str) -> str:
    """The longest text that every match holds."""
    return max(re.split(r"[*?/~]|\[[^\]]*\]|\{.*\}", pattern.removeprefix("./")), key=len)


def _ends(pattern: str, parts: list[str], starts: set[int]) -> set[int]:
    """The places in `parts` at which a match can end."""
    reached = starts
    for segment in pattern.rstrip("/").split("/"):
        if segment == "**" and reached:
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and _is_like(parts[at], segment)}
    return reached


def _is_like(name: str, segment: str) -> bool:
    """Web frameworks name folders `[id]`."""
    return name == segment or fnmatchcase(name, segment)
