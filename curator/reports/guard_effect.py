"""Did a guard work? The agent's own attempts before and since, in words and as JSON."""

from typing import Any, NamedTuple

from curator.base import clock
from curator.base.guard import BLOCK
from curator.base.text import counted
from curator.guards.tally import Tally


class GuardEffect(NamedTuple):
    tally: Tally
    # Those that the store has.
    later_sessions: int

    @property
    def facts(self) -> list[tuple[str, str]]:
        """Each with a label."""
        tally, counts = self.tally, self.as_json
        facts = [("guard", f"{tally.guard.described}, since {clock.date(tally.began)}")]
        for when in ("before", "since"):
            where = f"{counts[f'attempted_in_{when}']} of {counted(counts[f'sessions_{when}'], 'session')}"
            facts.append((f"attempts {when}", f"{counts[f'attempts_{when}']}, in {where}"))
        if tally.guard.mode == BLOCK:
            facts.append(("stopped", counted(tally.fired, "call")))
        elif tally.fired:
            after = f"the agent heeded {counts['heeded']}, and overrode {tally.overridden}"
            facts.append(("reminders", f"{len(tally.stopped)}: {after}"))
        if tally.is_mostly_overridden:
            facts.append(("so", f"it is nearly always overridden; `curator guards remove {tally.guard.id}` removes it"))
        return facts

    @property
    def as_json(self) -> dict[str, Any]:
        tally = self.tally
        return guard_json(tally) | {
            "since": clock.iso(tally.began),
            "attempts_before": tally.before.total(),
            "attempted_in_before": len(tally.before),
            "sessions_before": max(tally.replayed, len(tally.before)),
            "attempts_since": tally.since.total(),
            "attempted_in_since": len(tally.since),
            "sessions_since": max(self.later_sessions, len(tally.since)),
        }


def guard_json(tally: Tally) -> dict[str, Any]:
    heeded = 0 if tally.guard.mode == BLOCK else len(tally.stopped) - tally.overridden
    counts = {"fired": tally.fired, "heeded": heeded, "overridden": tally.overridden}
    return {"id": tally.guard.id, **tally.guard.fields, **counts}
