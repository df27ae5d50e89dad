"""Asking the agent for one more turn, while a lesson is fresh. On any doubt the turn ends normally."""

import json
import os
import shlex
import signal
import sys
from pathlib import Path

from curator.base import clock, project_flags, state_files
from curator.base.checkout import place_of
from curator.base.events import SUBAGENT
from curator.base.project_flags import Flag
from curator.base.records import Strength
from curator.base.text import one_line
from curator.capture import worker
from curator.config import templates
from curator.config.keys import Policy
from curator.config.load import load_config
from curator.hosts.base import HookCall, Host
from curator.hosts.machine_text import REFLECTION_OPENING
from curator.hosts.registry import HOSTS
from curator.hosts.transcripts import last_turn, relativise
from curator.signals.kinds import KINDS, Signal, signals_in

_SECONDS_ALLOWED = 4
_MOST_TRIGGERS = 3
_QUOTE_CHARS = 240


def stop_reply(host_name: str, payload: bytes) -> bytes:
    signal.signal(signal.SIGALRM, lambda *_: os._exit(0))
    signal.alarm(_SECONDS_ALLOWED)
    host = HOSTS[host_name]
    sender, call = worker.decode(host, "stop", payload)
    if sender is not host or not host.can_continue or call is None or call.stop_hook_active or call.unsaved:
        return b""
    place = place_of(call.cwd)
    if place is None or not all(project_flags.is_on(place.project, flag) for flag in (Flag.ENABLED, Flag.REFLECT)):
        return b""
    prompt = _prompt_for(host, call, place.checkout, place.project)
    return json.dumps(host.continue_reply(prompt)).encode() if prompt else b""


def _is_worth_a_turn(found: Signal) -> bool:
    return found.strength > Strength.FAINT and KINDS[found.kind].is_worth_reflecting(found.features)


def _prompt_for(host: Host, call: HookCall, checkout: Path, project: Path) -> str:
    if project_flags.is_excluded("session", host.name, call.session_id) or load_config(project).policy == Policy.HUMANS:
        return ""
    is_written = worker.wait_for_turn(host, call)
    turn = [event for event in last_turn(host, Path(call.transcript)) if SUBAGENT not in event.marks]
    # A transcript that has not caught up would show the turn before.
    if not turn or not (is_written or call.time - turn[-1].time < 120):
        return ""
    for event in turn:
        relativise(event, call.cwd, str(checkout))
    triggers = list(filter(_is_worth_a_turn, signals_in(turn, 0, str(checkout))))[:_MOST_TRIGGERS]
    return _worded(triggers) if triggers and _claim(call.session_id, turn[0].key, turn[0].time) else ""


def _claim(session: str, turn: str, time: float) -> bool:
    folder = state_files.make_folder(state_files.home() / "claims" / clock.date(time))
    try:
        (folder / state_files.digest(session, turn)).touch(0o600, exist_ok=False)
    except FileExistsError:
        return False
    return True


def _worded(triggers: "list[Signal]") -> str:
    lines = []
    for found in triggers:
        quote = json.dumps(one_line(found.quote, _QUOTE_CHARS), ensure_ascii=False)
        before = json.dumps(one_line(found.before, _QUOTE_CHARS), ensure_ascii=False)
        happened = KINDS[found.kind].reflection.format(quote=quote, before=before)
        lines.append(f"- {happened} (--joins {state_files.lesson_token(found.event_key)})")
    # The agent's shell may be a login shell, whose PATH is not the hook's.
    script = Path(sys.executable).with_name("curator")
    program = shlex.join([str(script)] if script.exists() else [sys.executable, "-m", "curator"])
    return f"{REFLECTION_OPENING} {templates.fill('reflection.md', triggers=chr(10).join(lines), curator=program)}"
