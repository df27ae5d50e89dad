"""A record of each write, from which `reversing` can take it back while later hand edits stay.

A record holds the changed lines. Other lines of the file are held as hashes only.
"""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from curator.base import gate
from curator.base.diffs import differences
from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.markdown import likeness
from curator.markdown.document import Source, split_lines

Record = dict[str, Any]
# The key that marks the record of a file of guards.
GUARDS = "guards"


class Location(NamedTuple):
    path: Path
    # None for a personal file.
    root: Path | None


def record(change: FileChange) -> Record:
    before, after = source_of(change.before), source_of(change.after)
    hunks = [
        {
            "at": new_start,
            "old": before.lines[old_start:old_end],
            "new": after.lines[new_start:new_end],
            "above": line_hash(after.lines, new_start - 1),
            "below": line_hash(after.lines, new_end),
            "under": likeness.heading_over(after.lines, new_end),
            # What already resembled the new text, and so is no hand edit of it.
            "alike": sorted(likeness.alike(before.lines, own_lines(after.lines[new_start:new_end]))),
        }
        for old_start, old_end, new_start, new_end in differences(before.lines, after.lines)
    ]
    return {
        "path": str(change.path),
        "before": content_hash(change.before),
        "after": content_hash(change.after),
        "hunks": hunks,
        "open_ended": before.open_ended,
        "made_folders": sum(not folder.exists() for folder in change.path.parents),
    }


def location(entry: Record, checkout: Path) -> Location:
    path = Path(entry["path"])
    return Location(path, gate.root_of(path, checkout))


def is_written(entry: Record, content: bytes | None) -> bool:
    """Whether a version of the file holds the write, however it has been edited or formatted since."""
    if content is None or content_hash(content) in (entry["before"], entry["after"]):
        return bool(content_hash(content) == entry["after"])
    text = likeness.bare(source_of(content).lines)
    if added := added_lines(entry):
        return all(likeness.bare([line]) in text for line in added)
    removed = [line for hunk in entry["hunks"] for line in own_lines(hunk["old"])]
    return bool(removed) and not any(likeness.bare([line]) in text for line in removed)


def own_lines(lines: Sequence[str]) -> list[str]:
    """The lines that say the rule, without any heading that was made for it."""
    return [line for line in lines if line.strip() and not line.startswith("#")]


def added_lines(entry: Record) -> list[str]:
    return [line.strip() for hunk in entry["hunks"] for line in own_lines(hunk["new"])]


def write_all(changes: Sequence[FileChange]) -> None:
    """All of them, or none."""
    for done, change in enumerate(changes):
        try:
            gate.write(change)
        except CuratorError:
            for earlier in reversed(changes[:done]):
                with suppress(CuratorError):
                    gate.write(earlier._replace(before=earlier.after, after=earlier.before))
            raise


def left_behind(entries: Sequence[Record], checkout: Path) -> list[Record]:
    """After an undo: a record of the headings, the page and its link that stayed, since later text needs them."""
    left = []
    for entry in (each for each in entries if GUARDS not in each):
        text, hunks = likeness.bare(split_lines(gate.text_or_nothing(*location(entry, checkout)))), []
        for hunk in entry["hunks"]:
            new = [line for line in hunk["new"] if not own_lines([line]) or entry is not entries[0]]
            if not hunk["old"] and "".join(new).strip() and all(likeness.bare([line]) in text for line in new):
                hunks.append(hunk | {"new": new})
        if hunks:
            left.append(entry | {"hunks": hunks, "after": ""})
    return left


def overwrites(later: Sequence[Record], earlier: Sequence[Record]) -> bool:
    """Whether the later write replaced or removed a line of text that the earlier one wrote, or the same guard."""

    def lines(entries: Sequence[Record], side: str) -> set[tuple[str, str]]:
        hunks = ((entry["path"], hunk) for entry in entries if GUARDS not in entry for hunk in entry["hunks"])
        return {(path, line.rstrip()) for path, hunk in hunks for line in own_lines(hunk[side])}

    def guards(entries: Sequence[Record]) -> set[tuple[str, str]]:
        changed = ((entry["path"], entry[GUARDS]) for entry in entries if GUARDS in entry)
        return {(path, str(each)) for path, sides in changed for each in (*sides["added"], *sides["removed"])}

    return bool((lines(later, "old") - lines(later, "new")) & lines(earlier, "new") or guards(later) & guards(earlier))


def remove_made_folders(entries: Sequence[Record], checkout: Path) -> None:
    for entry in entries:
        gate.remove_empty_folders(*location(entry, checkout), entry["made_folders"])


def source_of(content: bytes | None) -> Source:
    return Source.decode(content or b"", errors="surrogateescape")


def content_hash(content: bytes | None) -> str | None:
    return None if content is None else blake2b(content, digest_size=12).hexdigest()


def line_hash(lines: list[str], number: int) -> str | None:
    is_inside = 0 <= number < len(lines)
    return content_hash(lines[number].rstrip().encode(errors="surrogateescape")) if is_inside else None
