"""Storing a session's events, once each, and everything that follows from them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from curator.base import locations, log, project_flags, state_files
from curator.base.checkout import branch, place_of
from curator.base.errors import CuratorError
from curator.base.events import OPENING, STAND_IN, Event, EventKind, keep_latest
from curator.base.limits import CONTEXT_EVENTS
from curator.base.records import Session
from curator.base.state_files import digest
from curator.base.text import unspaced
from curator.capture import detection
from curator.capture.spool import Note
from curator.hosts import transcripts
from curator.hosts.base import HookEvent, Host
from curator.hosts.reading import SessionInfo
from curator.hosts.registry import HOSTS
from curator.hosts.transcripts import relativise
from curator.memory import failing
from curator.proposals import rescoring
from curator.signals.kinds import DETECTOR_VERSION
from curator.signals.knowledge import TYPES, is_question_or_meta, knowledge_types
from curator.store import events, sessions
from curator.workspace import Workspace

# Workers are detached, so the one for a session's end can get ahead of those before it.
_OVERTAKING_SECONDS = 10
_MOST_NAMES = 50
_RECENT_PROMPTS = 20


def store_call(workspace: Workspace, note: Note) -> None:
    """What a hook's call says of its session, and what the transcript has gained."""
    store, call, host = workspace.store, note.call, HOSTS[note.host]
    store.note_change(workspace.project.id)  # even with nothing to store, a config that was edited reaches prime
    if project_flags.is_excluded("session", host.name, call.session_id):
        return
    if project_flags.is_on(workspace.project.path, project_flags.Flag.NO_STORE):
        if call.event == HookEvent.STOP:
            detection.replay_submissions(workspace, transcripts.last_turn(host, Path(call.transcript)), None)
        return
    info = SessionInfo(call.session_id, call.time, call.cwd, note.checkout, branch(Path(note.checkout)))
    with store.transaction():
        session = session_for(workspace, host.name, info)
        session.hooked = max(session.hooked, call.time)
        if call.event == HookEvent.END:
            session.ended = call.time
        elif call.time > session.ended + _OVERTAKING_SECONDS:
            session.ended = 0.0
        session.transcript = call.transcript or session.transcript
        sessions.save(store, session)
    for warning in read_on(workspace, host, session):
        log.note(f"{session.transcript}: {warning}")
    with store.transaction():
        session = session_for(workspace, host.name, info)
        if call.prompt and not (session.prompts > session.stand_ins and session.updated > call.time):
            store_stand_in(workspace, session, call.prompt, call.time)
        elif note.is_written:
            drop_stand_ins(workspace, session, call.time)
    if call.event in (HookEvent.STOP, HookEvent.END):
        _read_edited_notes(workspace, host, session)
        _note_whether_readable(session, is_open=call.event == HookEvent.STOP)


def _note_whether_readable(session: Session, is_open: bool) -> None:
    """For the prompt hook."""
    note = Path(locations.readable_note(session.host, session.native_id))
    note.unlink(missing_ok=True)  # even one that is to stay, since its age is what counts
    if is_open and session.transcript and session.prompts and not session.stand_ins:
        state_files.write(note, "")


def _read_edited_notes(workspace: Workspace, host: Host, session: Session) -> None:
    """Only those that this session wrote to. The others wait for the user to ask for an import."""
    edited = {Path(name) for name in session.files if name.endswith(".md") and Path(name).is_absolute()}
    if edited and not session.is_drafting:
        from curator.capture import notes

        kept = host.memory([workspace.project.path], [Path(session.transcript)])
        memos = [memo for path, memo in kept if path in edited and memo.text]
        pauses = project_flags.pauses(workspace.project.path)
        recorded = [memo for memo in memos if not project_flags.is_within(pauses, memo.time)]
        notes.take_from_files(workspace, host, recorded, session)


def session_for(workspace: Workspace, host: str, info: SessionInfo) -> Session:
    if session := sessions.find(workspace.store, host, info.id):
        return session
    # An earlier release filed an editor's session under the host whose hooks it ran.
    for owner in HOSTS[host].runs_hooks_of if host in HOSTS else ():
        if session := sessions.find(workspace.store, owner, info.id):
            session.host, session.cursor, session.file_version = host, {}, ""
            sessions.save(workspace.store, session)
            return session
    place = place_of(info.cwd) if not info.root and Path(info.cwd).is_absolute() else None
    checkout = info.root or (str(place.checkout) if place else info.cwd or str(workspace.root))
    session = Session(workspace.project.id, host, info.id, info.started, info.started, checkout, info.branch)
    session.detector = DETECTOR_VERSION
    sessions.add(workspace.store, session)
    return session


