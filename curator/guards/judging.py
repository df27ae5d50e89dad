"""What the hook does with a call that may concern a guard."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from curator.base.guard import BLOCK, Guard
from curator.guards import ledger
from curator.guards.matching import Watch
from curator.hosts.tool_calls import GUARD_OPENING, ToolCall

_REMINDED = "If this call is right all the same, repeat it, and it will go ahead."
_BLOCKED = "This call is stopped every time. Do it another way, or ask the user."


def refusal(host: str, call: ToolCall, concerned: Sequence[Any], place: tuple[str, str], marks: str) -> bytes:
    """`marks` is how the names of this session's own files begin. Empty if the call goes ahead."""
    checkout, project = place
    guards = [Guard(*fields) for fields in dict.fromkeys(concerned)]
    watch = Watch(guards, checkout, _has_run(marks))
    if call.command:
        broken = watch.run(call.command, os.path.realpath(call.folder))
    else:
        # A guard holds for a link's own name, and for where it leads.
        named = [os.path.join(os.path.realpath(call.folder), os.path.relpath(path, call.folder)) for path in call.paths]
        broken = watch.edit([*map(os.path.normpath, named), *map(os.path.realpath, call.paths)])
    with suppress(OSError):
        os.makedirs(os.path.dirname(marks), 0o700, exist_ok=True)
    stopping = [guard for guard in broken if guard.mode == BLOCK or _is_first_time(marks, guard)]
    if not stopping:
        _note_has_run(marks, watch.has_run)
        for guard in guards:
            if watch.has_run.intersection(guard.awaited) and os.path.exists(f"{marks}.{guard.id}"):
                ledger.note(project, guard.id, call.session, ledger.HEEDED)
    for guard in stopping or list(broken):
        ledger.note(project, guard.id, call.session, ledger.STOPPED if stopping else ledger.REPEATED)
    return _worded(host, stopping) if stopping else b""


def _worded(host: str, guards: Sequence[Guard]) -> bytes:
    import json  # only now, since most calls go ahead

    rules = " ".join(dict.fromkeys(guard.rule for guard in guards))
    first = " and ".join(dict.fromkeys(f"`{guard.unless}`" for guard in guards if guard.unless))
    blocking = [guard for guard in guards if guard.mode == BLOCK]
    ending = "" if blocking and all(guard.unless for guard in blocking) else _BLOCKED if blocking else _REMINDED
    advice = f"{first} has not run since the last edit; run that first. " if first else ""
    reason = f"{GUARD_OPENING} {rules}\nNothing was run or changed. {advice}{ending}".strip()
    return json.dumps(__import__(f"curator.hosts.{host}", fromlist=["__name__"]).refusal(reason)).encode()


def _is_first_time(marks: str, guard: Guard) -> bool:
    """A reminder that cannot be noted would come for ever, so it is not given."""
    try:
        os.close(os.open(f"{marks}.{guard.id}", os.O_CREAT | os.O_EXCL, 0o600))
    except OSError:
        return False
    return True


def _has_run(marks: str) -> list[str]:
    with suppress(OSError), open(f"{marks}.ran", encoding="utf-8") as file:
        return file.read().splitlines()
    return []


def _note_has_run(marks: str, commands: set[str]) -> None:
    if commands:
        with open(os.open(f"{marks}.ran", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write("\n".join(commands).encode())
    elif os.path.exists(f"{marks}.ran"):
        os.unlink(f"{marks}.ran")
