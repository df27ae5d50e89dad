"""Looking for lessons in a session's events.

Most turns hold none, so `taking_in`, which loads all that proposals need, is imported only once there is work for it.
"""

from collections.abc import Mapping, Sequence

from curator.base.events import UNREPORTED, Event, EventKind
from curator.base.records import Session
from curator.signals.kinds import signals_in
from curator.store import evidence
from curator.workspace import Workspace


def detect_in(
    workspace: Workspace, session: Session, window: Sequence[Event], start: int, origins: Mapping[str, str]
) -> None:
    if signals := signals_in(window, start, session.checkout):
        from curator.capture import taking_in

        taking_in.add_signals(workspace, session, signals, origins)
    replay_submissions(workspace, window[start:], session)


def replay_submissions(workspace: Workspace, fresh: Sequence[Event], session: Session | None) -> None:
    """An agent's `curator learn` may not reach the store from its sandbox, so its transcript carries it too."""
    for event in fresh:
        # 127: curator was not on the agent's PATH.
        has_run = event.exit_code in (0, 127) or UNREPORTED in event.marks
        if event.kind == EventKind.COMMAND and has_run and " learn " in event.text:
            from curator.capture import taking_in

            taking_in.add_submissions(workspace, event, session)


def withdraw(workspace: Workspace, session: Session, event_keys: Sequence[str]) -> None:
    if items := [item for key in event_keys for item in evidence.of_event(workspace.store, session.id, key)]:
        from curator.proposals import lifecycle

        lifecycle.detach(workspace, items)
