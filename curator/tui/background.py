"""Slow work, done on a thread so that the keys stay live."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from curator.workspace import Workspace

Result = TypeVar("Result")


async def in_background(workspace: Workspace, work: Callable[[Workspace], Result]) -> Result:
    """`work` gets a workspace of its own, since a connection to the store belongs to one thread."""
    outcome: Future[Result] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            with workspace.reopened() as own:
                outcome.set_result(work(own))
        except Exception as error:
            outcome.set_exception(error)

    # Not one of asyncio's threads, which quitting would have to wait for.
    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)
