"""Slow work, done on a thread so that the keys stay live."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from threading import Thread
from typing import Protocol, TypeVar

from curator.base.errors import CuratorError
from curator.store.store_errors import StoreFailure

# What the user is told of. Anything else is a bug.
FAILURES = (CuratorError, StoreFailure, OSError)

Result = TypeVar("Result")
Opened = TypeVar("Opened", covariant=True)


class Reopenable(Protocol[Opened]):
    """A workspace or a scope."""

    def reopened(self) -> AbstractContextManager[Opened]: ...


async def in_background(subject: Reopenable[Opened], work: Callable[[Opened], Result]) -> Result:
    return await asyncio.wrap_future(started(subject, work))


def started(subject: Reopenable[Opened], work: Callable[[Opened], Result]) -> Future[Result]:
    """`work` gets a subject of its own, since a connection to the store belongs to one thread."""
    outcome: Future[Result] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            with subject.reopened() as own:
                result = work(own)
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(result)

    # Not one of asyncio's threads, which quitting would have to wait for.
    Thread(target=run, daemon=True).start()
    return outcome
