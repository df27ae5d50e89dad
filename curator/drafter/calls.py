"""Making one call to the drafter, with its cost and any failure on record."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

from curator.base import clock
from curator.base.asking import BusyError, Question
from curator.base.errors import CuratorError
from curator.base.records import DrafterCall
from curator.base.text import one_line
from curator.drafter import replies
from curator.drafter.sending import send
from curator.drafter.tokens import tokens_for
from curator.hosts.registry import DRAFTERS
from curator.redaction.redact import redact
from curator.store import drafter_calls
from curator.workspace import Workspace

HOW_TO_SET = (
    f"No drafter is set. Name one with `curator config set drafter.host {'|'.join(DRAFTERS)}`, "
    "`curator config set drafter.url URL` or `curator config set drafter.command PROGRAM`."
)
_FIRST_PAUSE, _LONGEST_PAUSE = 300.0, 6 * 3600.0
_FAILURES_COUNTED = 10
_FAILURE_CHARS = 500


@contextmanager
def asking(
    workspace: Workspace, prompt: str, schema: Mapping[str, Any], run: str = "", background: bool = False
) -> Iterator[tuple[list[replies.Lesson], DrafterCall]]:
    """Yields the reply's lessons, and the call's record, which is saved on leaving."""
    with answered(workspace, prompt, schema, run, background) as (reply, call):
        yield replies.lessons_in(reply), call


@contextmanager
def answered(
    workspace: Workspace, prompt: str, schema: Mapping[str, Any], run: str = "", background: bool = False
) -> Iterator[tuple[str, DrafterCall]]:
    """The same, with the reply as it came."""
    store, config = workspace.store, workspace.config
    if not config.has_drafter:
        raise CuratorError(HOW_TO_SET)
    call = DrafterCall(workspace.project.id, clock.now(), background, run, tokens_for(prompt))
    drafter_calls.add(store, call)
    try:
        answer = send(config, Question(prompt, schema, config["drafter.model"], config["drafter.timeout"]))
        call.tokens, call.dollars = answer.tokens or call.tokens, answer.dollars
        yield answer.text, call
    except CuratorError as error:
        _fail(workspace, call, error)
        raise
    finally:
        call.ended = clock.now()
        drafter_calls.save(store, call)


def note_failure(workspace: Workspace, run: str, error: CuratorError) -> None:
    """For a run that has failed, perhaps before it could make a call. It is shown, and backs off, all the same."""
    store = workspace.store
    if not any(call.run == run and call.failure for call in drafter_calls.latest(store, workspace.project.id, 1)):
        unmade = DrafterCall(workspace.project.id, clock.now(), False, run, tokens=0, ended=clock.now())
        drafter_calls.add(store, unmade)
        _fail(workspace, unmade, error)
        drafter_calls.save(store, unmade)


def _fail(workspace: Workspace, call: DrafterCall, error: CuratorError) -> None:
    call.failure = one_line(redact(str(error)), _FAILURE_CHARS)
    call.retry_at = clock.now() + max(_pause(workspace), error.seconds if isinstance(error, BusyError) else 0)


def _pause(workspace: Workspace) -> float:
    """It doubles with each failure in a row."""
    earlier = drafter_calls.latest(workspace.store, workspace.project.id, _FAILURES_COUNTED)[1:]
    failures = len(list(takewhile(lambda call: call.failure, earlier)))
    return min(_LONGEST_PAUSE, _FIRST_PAUSE * 2.0**failures)
