"""Nothing is left running."""

import os
import pty
import select
import signal
import subprocess

import pytest

from tests.helpers.drafter import FRIDAYS
from tests.helpers.lab import CURATOR, eventually, running


def drain(terminal):
    while select.select([terminal], [], [], 0)[0]:
        os.read(terminal, 65536)


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        *(([], ending) for ending in ("terminal", signal.SIGTERM, signal.SIGHUP, signal.SIGKILL)),
        *((["draft"], ending) for ending in (signal.SIGTERM, signal.SIGHUP, signal.SIGKILL)),
    ],
)
def test_the_drafters_call_ends_with_what_started_it(lab, hooked, drafter, ending, command):
    lab.load(FRIDAYS, ago=7200)
    drafter.hold.touch()
    terminal, its_end = pty.openpty()
    # It is no controlling terminal, so closing it sends no signal.
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), its_end)
    app = subprocess.Popen([CURATOR, *command], cwd=lab.root, start_new_session=True, **streams)
    try:
        assert eventually(lambda: drain(terminal) or drafter.requests) and running(drafter.folder)
        if ending == "terminal":
            os.close(terminal)
        else:
            app.send_signal(ending)
        assert eventually(lambda: (ending != "terminal" and drain(terminal)) or app.poll() is not None)
        assert eventually(lambda: not running(drafter.folder)) and "Traceback" not in lab.log()
    finally:
        app.kill()
        drafter.hold.unlink()
        os.close(its_end)
        if ending != "terminal":
            os.close(terminal)


def test_the_demo_removes_its_folder_when_its_terminal_goes(tmp_path):
    terminal, its_end = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), its_end)
    app = subprocess.Popen(
        [CURATOR, "demo"], env={**os.environ, "TMPDIR": str(tmp_path)}, start_new_session=True, **streams
    )
    try:
        while b"shop" not in os.read(terminal, 65536):
            pass
        os.close(terminal)
        assert app.wait(40) == 0 and list(tmp_path.iterdir()) == []
    finally:
        app.kill()
        os.close(its_end)
