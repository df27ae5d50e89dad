"""The path patterns by which an instruction file says what it applies to."""

import re
from fnmatch import fnmatchcase

_KEY = re.compile(r"^(?:applyTo|paths|globs):[ \t]*+(.*+(?:\r?\n[ \t-].*+)*+)", re.MULTILINE)
_PATTERN = re.compile(r"""(?:\{[^{}]{0,200}+\}|(?<=[/\w])\[[^\]\s]{1,40}+\]|[^\s,"'\[\]])++""")
_BRACES = re.compile(r"\{([^{}]*+)\}")
_MOST_ALTERNATIVES = 256


def patterns_in(front_matter: str) -> list[str]:
    key = _KEY.search(front_matter)
    value = re.sub(r"(?m)(?:^|\s)#.*", "", key[1]) if key else ""
    return [pattern for pattern in _PATTERN.findall(value) if pattern.strip("->|")]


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
    return any(_matches(alternative.rstrip("/").split("/"), parts) for alternative in alternatives(pattern))


def _matches(segments: list[str], parts: list[str]) -> bool:
    reached = set(range(len(parts)))
    for segment in segments:
        if segment == "**":
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and fnmatchcase(parts[at], segment)}
        if not reached:
            return False
    return True
