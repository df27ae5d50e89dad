"""Firing a host's registered commands, as it would, against a throw-away store and project."""

import fcntl
import json
import os
import resource
import select
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from curator.base import scratch
from curator.hosts.base import HOOK_EVENTS, HookEvent, Host
from curator.setup import launcher

_SECONDS = 15
_PROMPT = "Say hello to the doctor."
_ENABLE = "import pathlib, curator.base.project_flags as f; f.turn(pathlib.Path.cwd(), f.Flag.ENABLED, True)"
# A hook's worker closes every descriptor below this one.
_KEPT_BY_WORKERS = 256


def rehearse(host: Host, commands: dict[HookEvent, str]) -> bool:
    """Whether the start of the next session tells of the prompt."""
    with scratch.folder() as home:
        (project := home / "project").mkdir()
        if launcher.path().is_relative_to(Path.home()):  # the commands name it from the home folder
            link = home / "user" / launcher.path().relative_to(Path.home())
            link.parent.mkdir(parents=True)
            link.symlink_to(launcher.path())
        env = {"HOME": f"{home}/user", "PATH": os.environ.get("PATH", os.defpath), "CURATOR_HOME": f"{home}/curator"}
        subprocess.run([sys.executable, "-c", _ENABLE], env=env, cwd=project, check=False)
        payload = json.dumps(host.sample_payload("rehearsal", project, _PROMPT))

        def fire(event: HookEvent, payload: str = payload) -> subprocess.CompletedProcess[str]:
            with _until_workers_end() as descriptor:
                return subprocess.run(
                    ["/bin/sh", "-c", commands[event]],
                    input=payload,
                    env=env,
                    cwd=project,
                    pass_fds=[descriptor],
                    capture_output=True,
                    text=True,
                    timeout=20,
                )

        if any((done := fire(event)).returncode or done.stdout or done.stderr for event in HOOK_EVENTS[1:]):
            return False
        if HookEvent.GUARD in commands:
            call = {"session_id": "rehearsal", "cwd": str(project), "tool_name": "Bash", "tool_input": {"command": "x"}}
            Path(env["CURATOR_HOME"], "guards.toml").write_text('[[guards]]\nrule = "No x."\ncommand = "x"\n')
            if "No x." not in fire(HookEvent.GUARD, json.dumps(call)).stdout:
                return False
        return _PROMPT in fire(HookEvent.START).stdout


@contextmanager
def _until_workers_end() -> Iterator[int]:
    """Workers are detached, so they cannot be waited for. A pipe that they inherit closes when the last has ended."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft <= _KEPT_BY_WORKERS:  # the default on macOS
        resource.setrlimit(resource.RLIMIT_NOFILE, (2 * _KEPT_BY_WORKERS, hard))
    reading, writing = os.pipe()
    inherited = fcntl.fcntl(writing, fcntl.F_DUPFD, _KEPT_BY_WORKERS)
    os.close(writing)
    try:
        yield inherited
    finally:
        os.close(inherited)
        select.select([reading], [], [], _SECONDS)
        os.close(reading)
