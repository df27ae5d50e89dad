"""Running another program for a bounded time, with bounded output."""

import os
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from curator.base.asking import failure
from curator.base.errors import CuratorError
from curator.base.limits import MIB

_OUTPUT_BYTES = 16 * MIB
_GLANCE_SECONDS = 0.05


def run_bounded(
    command: Sequence[str], stdin: str, timeout: float, folder: Path, env: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    """`env` adds to the environment. However this ends, the program's whole process group ends with it."""
    # Files, since a pipe stays open for as long as any child of the program lives.
    with TemporaryFile() as given, TemporaryFile() as stdout, TemporaryFile() as stderr:
        given.write(stdin.encode(errors="replace"))
        given.seek(0)
        environment = {**os.environ, **(env or {})}
        try:
            child = subprocess.Popen(
                command, cwd=folder, env=environment, stdin=given, stdout=stdout, stderr=stderr, start_new_session=True
            )
        except OSError as error:
            raise CuratorError(f"`{command[0]}` could not be started: {error.strerror}.") from error

        try:
            with _watched(child.pid):
                _wait(child, command[0], timeout, (stdout, stderr))
        finally:
            with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for a group that has ended
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        return subprocess.CompletedProcess(command, child.returncode, _text_in(stdout), _text_in(stderr))


@contextmanager
def _watched(group: int) -> Iterator[None]:
    """Should this process be killed, or quit while a thread waits here, the pipe closes and a shell ends the group."""
    script, quiet = ["/bin/sh", "-c", 'read _; kill -s KILL -- "-$0"', str(group)], subprocess.DEVNULL
    with subprocess.Popen(script, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True) as shell:
        try:
            yield
        finally:
            shell.kill()


def _wait(child: "subprocess.Popen[bytes]", name: str, timeout: float, outputs: Sequence[IO[bytes]]) -> None:
    deadline = time.monotonic() + timeout
    while child.returncode is None:
        if time.monotonic() > deadline:
            raise CuratorError(f"`{name}` gave no reply within {timeout:g} seconds.")
        with suppress(subprocess.TimeoutExpired):
            child.wait(_GLANCE_SECONDS)
        if sum(os.fstat(output.fileno()).st_size for output in outputs) > _OUTPUT_BYTES:
            raise CuratorError(f"`{name}` printed more than {_OUTPUT_BYTES // MIB} MiB.")


def _text_in(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read().decode(errors="replace")


def output_of(done: subprocess.CompletedProcess[str]) -> str:
    """What a program printed, if it worked."""
    if done.returncode:
        raise failure(f"`{done.args[0]}` exited with code {done.returncode}", done.stderr.strip() or done.stdout)
    return done.stdout
