"""Running the drafter in a process of its own, for a hook's worker and for the app.

It is a fresh interpreter, since on macOS a process that was only forked may crash when it uses the network.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from enum import StrEnum

from curator.base import ending, log, resources
from curator.drafter import own_provider, schedule
from curator.store import projects
from curator.store.database import Store
from curator.workspace import Workspace


class Occasion(StrEnum):
    HOOK = "hook"  # batches that are due, within the daily caps
    OPENING = "opening"  # the app has opened: whatever has ended or lain idle, within the caps
    ASKED = "asked"  # the user pressed the key: every unread session


def start(workspaces: Sequence[Workspace], occasion: Occasion) -> "subprocess.Popen[bytes] | None":
    """None if there is nothing to do. The process ends with this one, and the call that it is making ends with it."""
    if occasion != Occasion.HOOK:
        own_provider.note_shell()
    ids = [str(each.project.id) for each in workspaces if _has_work(each, occasion)]
    if not ids:
        return None
    env = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(resources.PACKAGE.parent)])),
    }
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", "curator.capture.drafter_process", occasion, *ids]
    return subprocess.Popen(command, cwd="/", env=env, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)


def _has_work(workspace: Workspace, occasion: Occasion) -> bool:
    if occasion == Occasion.ASKED:
        return workspace.config.has_drafter and workspace.root.is_dir()
    return schedule.is_due(workspace, occasion == Occasion.OPENING)


def _main(occasion: Occasion, project_ids: Sequence[int]) -> str:
    """Returns why it failed, if it did."""
    # The app's first frame loads this module, and only this process needs these.
    from curator.capture.unit_of_work import unit_of_work
    from curator.drafter import reading
    from curator.review.policy import apply_confirmed

    run = reading.Run(background=occasion != Occasion.ASKED)
    with Store() as store:
        for project in filter(None, (projects.get(store, each) for each in project_ids)):
            with unit_of_work(store):
                workspace = Workspace(store, project)
                due = (
                    schedule.due(workspace, occasion == Occasion.OPENING)
                    if run.background
                    else reading.unread_ids(workspace)
                )
                reading.read(workspace, due, run)
                apply_confirmed(workspace)
    return run.failure


if __name__ == "__main__":
    for asked_to_end in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(asked_to_end, lambda *_: sys.exit(0))
    ending.with_the_parent()
    try:
        if failure := _main(Occasion(sys.argv[1]), list(map(int, sys.argv[2:]))):
            log.note(f"The drafter failed: {failure}")
            sys.exit(1)
    except Exception as error:
        log.fault("The drafter", error)
        sys.exit(1)
