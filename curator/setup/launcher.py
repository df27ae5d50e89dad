"""The commands that hosts run.

Each names a small script in curator's home, and only that script names the interpreter. So an upgrade or a reinstall
changes no host's settings, and voids no approval.
"""

import shlex
from pathlib import Path

from curator.base import locations, resources, state_files
from curator.hosts.base import HOOK_EVENTS, HOOK_MARKER, HookEvent, Host
from curator.hosts.registry import all_hosts


def path() -> Path:
    return state_files.home() / "hook.sh"


def commands(host: str, shared: bool = False, guards: bool = False) -> dict[HookEvent, str]:
    """Any exit code but 0 can block a prompt, so none can fail."""
    # A shared command is committed, so it holds no path of this machine.
    program, flag = ("curator hook", " --shared") if shared else (f"/bin/sh {_path_on_any_machine()}", "")
    # After a comment, a payload that was appended would be run as a script. fish, for its part, takes no braces.
    form = "{{ {} 2>/dev/null || : {}; }}" if appenders_to(host) else "{} 2>/dev/null || true # {}"
    events = tuple(HookEvent) if guards else HOOK_EVENTS
    return {event: form.format(f"{program} {host} {event}{flag}", HOOK_MARKER) for event in events}


def appenders_to(host: str) -> list[Host]:
    """The hosts that run this one's hooks with the payload appended."""
    return [each for each in all_hosts() if each.appends_payload and host in (each.name, *each.runs_hooks_of)]


def ends_in_comment(command: str) -> bool:
    return command.endswith(f"# {HOOK_MARKER}")


def _path_on_any_machine() -> str:
    """Settings are synced between machines whose home folders differ."""
    if path().is_relative_to(Path.home()):
        return f"~/{shlex.quote(str(path().relative_to(Path.home())))}"
    return shlex.quote(str(path()))


def write() -> None:
    python, *_, entry, package = resources.hook_command()
    script = (resources.HOOKS / "launcher.sh").read_text(encoding="utf-8")
    settings = {"home": locations.home(), "python": python, "entry": entry, "package": package}
    state_files.write(path(), "".join(f"{name}={shlex.quote(value)}\n" for name, value in settings.items()) + script)


def recorded(name: str) -> str:
    """One of the settings at the top of the script; empty if there is no script."""
    lines = path().read_text(errors="surrogateescape").splitlines() if path().exists() else []
    return next((shlex.split(line)[0].partition("=")[2] for line in lines if line.startswith(f"{name}=")), "")


def mend() -> None:
    """Point the script at this installation if the one that it names has gone."""
    if path().exists() and not all(Path(recorded(name)).is_file() for name in ("python", "entry")):
        write()
