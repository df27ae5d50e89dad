"""A write to a file of guards is journalled as the guards that came and went, since its lines all look alike."""

from curator.base.files import FileChange
from curator.guards import making
from curator.guards.files import GuardFile
from curator.markdown import journal, reversing
from curator.markdown.journal import GUARDS, Record


def record(change: FileChange) -> Record:
    """Of any file."""
    entry, file = journal.record(change), GuardFile(change.path, change.root)
    if change.path.suffix == ".toml":
        before, after = file.guards_in(change.before), file.guards_in(change.after)
        added, removed = (
            [each.fields for each in one if each not in other] for one, other in ((after, before), (before, after))
        )
        entry[GUARDS] = {"added": added, "removed": removed}
    return entry


def reversed_in(current: FileChange, entry: Record) -> bytes | None:
    if journal.content_hash(current.after) == entry["after"] and current.after is not None:
        return reversing.reversed_in(current.after, entry, ())
    added, removed = (list(map(making.from_fields, entry[GUARDS][side])) for side in ("added", "removed"))
    return GuardFile(current.path, current.root).edited(current.after, add=removed, remove=added)
