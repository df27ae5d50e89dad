"""Trying guards on calls that were made."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from curator.base.events import SHELL, Event, EventKind, keep_latest
from curator.base.guard import BLOCK, Guard
from curator.base.records import Session
from curator.base.text import counted, one_line
from curator.guards.matching import Watch
from curator.shell import parsing

_SAMPLES, _SAMPLE_CHARS = 3, 160
# With fewer sessions, "most" says nothing.
_FEWEST_TO_WARN = 3


class PastSession(NamedTuple):
    host: str
    id: str
    checkout: str
    calls: list[Event]

    @classmethod
    def of(cls, session: Session, events: Iterable[Event]) -> "PastSession":
        return cls(session.host, session.native_id, session.checkout, calls_among(events))


class Hit(NamedTuple):
    session: PastSession
    call: Event
    # The part of the call that set the guard off.
    part: str


class Replay(NamedTuple):
    guard: Guard
    sessions: int
    # The newest session's first.
    hits: list[Hit]

    @property
    def firsts(self) -> list[Hit]:
        """One for each session."""
        return list({hit.session.id: hit for hit in reversed(self.hits)}.values())[::-1]

    @property
    def stops(self) -> list[Hit]:
        return self.hits if self.guard.mode == BLOCK else self.firsts

    @property
    def samples(self) -> list[Hit]:
        """As unlike each other as they come."""
        by_part: dict[str, Hit] = {}
        for hit in (*self.firsts, *self.hits):
            by_part.setdefault(hit.part, hit)
        return list(by_part.values())[:_SAMPLES]

    @property
    def summary(self) -> str:
        if not self.sessions:
            return "There is no past session to try it on."
        past = counted(self.sessions, "past session")
        if not self.hits:
            return f"It would have stopped no call in {past}."
        again = len(self.hits) - len(self.stops)
        rest = f" and, having reminded, let {again} more through" if again else ""
        return f"It would have stopped {counted(len(self.stops), 'call')} in {len(self.firsts)} of {past}{rest}."

    @property
    def warning(self) -> str:
        is_most = self.sessions >= _FEWEST_TO_WARN and 2 * len(self.firsts) > self.sessions
        return "That is most sessions. Narrow the trigger, or give it an `unless`." if is_most else ""


def replay(guard: Guard, past: Sequence[PastSession]) -> Replay:
    return Replay(guard, len(past), [hit for session in past for _, hit in hits_in(session, [guard])])


def hits_in(session: PastSession, guards: Sequence[Guard]) -> Iterator[tuple[Guard, Hit]]:
    watch = Watch(guards, session.checkout)
    for call in session.calls:
        if call.kind == EventKind.EDIT:
            broken = watch.edit([call.text])
        else:
            broken = watch.run(call.text, parsing.join_path(session.checkout, call.cwd))
        yield from ((guard, Hit(session, call, one_line(part, _SAMPLE_CHARS))) for guard, part in broken.items())


def calls_among(events: Iterable[Event]) -> list[Event]:
    """A command that the user refused was an attempt too."""
    calls: dict[str, Event] = {}
    for event in events:
        if event.kind in (EventKind.COMMAND, EventKind.EDIT) or SHELL in event.marks:
            keep_latest(calls, event)
    return list(calls.values())