def read_on(workspace: Workspace, host: Host, session: Session) -> list[str]:
    """Take in what a session's transcript has gained. Returns any warnings."""
    version, warnings = transcripts.file_version(session.transcript), list[str]()
    if version and version != session.file_version:
        pauses = project_flags.pauses(workspace.project.path)
        for batch in _readable(host, session, warnings):
            # A file that now holds another session says nothing of this one.
            if batch.session.id in ("", session.native_id):
                batch.session.id = session.native_id
                store_batch(workspace, host.name, batch, session.transcript, pauses)
                warnings += batch.warnings
        sessions.set_file_version(workspace.store, session.id, version)
    return warnings


@contextmanager
def reading_afresh(workspace: Workspace, session: Session) -> Iterator[None]:
    """For a better reader. What it no longer takes for the user's words is withdrawn."""
    store = workspace.store
    with store.transaction():
        before = {event.key for event in events.latest_prompts(store, session.id)}
        sessions.start_over(store, session.id)
        yield
        after = {event.key for event in events.latest_prompts(store, session.id)}
        detection.withdraw(workspace, session, sorted(before - after))


def _readable(host: Host, session: Session, warnings: list[str]) -> Iterator[transcripts.Batch]:
    """Only a fault of the transcript is a warning. After one in storing it, it must not be marked as read."""
    try:
        yield from transcripts.read(host, Path(session.transcript), session.cursor)
    except CuratorError as error:
        warnings.append(str(error))


def store_batch(
    workspace: Workspace, host: str, batch: transcripts.Batch, transcript: str, pauses: project_flags.Periods
) -> Session | None:
    """What happened in `pauses`, or was erased, stays out."""
    info = batch.session
    if project_flags.is_excluded("session", host, info.id):
        return None
    with workspace.store.transaction():
        session = session_for(workspace, host, info)
        session.transcript, session.cursor = transcript, batch.cursor
        session.branch, session.may_replay = info.branch or session.branch, session.may_replay or info.may_replay
        session.started = min(session.started or info.started, info.started or session.started)
        session.replies = max(session.replies, info.replies)
        if info.is_drafting:
            from curator.proposals import folding  # slow to load

            folding.disown(workspace, session)
        slack = HOSTS[host].time_slack
        recorded = [event for event in batch.events if not project_flags.is_within(pauses, event.time, slack)]
        for event in recorded:
            relativise(event, info.cwd or session.checkout, session.checkout)
        recorded = project_flags.without_excluded(session.native_id, recorded)
        store_events(workspace, session, [event for event in recorded if event.kind != EventKind.MEMO])
        for memo in recorded:
            if memo.kind == EventKind.MEMO and not session.is_drafting:
                from curator.capture import notes  # slow to load, and few turns write one

                notes.take_from_transcript(workspace, session, memo)
    return session


def store_events(workspace: Workspace, session: Session, incoming: Sequence[Event]) -> None:
    """Saves the session too. Call it inside a transaction."""
    for is_rewind, run in groupby(incoming, lambda event: event.kind == EventKind.REWIND):
        (_take_back if is_rewind else _add)(workspace, session, list(run))
    rescoring.save_session(workspace.store, session)


def _take_back(workspace: Workspace, session: Session, rewinds: list[Event]) -> None:
    held = events.with_keys(workspace.store, session.id, [event.key for event in rewinds])
    typed = [event for event in held if event.kind in (EventKind.PROMPT, EventKind.DENIAL)]
    _uncount(workspace, session, typed)
    detection.withdraw(workspace, session, [event.key for event in typed])


def _unknown_of(workspace: Workspace, session: Session, incoming: list[Event]) -> list[Event]:
    """A command that was stored without an outcome makes way for the same one with it."""
    unique: dict[str, Event] = {}
    for event in incoming:
        if event.time > session.expired_until or not session.expired_until:
            keep_latest(unique, event)
    for held in events.with_keys(workspace.store, session.id, unique) if unique else ():
        if held.kind == EventKind.COMMAND and not held.has_outcome and unique[held.key].has_outcome:
            _uncount(workspace, session, [held])
        else:
            unique.pop(held.key, None)
    return list(unique.values())


