"""What the ledger says of each guard: the agent's attempts before and since, and what it did after a reminder."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from curator.base.guard import BLOCK, Guard
from curator.guards import ledger
from curator.guards.files import Entry

# Reminded in so many sessions, and overridden in this share of them, a guard only costs a turn.
_FEWEST_REMINDERS, _OVERRIDDEN_SHARE = 5, 0.8

# A session, what happened in it, a key and when.
Line = tuple[str, str, str, float]


class Tally(NamedTuple):
    guard: Guard
    # 0 until its past has been counted.
    began: float
    replayed: int
    # Each by session.
    before: Counter[str]
    since: Counter[str]
    stopped: Counter[str]
    # The sessions in which a reminded call was made all the same.
    overridden: int

    @property
    def fired(self) -> int:
        return self.stopped.total()

    @property
    def is_mostly_overridden(self) -> bool:
        return len(self.stopped) >= _FEWEST_REMINDERS and self.overridden >= _OVERRIDDEN_SHARE * len(self.stopped)


def tallies(project: str, entries: Sequence[Entry]) -> list[tuple[Entry, Tally]]:
    lines: dict[str, list[Line]] = defaultdict(list)
    for (guard, session, what, key), moment in ledger.read(project).items() if entries else ():
        lines[guard].append((session, what, key, moment))
    return [(entry, _tally(entry.guard, lines[entry.guard.id])) for entry in entries]


def _tally(guard: Guard, lines: list[Line]) -> Tally:
    beginnings = [(moment, key.partition("-")[0]) for _, what, key, moment in lines if what == ledger.BEGAN]
    began, replayed = max(beginnings, default=(0.0, ""))
    before, ran, stopped, repeated = (Counter[str]() for _ in range(4))
    after_reminder: dict[str, str] = {}
    for session, what, _, moment in lines:
        if what in (ledger.REPEATED, ledger.HEEDED) and session in stopped:
            after_reminder.setdefault(session, what)
        if what == ledger.RAN:
            (before if moment < began else ran)[session] += 1
        elif what in (ledger.STOPPED, ledger.REPEATED):
            (stopped if what == ledger.STOPPED else repeated)[session] += 1
    overridden = 0 if guard.mode == BLOCK else list(after_reminder.values()).count(ledger.REPEATED)
    # The hook and the transcript both tell of a call that went ahead.
    since = stopped + (ran | repeated)
    return Tally(guard, began, int(replayed) if replayed.isdecimal() else 0, before, since, stopped, overridden)
