"""Unified diffs, exactly as `git apply` takes them."""

import io
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import AnyStr, NamedTuple

from curator.base.files import FileChange

CONTEXT = 3
_ESCAPES = {'"': '\\"', "\\": "\\\\"} | {chr(code): f"\\{code:03o}" for code in (*range(32), 127)}


class Difference(NamedTuple):
    """`old[old_start:old_end]` became `new[new_start:new_end]`."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def differences(old: Sequence[AnyStr], new: Sequence[AnyStr]) -> list[Difference]:
    # Edits are small and files are long, so only the middle that differs goes to difflib.
    shared = min(len(old), len(new))
    head = next((i for i in range(shared) if old[i] != new[i]), shared)
    tail = next((i for i in range(shared - head) if old[~i] != new[~i]), shared - head)
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    return [Difference(*(head + bound for bound in bounds)) for tag, *bounds in matcher.get_opcodes() if tag != "equal"]


def unified(change: FileChange, name: str) -> str:
    """The diff of `change` for the file called `name`; empty if nothing changes."""
    if change.before == change.after:
        return ""
    old, new = (io.BytesIO(content or b"").readlines() for content in (change.before, change.after))
    if not old and not new:
        # Only git's extended header can make or delete an empty file.
        mode = "new" if change.before is None else "deleted"
        return f"diff --git {_quoted('a/' + name)} {_quoted('b/' + name)}\n{mode} file mode 100644\n"
    body = b"".join(line for group in _grouped(differences(old, new)) for line in _hunk(group, old, new))
    header = f"--- {_label('a/' + name, change.before)}\n+++ {_label('b/' + name, change.after)}\n"
    return header + body.decode(errors="surrogateescape")


def _label(name: str, content: bytes | None) -> str:
    return "/dev/null" if content is None else _quoted(name) + ("\t" if " " in name else "")


def _quoted(name: str) -> str:
    escaped = name.translate(str.maketrans(_ESCAPES))
    return name if escaped == name else f'"{escaped}"'


def _grouped(found: list[Difference]) -> list[list[Difference]]:
    groups: list[list[Difference]] = []
    for difference in found:
        if groups and difference.old_start - groups[-1][-1].old_end <= 2 * CONTEXT:
            groups[-1].append(difference)
        else:
            groups.append([difference])
    return groups


def _hunk(group: list[Difference], old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    first, last = group[0], group[-1]
    above, below = min(CONTEXT, first.old_start), min(CONTEXT, len(old) - last.old_end)
    old_range = _range(first.old_start - above, last.old_end + below)
    yield f"@@ -{old_range} +{_range(first.new_start - above, last.new_end + below)} @@\n".encode()
    position = first.old_start - above
    for difference in group:
        yield from _marked(b" ", old[position : difference.old_start])
        yield from _marked(b"-", old[difference.old_start : difference.old_end])
        yield from _marked(b"+", new[difference.new_start : difference.new_end])
        position = difference.old_end
    yield from _marked(b" ", old[position : position + below])


def _range(start: int, end: int) -> str:
    return f"{start + 1 if end > start else start},{end - start}"


def _marked(mark: bytes, lines: list[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield mark + line if line.endswith(b"\n") else mark + line + b"\n\\ No newline at end of file\n"
