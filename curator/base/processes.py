"""Running another program for a bounded time."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from curator.base.errors import CuratorError
from curator.base.text import one_line
from curator.redaction.redact import redact_bounded


def run_bounded(
    command: Sequence[str], stdin: str, timeout: float, folder: Path, env: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    """`env` adds to the environment. On a time-out the program's whole process group is ended."""
    try:
        child = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **(env or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
    except OSError as error:
        raise CuratorError(f"`{command[0]}` could not be started: {error.strerror}.") from error
    with child:
        try:
            stdout, stderr = child.communicate(stdin, timeout)
        except BaseException as error:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            if isinstance(error, subprocess.TimeoutExpired):
                raise CuratorError(f"`{command[0]}` gave no reply within {timeout:g} seconds.") from error
            raise
    return subprocess.CompletedProcess(command, child.returncode, stdout, stderr)


def output_of(done: subprocess.CompletedProcess[str]) -> str:
    """What a program printed, if it worked."""
    if done.returncode:
        said = one_line(redact_bounded(done.stderr.strip() or done.stdout.strip(), 400, keep_end=True))
        raise CuratorError(f"`{done.args[0]}` exited with code {done.returncode}{': ' + said if said else '.'}")
    return done.stdout
