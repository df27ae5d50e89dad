"""The detached process behind each hook."""

import json
import os
import time
from dataclasses import replace
from pathlib import Path

from curator.base import locations, log, project_flags
from curator.base.checkout import place_of
from curator.capture import spool
from curator.hosts.base import HOOK_EVENTS, HookCall, HookEvent, Host
from curator.hosts.registry import HOSTS

_LAG_SECONDS = 1.0
_PATIENCE_SECONDS = 60.0


def work(host: str, event: str, payload: bytes, shared: bool = False) -> None:
    try:
        sender, call = decode(HOSTS[host], event, payload)
        if call and (note := _note_for(sender, call, shared)):
            os.chdir("/")  # the session's folder may be removed while this runs
            _record(sender, note)
    except Exception as error:
        log.fault(f"The {event} hook of {host}", error)


def decode(host: Host, event: str, payload: bytes) -> tuple[Host, HookCall | None]:
    """The host that ran this host's hook, which may be another, and its call."""
    try:
        fields = json.loads(payload)
    except (ValueError, RecursionError):
        log.note(f"The {event} hook of {host.name} got {len(payload):,} bytes that are not JSON.")
        return host, None
    if event not in HOOK_EVENTS or not isinstance(fields, dict):
        return host, None
    sender = next((each for each in HOSTS.values() if each.has_sent(fields)), host)
    return sender, sender.decode(HookEvent(event), fields, os.environ)


def wait_for_turn(host: Host, call: HookCall) -> bool:
    deadline = time.monotonic() + _LAG_SECONDS
    while not (is_written := host.turn_is_written(call)) and time.monotonic() < deadline:
        time.sleep(0.025)
    return is_written


def _note_for(host: Host, call: HookCall, shared: bool) -> spool.Note | None:
    if call.unsaved or os.environ.get("CURATOR_DISABLE", "0") not in ("", "0"):
        project_flags.exclude("session", host.name, call.session_id)
        return None
    place = place_of(call.cwd)
    if place is None or project_flags.is_excluded("session", host.name, call.session_id):
        return None
    project = place.project
    if shared and not project_flags.is_on(project, project_flags.Flag.DISABLED):
        project_flags.turn(project, project_flags.Flag.ENABLED, True)
    if not project_flags.is_on(project, project_flags.Flag.ENABLED):
        _follow_move(project)
    if not project_flags.is_on(project, project_flags.Flag.ENABLED):
        return None
    if project_flags.is_on(project, project_flags.Flag.NO_STORE):
        call = replace(call, prompt="")
    return spool.Note(host.name, call, str(project), str(place.checkout))


def _follow_move(project: Path) -> None:
    git_folder = Path(os.path.realpath(locations.git_folder(str(project))))
    if any(known == git_folder or not known.exists() for known in project_flags.known_projects()):
        from curator.store import projects
        from curator.store.database import Store

        with Store(_PATIENCE_SECONDS) as store:
            projects.claim_git_folder(store, project)
            if projects.at(store, str(project)) is None:
                projects.follow_move(store, project)


def _record(host: Host, note: spool.Note) -> None:
    spool.add(note)
    if note.call.event == HookEvent.STOP:
        spool.add(replace(note, is_written=wait_for_turn(host, note.call)))
    # Loaded only now, so that the call is safe on disk first, and so that a hook in any other project costs little.
    from curator.capture import catching_up
    from curator.capture.unit_of_work import unit_of_work
    from curator.store.database import Store
    from curator.store.store_errors import StoreFailure, is_damage

    for _ in range(2):
        try:
            with Store(_PATIENCE_SECONDS) as store:
                # Two units, since the next session must not wait for the drafter to be primed.
                with unit_of_work(store, is_a_turn=note.call.event in (HookEvent.PROMPT, HookEvent.STOP)):
                    catching_up.process_spool(store)
                with unit_of_work(store):
                    catching_up.after_call(store, note)
            return
        except StoreFailure as error:
            if not is_damage(error):
                raise
            from curator.capture import rebuilding

            rebuilding.rebuild()
