"""Ending when asked to, or when whoever the work is for has gone, with every child process ended too."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

_ENDINGS = (signal.SIGTERM, signal.SIGHUP)
_GLANCE_SECONDS = 0.25
# How long the app may take to close, once its terminal has gone.
_GRACE_SECONDS = 5.0


@contextmanager
def _handled(handle: Callable[[int], object]) -> Iterator[None]:
    heeded = [each for each in _ENDINGS if signal.getsignal(each) != signal.SIG_IGN]  # as under nohup
    before = {each: signal.signal(each, lambda number, _: handle(number)) for each in heeded}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def unwinding() -> AbstractContextManager[None]:
    """By default these signals end a process at once, and would leave its temporary files and a stale backup."""
    return _handled(lambda number: sys.exit(128 + number))


@contextmanager
def with_the_terminal(leave: Callable[[], object]) -> Iterator[None]:
    """A hang-up signal need not arrive: a parent such as `make` may be the one that gets it. So this looks itself."""
    is_over = threading.Event()

    def watch() -> None:
        while os.isatty(0) and not is_over.wait(_GLANCE_SECONDS):
            pass
        if not is_over.is_set():
            # Textual's threads would spin on the input, and die on the output.
            for stream in range(3):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            leave()
        if not is_over.wait(_GRACE_SECONDS):
            os._exit(128 + signal.SIGHUP)

    threading.Thread(target=watch, daemon=True).start()
    try:
        with _handled(lambda _: leave()):
            yield
    finally:
        is_over.set()


def with_the_parent() -> None:
    """For a process whose standard input is a pipe that its parent holds open, even until it is killed."""

    def watch() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