def _add(workspace: Workspace, session: Session, incoming: list[Event]) -> None:
    store = workspace.store
    if fresh := _unknown_of(workspace, session, incoming):
        supplied = _stand_ins_for(workspace, session, fresh)
        _uncount(workspace, session, supplied)
        context = events.latest(store, session.id, CONTEXT_EVENTS)
        origins = _count(session, fresh)
        events.add(store, session.id, fresh, origins)
        sessions.save(store, session)
        window = [*context, *fresh]
        if not session.is_drafting:
            detection.detect_in(workspace, session, window, len(context), origins)
            detection.withdraw(workspace, session, [event.key for event in supplied])
            _follow_failures(workspace, session, window, len(context))
            _follow_guards(workspace, session, window, len(context))


def _follow_failures(workspace: Workspace, session: Session, window: Sequence[Event], start: int) -> None:
    if failing.is_touched_by(workspace, window[max(0, start - failing.FIX_WITHIN) :]):
        from curator.memory import failure_patterns  # slow to load

        failure_patterns.learn_from(workspace, session, window, start)
        failing.forget_programs(workspace)


def _follow_guards(workspace: Workspace, session: Session, window: Sequence[Event], start: int) -> None:
    if any(os.path.lexists(locations.guards_file(checkout)) for checkout in (str(workspace.root), "")):
        from curator.guards import attempts  # slow to load

        attempts.follow(workspace, session, window, start)


def store_stand_in(workspace: Workspace, session: Session, prompt: str, time: float) -> None:
    """A prompt hook's text stands in until the transcript supplies it."""
    recent = events.latest_prompts(workspace.store, session.id, _RECENT_PROMPTS)
    if not any(unspaced(event.text) == unspaced(prompt) for event in recent):
        stand_in = Event(EventKind.PROMPT, digest(session.native_id, prompt), time, prompt, marks=(STAND_IN,))
        store_events(workspace, session, [stand_in])


def drop_stand_ins(workspace: Workspace, session: Session, until: float) -> None:
    """Once a transcript that does supply prompts has passed them by, they were not a human's."""
    if session.prompts > session.stand_ins > 0:
        passed = [event for event in events.stand_ins(workspace.store, session.id) if event.time <= until]
        _uncount(workspace, session, passed)
        detection.withdraw(workspace, session, [event.key for event in passed])
        rescoring.save_session(workspace.store, session)


def _stand_ins_for(workspace: Workspace, session: Session, fresh: list[Event]) -> list[Event]:
    typed = {unspaced(event.text) for event in fresh if event.kind == EventKind.PROMPT and STAND_IN not in event.marks}
    waiting = events.stand_ins(workspace.store, session.id) if session.stand_ins and typed else []
    return [event for event in waiting if unspaced(event.text) in typed]


def _uncount(workspace: Workspace, session: Session, held: list[Event]) -> None:
    """Remove prompts, denials, or commands that have no outcome."""
    for event in held:
        events.remove(workspace.store, session.id, event.key)
        if event.kind == EventKind.PROMPT:
            session.prompts -= 1
            session.stand_ins -= STAND_IN in event.marks
            session.questions -= is_question_or_meta(event.text)
        elif event.kind == EventKind.COMMAND:
            session.commands -= 1


def _count(session: Session, fresh: list[Event]) -> dict[str, str]:
    """Add the events to the session's counts. Returns, for each thing typed, a hash of the conversation up to it."""
    origins = {}
    for event in fresh:
        if event.kind == EventKind.PROMPT:
            origins[event.key] = digest(session.conversation, event.text)
            if STAND_IN in event.marks:
                session.stand_ins += 1
            else:
                session.conversation = origins[event.key]
            if session.prompts == 0:
                event.marks += (OPENING,)
            session.prompts += 1
            session.questions += is_question_or_meta(event.text)
        elif event.kind == EventKind.COMMAND:
            session.commands += 1
            session.failed_commands += event.failed
        elif event.kind in (EventKind.EDIT, EventKind.SKILL):
            names = session.files if event.kind == EventKind.EDIT else session.skills
            names[:] = [*(name for name in names if name != event.text), event.text][-_MOST_NAMES:]
    found = knowledge_types(fresh) | set(session.knowledge)
    session.knowledge = [kind for kind in TYPES if kind in found]
    session.updated = max(session.updated, *(event.time for event in fresh))
    session.area = session.area or next(filter(None, map(_area_of, session.files)), "")
    return origins


def _area_of(path: str) -> str:
    if path.startswith("docs/"):
        return "/".join(path.split("/")[:2])
    return path if path == "AGENTS.md" else ""
