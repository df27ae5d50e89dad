"""A record of each write, from which it can be reversed while later hand edits stay.

A record holds the changed lines. Their neighbours are held as hashes only.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from hashlib import blake2b
from pathlib import Path
from typing import Any

from curator.base.diffs import differences
from curator.base.errors import CuratorError
from curator.base.files import FileChange, apply_change, read_if_present
from curator.markdown.document import Source

Record = dict[str, Any]

_STILL_THE_RULE = 0.75


def record(change: FileChange) -> Record:
    before, after = _source(change.before), _source(change.after)
    hunks = [
        {
            "at": new_start,
            "old": before.lines[old_start:old_end],
            "new": after.lines[new_start:new_end],
            "above": _line_hash(after.lines, new_start - 1),
            "below": _line_hash(after.lines, new_end),
        }
        for old_start, old_end, new_start, new_end in differences(before.lines, after.lines)
    ]
    return {
        "path": str(change.path),
        "before": _hash(change.before),
        "after": _hash(change.after),
        "hunks": hunks,
        "open_ended": before.open_ended,
        "made_folders": sum(not folder.exists() for folder in change.path.parents),
    }


def is_written(entry: Record) -> bool:
    content = read_if_present(Path(entry["path"]))
    if _hash(content) in (entry["before"], entry["after"]):
        return bool(_hash(content) == entry["after"])
    lines = {line.strip() for line in _source(content).lines}  # it was edited by hand since
    return lines.issuperset(added_lines(entry)) and bool(added_lines(entry))


def added_lines(entry: Record) -> list[str]:
    """The lines that say the rule, without any heading that was made for it."""
    return [line.strip() for hunk in entry["hunks"] for line in hunk["new"] if not _is_scaffold(line)]


def write_all(changes: Sequence[FileChange]) -> None:
    """All of them, or none."""
    for done, change in enumerate(changes):
        try:
            apply_change(change)
        except CuratorError:
            for earlier in reversed(changes[:done]):
                with suppress(CuratorError):
                    apply_change(FileChange(earlier.path, earlier.after, earlier.before))
            raise


def reversals(entries: Sequence[Record]) -> list[FileChange]:
    changes = [_reversal(entry) for entry in entries]
    page = Path(entries[0]["path"]).name if entries and entries[0]["before"] is None else ""
    if page and changes[0].after is not None and any(f"{page})" in line for line in added_lines(entries[-1])):
        changes = changes[:1]  # the new page has gained other text, so it keeps its link
    return [change for change in reversed(changes) if change.before != change.after]


def left_behind(entries: Sequence[Record]) -> list[Record]:
    """After an undo: a record of the headings, the page and its link that stayed, since later text needs them."""
    left = []
    for entry in entries:
        lines, hunks = set(_source(read_if_present(Path(entry["path"]))).lines), []
        for hunk in entry["hunks"]:
            new = [line for line in hunk["new"] if _is_scaffold(line) or entry is not entries[0]]
            if not hunk["old"] and "".join(new).strip() and lines.issuperset(new):
                hunks.append(hunk | {"new": new})
        if hunks:
            left.append(entry | {"hunks": hunks, "after": ""})
    return left


def overwrites(later: Sequence[Record], earlier: Sequence[Record]) -> bool:
    """Whether the later write replaced or removed a line of text that the earlier one wrote."""

    def lines(entries: Sequence[Record], side: str) -> set[tuple[str, str]]:
        found = ((entry["path"], line) for entry in entries for hunk in entry["hunks"] for line in hunk[side])
        return {(path, line.rstrip()) for path, line in found if not _is_scaffold(line)}

    return bool((lines(later, "old") - lines(later, "new")) & lines(earlier, "new"))


def remove_made_folders(entries: Sequence[Record]) -> None:
    for entry in entries:
        with suppress(OSError):
            for folder in Path(entry["path"]).parents[: entry["made_folders"]]:
                folder.rmdir()


def _reversal(entry: Record) -> FileChange:
    path = Path(entry["path"])
    try:
        content = read_if_present(path)
    except OSError as error:
        raise CuratorError(f"Cannot read {path}: {error.strerror}.") from error
    is_untouched = _hash(content) == entry["after"]
    if not is_untouched and (content is None or _hash(content) == entry["before"]):
        return FileChange(path, content, content)
    source = _source(content)
    if entry["open_ended"] and not entry["after"]:  # a heading left at the very end has lost its blank line
        source = replace(_source((content or b"") + source.newline.encode()), open_ended=True)
    lines = list(source.lines)
    for hunk in reversed(entry["hunks"]):
        if is_untouched:
            lines[hunk["at"] : hunk["at"] + len(hunk["new"])] = hunk["old"]
        else:
            _reverse_hunk(lines, hunk, source.newline, path)
    open_ended = entry["open_ended"] if is_untouched else source.open_ended
    after = Source("".join(lines), source.newline, source.bom, open_ended).encode()
    return FileChange(path, content, None if entry["before"] is None and not after.strip() else after)


def _reverse_hunk(lines: list[str], hunk: Record, newline: str, path: Path) -> None:
    old, new = [line.rstrip("\r\n") + newline for line in hunk["old"]], hunk["new"]
    at = _find(lines, new, hunk)
    made_heading = not old and any(line.startswith("#") for line in new)
    if at is not None and not (made_heading and _goes_on(lines, at + len(new), hunk)):
        lines[at : at + len(new)] = old
        return
    own = [line for line in new if not _is_scaffold(line)]
    places = [_find(lines, [line], hunk) for line in own]
    if own and None not in places:
        found = sorted({place for place in places if place is not None}, reverse=True)
        for place in found:
            del lines[place]
        lines[found[-1] : found[-1]] = old
    elif not new or any(_resembles(line, mine) for mine in own for line in lines if line not in old):
        raise CuratorError(
            f"The lines that curator wrote in {path} have been edited since, so nothing was undone. "
            "Take them out by hand, then undo again."
        )


def _goes_on(lines: list[str], end: int, hunk: Record) -> bool:
    """Whether something was added under a heading that this hunk made."""
    following = next((line for line in lines[end:] if line.strip()), "#")
    return not following.startswith("#") and _line_hash(lines, end) != hunk["below"]


def _find(lines: list[str], wanted: list[str], hunk: Record) -> int | None:
    """Where `wanted` stands now: by its neighbours first, then nearest to where it was written."""
    bare, sought = [line.rstrip() for line in lines], [line.rstrip() for line in wanted]

    def neighbours(at: int) -> int:
        return sum((_line_hash(lines, at - 1) == hunk["above"], _line_hash(lines, at + len(sought)) == hunk["below"]))

    places = [at for at in range(len(bare) - len(sought) + 1) if bare[at : at + len(sought)] == sought]
    if not any(sought):
        places = [at for at in places if neighbours(at)]
    return max(places, key=lambda at: (neighbours(at), -abs(at - hunk["at"])), default=None)


def _resembles(line: str, mine: str) -> bool:
    matcher = SequenceMatcher(None, line.strip(), mine.strip())
    is_extended = mine.strip().rstrip(".") in line
    return is_extended or (matcher.quick_ratio() > _STILL_THE_RULE and matcher.ratio() > _STILL_THE_RULE)


def _is_scaffold(line: str) -> bool:
    return not line.strip() or line.startswith("#")


def _source(content: bytes | None) -> Source:
    return Source.decode(content or b"", errors="surrogateescape")


def _hash(content: bytes | None) -> str | None:
    return None if content is None else blake2b(content, digest_size=12).hexdigest()


def _line_hash(lines: list[str], number: int) -> str | None:
    return _hash(lines[number].rstrip().encode(errors="surrogateescape")) if 0 <= number < len(lines) else None
