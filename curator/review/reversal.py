"""The file changes that take decisions back, all worked out before any is written."""

from collections.abc import Collection, Sequence
from pathlib import Path

from curator.base import gate
from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.base.records import Decision
from curator.guidance.index import Guidance
from curator.markdown import journal, likeness, reversing
from curator.markdown.document import Document
from curator.markdown.journal import Location, Record
from curator.review import guard_journal, whereabouts
from curator.store import decisions
from curator.workspace import Workspace

_NO_LONGER = "{} no longer had the change, so it is left as it is."
_BY_HAND = "Take the rule out by hand and undo again, or keep it with `curator undo --leave-files`."


class Reversal:
    def __init__(self) -> None:
        # What the user should know beyond that it was done.
        self.notes: list[str] = []
        self._changes: dict[Path, FileChange] = {}

    @property
    def changes(self) -> list[FileChange]:
        """A link goes before the page that it leads to."""
        return [change for change in reversed(self._changes.values()) if change.before != change.after]

    def add(self, workspace: Workspace, decision: Decision) -> None:
        """Newest first. The decision's journal follows any file that has moved. Raises where it cannot be undone."""
        _follow_checkout(workspace, decision)
        root = Path(decision.checkout)
        later = (entry for each in decisions.active_after(workspace.store, decision) for entry in each.journal)
        others = {likeness.fingerprint([line]) for entry in later for line in journal.added_lines(entry)}
        for entry in decision.journal:
            if self._keeps_link(decision.journal, entry, root) or self._take_out(entry, root, others):
                continue
            if journal.GUARDS in entry:
                self.notes.append(_NO_LONGER.format(gate.named(*journal.location(entry, root))))
            else:
                self._look_elsewhere(Guidance(root, workspace.hosts, workspace.guidance.layout), entry, decision)

    def add_as_recorded(self, entries: Sequence[Record], root: Path) -> None:
        """Only where each was written: for tidying up after an undo or a kill."""
        for entry in entries:
            if not self._keeps_link(entries, entry, root):
                self._take_out(entry, root)

    def _current(self, place: Location) -> FileChange:
        real = gate.resolve(*place)
        if real not in self._changes:
            content = gate.read(*place)
            self._changes[real] = FileChange(real, place.root, content, content)
        return self._changes[real]

    def _keeps_link(self, entries: Sequence[Record], entry: Record, root: Path) -> bool:
        """A new page that has gained other text keeps its link."""
        page = journal.location(entries[0], root)
        if entry is entries[0] or entries[0]["before"] is not None or self._current(page).after is None:
            return False
        return journal.GUARDS not in entry and any(f"{page.path.name})" in line for line in journal.added_lines(entry))

    def _take_out(self, entry: Record, root: Path, others: Collection[str] = ()) -> bool:
        """Whether the file held the write."""
        current = self._current(journal.location(entry, root))
        name = gate.named(current.path, root)
        if Document(journal.source_of(current.after)).conflict_line is not None:
            raise CuratorError(f"{name} has a merge conflict. Resolve it, then undo again.")
        try:
            if journal.GUARDS in entry:
                after = guard_journal.reversed_in(current, entry)
            else:
                after = reversing.reversed_in(current.after, entry, others)
        except reversing.NotItsOwn as why:
            raise CuratorError(f"{name} {why}. {_BY_HAND}") from None
        self._changes[current.path] = current._replace(after=after)
        if after != current.after:
            gate.require_writable(self._changes[current.path])
        return after != current.after

    def _look_elsewhere(self, guidance: Guidance, entry: Record, decision: Decision) -> None:
        root, place = guidance.root, journal.location(entry, guidance.root)
        name, is_gone = gate.named(place.path, root), self._current(place).after is None
        own = {Path(each["path"]) for each in decision.journal}
        holders = [each for each in whereabouts.other_files(guidance, entry, decision.time, is_gone) if each not in own]
        if place.root and holders:
            moved = self._current(Location(holders[0], root)).after
            names = " and ".join(gate.named(each, root) for each in holders)
            if len(holders) > 1 or not is_gone or not reversing.has_its_surroundings(moved, entry):
                raise CuratorError(f"The rule has left {name}, and stands in {names}. {_BY_HAND}")
            entry["path"] = str(holders[0])
            if not self._take_out(entry, root):
                raise CuratorError(f"The rule has moved to {names}. {_BY_HAND}")
            self.notes.append(f"{name} has become {names}, so the change was made there.")
        elif place.root and (aside := whereabouts.in_git(root, entry, name)):
            raise CuratorError(f"The change to {name} is not here but {aside}. Bring it back, then undo again.")
        else:
            self.notes.append(_NO_LONGER.format(name))


def _follow_checkout(workspace: Workspace, decision: Decision) -> None:
    """A worktree that is gone may have been merged into this one."""
    was, now = Path(decision.checkout), workspace.checkout_of(decision)
    if now != was and now.is_dir():
        decision.move_to(now)
