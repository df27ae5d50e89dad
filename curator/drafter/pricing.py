"""What reading would cost. Nothing is sent."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from math import ceil
from statistics import median
from typing import NamedTuple

from curator.base import clock
from curator.drafter import reading, requests
from curator.drafter.tokens import cost, tokens_for
from curator.store import sessions
from curator.workspace import Workspace

_CALLS_SAMPLED = 8
# For a user with no history yet: a day's sessions, and what each came to in docs/measurements.md.
_USUAL_SESSIONS, _USUAL_TOKENS = 5, 3_000
_SESSIONS_A_CALL = 3
_DAYS_LOOKED_AT = 20


class Price(NamedTuple):
    sessions: int = 0
    calls: int = 0
    tokens: int = 0
    characters: int = 0

    @property
    def cost(self) -> str:
        return cost(self.calls, self.tokens)


def total(prices: Sequence[Price]) -> Price:
    return Price(*map(sum, zip(*prices, strict=True)))


def price_of(
    workspace: Workspace,
    session_ids: Sequence[int],
    most_calls: int | None = None,
    progress: Callable[[int], object] = lambda sessions: None,
) -> Price:
    prices = []
    for request in islice(
        requests.requests(workspace, session_ids, workspace.config["drafter.request_chars"]), most_calls
    ):
        finished = sum(passage.is_last for passage in request.passages)
        prices.append(
            Price(finished, 1, tokens_for(request.text), len(request.text)) if request.text else Price(finished)
        )
        progress(finished)
    return total(prices)


def of_history(workspace: Workspace) -> Price:
    """Scaled up from its newest sessions, since a long history takes minutes to go through."""
    ids = reading.unread_ids(workspace)
    sample = price_of(workspace, ids, _CALLS_SAMPLED) if ids else Price()
    return Price(len(ids), *(ceil(part * len(ids) / max(1, sample.sessions)) for part in sample[1:]))


def of_a_usual_day(workspaces: Sequence[Workspace], history: Price) -> Price:
    """By the latest days on which the user had any session."""
    starts = [start for each in workspaces for start in sessions.start_times(each.store, each.project.id)]
    days = Counter(map(clock.date, starts))
    count = ceil(median([days[day] for day in sorted(days)[-_DAYS_LOOKED_AT:]] or [_USUAL_SESSIONS]))
    tokens_each = history.tokens // history.sessions if history.tokens else _USUAL_TOKENS
    calls = max(ceil(count / _SESSIONS_A_CALL), ceil(count * history.calls / max(1, history.sessions)))
    return Price(count, calls, count * tokens_each)
