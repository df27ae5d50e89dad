"""Importing transcripts that no hook announced."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from curator.base import gate, project_flags
from curator.base.errors import CuratorError
from curator.base.records import Session
from curator.capture import hook_pack, ingest
from curator.conversations.history import History, is_off_the_record
from curator.hosts import transcripts
from curator.hosts.base import Host, titles
from curator.hosts.reading import SessionInfo
from curator.hosts.registry import HOSTS, all_hosts
from curator.hosts.unread import Unread
from curator.proposals import lifecycle
from curator.store import projects, proposals, sessions
from curator.workspace import Workspace

_SUFFIXES = (".jsonl", ".json", ".jsonl.zst", transcripts.STORE_SUFFIX)
# Other writers wait while a transaction is open, so each covers a bounded amount of reading.
_FILES_AT_ONCE, _BYTES_AT_ONCE = 40, 4_000_000


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    # Known only for a host's own history.
    host: Host | None = None
    folder: str = ""
    # The checkout, for a record that the hook pack left in one.
    root: Path | None = None


@dataclass(slots=True)
class Summary:
    read: set[int] = field(default_factory=set)
    unchanged: int = 0
    proposals: int = 0
    # Transcripts that were understood, and left out on purpose.
    withheld: int = 0
    # Files that gave nothing, or less than they hold, each with the reason.
    skipped: list[tuple[Path, str]] = field(default_factory=list)
    warnings: list[tuple[Path, str]] = field(default_factory=list)
    # Under each host's title, the sessions that hold records which its reader did not understand.
    unread: dict[str, list[Session]] = field(default_factory=dict)
    # Sessions that went to the other repository in which they were recorded.
    elsewhere: Counter[str] = field(default_factory=Counter)


class _Withheld(CuratorError):
    pass


class Importer:
    def __init__(self, workspace: Workspace, pauses: project_flags.Periods = ()) -> None:
        """What happened in `pauses` stays out. An import that the user asks for has none."""
        self._pauses = pauses
        self.workspace, self.store, self.summary = workspace, workspace.store, Summary()
        self._workspaces = {workspace.project.root: workspace}
        # The checkouts whose history is being imported. Empty where the user named the files.
        self._roots: set[Path] = set()
        self._since = 0.0
        self._history = History(workspace)
        self._has_records = bool(sessions.starting_with(self.store, hook_pack.ID_PREFIX, limit=1))

    def history(self, since: float = 0.0) -> list[Source]:
        """This project's transcripts in every host, oldest first, and then the markdown hook pack's records."""
        roots = self._history.checkouts()
        self._roots, self._since = roots, since
        self.summary.skipped += [fault for host in all_hosts() for fault in host.history_faults()]
        found = [Source(kept.path, host, kept.folder) for host, kept in self._history.transcripts(roots)]
        records = [Source(path, root=root) for root in sorted(roots) for path in gate.matching(root, hook_pack.RECORDS)]
        return [source for source in (*sorted(found, key=_written), *records) if _written(source) >= since]

    def run(self, sources: Sequence[Source], progress: Callable[[int], object] = lambda done: None) -> Summary:
        """Whatever is committed stays, so an interrupted import resumes where it stopped."""
        pending = sum(proposals.pending_counts(self.store).values())
        for group in _groups(sources):
            with self.store.transaction() if len(group) > 1 else nullcontext():
                for source in group:
                    self._import(source)
            progress(len(group))
        self._import_notes(sources)
        lifecycle.follow_guidance(self.workspace)
        self.summary.proposals = max(0, sum(proposals.pending_counts(self.store).values()) - pending)
        return self.summary

    def _import_notes(self, sources: Sequence[Source]) -> None:
        known = (sessions.with_transcript(self.store, _storable(source.path)) for source in sources)
        ours = [each for each in known if each and each.project == self.workspace.project.id]
        for host in all_hosts():
            kept = host.memory(self._roots, {Path(each.transcript) for each in ours if each.host == host.name})
            recent = [memo for _, memo in kept if memo.time >= self._since]
            if wanted := [memo for memo in recent if not project_flags.is_within(self._pauses, memo.time)]:
                from curator.capture import notes  # slow to load

                notes.take_from_files(self.workspace, host, wanted)

    def _import(self, source: Source) -> None:
        version = transcripts.file_version(source.path)
        known = sessions.with_transcript(self.store, _storable(source.path))
        try:
            if known and transcripts.is_outdated(known.cursor) and transcripts.still_holds(source.path, known.cursor):
                self._read_again(known, source, version)
                return
            if known and known.file_version == version:
                self.summary.unchanged += 1
                return
            if host := source.host or (HOSTS[known.host] if known else _recognised(source)):
                self._transcript(host, source, known, version, self._pauses)
            elif record := hook_pack.read_record(source.path, source.root):
                self._record(record)
            else:
                raise CuratorError(f"it is no transcript of {titles(all_hosts(), 'or')}")
        except CuratorError as error:
            self.summary.skipped.append((source.path, str(error)))
            self.summary.withheld += isinstance(error, _Withheld)

    def _read_again(self, known: Session, source: Source, version: str) -> None:
        """What was passed over while capture was off stays out."""
        host, started = HOSTS[known.host], SessionInfo(known.native_id, known.started)
        workspace = self._home_of(host, started)
        pauses = project_flags.pauses(workspace.project.path) if known.hooked else self._pauses
        with ingest.reading_afresh(workspace, known):
            self._transcript(host, source, None, version, pauses)

    def _transcript(
        self, host: Host, source: Source, known: Session | None, version: str, pauses: project_flags.Periods
    ) -> None:
        batches = transcripts.read(host, source.path, known.cursor if known else None)
        first = next(batches)
        info = first.session
        info.cwd = info.cwd or source.folder
        workspace = self._home_of(host, info)
        if project_flags.is_within(self._pauses, info.started):
            raise _Withheld("capture was off")
        session = None
        for batch in chain([first], batches):
            session = ingest.store_batch(workspace, host.name, batch, _storable(source.path), pauses)
            self.summary.warnings += [(source.path, warning) for warning in batch.warnings]
        if session:
            sessions.set_file_version(self.store, session.id, version)
            self.summary.read.add(session.id)
            if Unread([session]):
                self.summary.unread.setdefault(host.title, []).append(session)
            if self._has_records:
                hook_pack.absorb_records(workspace, session.id)
            if workspace is not self.workspace:
                self.summary.elsewhere[workspace.project.root] += 1

    def _record(self, record: hook_pack.Record) -> None:
        self._require_wanted(self.workspace.project.path, record.started)
        if session := hook_pack.import_record(self.workspace, record):
            self.summary.read.add(session.id)
            self._has_records = True
        else:
            self.summary.unchanged += 1

    def _home_of(self, host: Host, info: SessionInfo) -> Workspace:
        if not info.id:
            raise CuratorError("it names no session")
        if info.subagent and not host.subagents_have_own_ids:
            raise _Withheld("it is a subagent's, and holds nothing that a human typed")
        if is_off_the_record(host, info.id):
            raise _Withheld("its session was kept off the record, or erased")
        stored = sessions.find(self.store, host.name, info.id)
        project = projects.get(self.store, stored.project) if stored else None
        root = project.root if project else self._history.owner_of(info.root or info.cwd) or self.workspace.project.root
        self._require_wanted(Path(root), info.started)
        if root not in self._workspaces:
            if project_flags.is_on(Path(root), project_flags.Flag.DISABLED):
                raise _Withheld(f"it was recorded in {root}, where capture is disabled")
            self._workspaces[root] = Workspace.at(self.store, Path(root))
        return self._workspaces[root]

    def _require_wanted(self, project: Path, started: float) -> None:
        if project_flags.is_on(project, project_flags.Flag.NO_STORE):
            raise _Withheld("its project stores no sessions; `curator init --store` changes that")
        if started < project_flags.since(project, project_flags.Flag.ERASED):
            raise _Withheld("its project was erased since")


def sources_in(paths: Sequence[Path]) -> list[Source]:
    """Oldest first, so that of a session and its fork the original comes first."""
    found = []
    for path in paths:
        if not transcripts.file_version(path):
            raise CuratorError(f"{path} does not exist. Name a transcript, or a folder of them.")
        below = (Path(folder, name) for folder, _, names in os.walk(path) for name in names if name.endswith(_SUFFIXES))
        files = sorted(below) if path.is_dir() else [path]
        found += [Source(each) for file in files for each in transcripts.held_in(file.absolute())]
    return sorted(dict.fromkeys(found), key=_written)


def _recognised(source: Source) -> Host | None:
    """What a repository holds is never taken for a transcript, unless the user names it."""
    return None if source.root else transcripts.recognise(source.path, all_hosts())


def _written(source: Source) -> float:
    return transcripts.last_written(source.path)


def _groups(sources: Sequence[Source]) -> Iterator[list[Source]]:
    group: list[Source] = []
    total = 0
    for source in sources:
        size = int(transcripts.file_version(source.path).partition(":")[0] or 0)
        if group and (len(group) == _FILES_AT_ONCE or total + size > _BYTES_AT_ONCE):
            yield group
            group, total = [], 0
        group.append(source)
        total += size
    if group:
        yield group


def _storable(path: Path) -> str:
    return os.fsencode(path).decode(errors="replace")
