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
        entry[GUARDS] = {"added": added, "removed": removed, "held": [each.id for each in before]}
    return entry


def reversed_in(current: FileChange, entry: Record) -> bytes | None:
    if journal.content_hash(current.after) == entry["after"] and current.after is not None:
        return reversing.reversed_in(current.after, entry, ())
    added, removed = (list(map(making.from_fields, entry[GUARDS][side])) for side in ("added", "removed"))
    file = GuardFile(current.path, current.root)
    newer = [each for each in file.guards_in(current.after) if each.id not in entry[GUARDS]["held"]]
    if any(ours not in newer and any(map(ours.is_akin_to, newer)) for ours in added):
        raise reversing.NotItsOwn("has the guard that curator wrote, but it has been edited since")
    return file.edited(current.after, add=removed, remove=added)
