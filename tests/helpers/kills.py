"""Killing a command at each of its writes in turn."""

import itertools
import os
import shutil
import signal

from curator.store.database import Store

WRITES = ("INSERT", "UPDATE", "DELETE", "COMMIT")


def killed_at(point, action):
    """Run `action` in a child that is killed at its nth write. False once it gets through."""
    if not (child := os.fork()):
        steps, run, replace = itertools.count(), Store.run, os.replace

        def step():
            if next(steps) == point:
                os.kill(os.getpid(), signal.SIGKILL)

        Store.run = lambda store, sql, *values: (sql.startswith(WRITES) and step(), run(store, sql, *values))[1]
        os.replace = lambda *paths: (step(), replace(*paths), step())
        try:
            action()
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


def each_kill(home, tmp_path, action):
    """Yields after each kill, with the home folder put back as it was before."""
    shutil.copytree(home, saved := tmp_path / "saved", symlinks=True)
    for point in itertools.count():
        if not killed_at(point, action):
            assert point > 6
            return
        yield
        shutil.rmtree(home)
        shutil.copytree(saved, home, symlinks=True)
