"""The time, in seconds since the epoch, and how it is shown."""

import time
from datetime import UTC, datetime

DAY = 86_400.0


def now() -> float:
    return time.time()


def iso(moment: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(moment)) + f".{int(moment % 1 * 1000):03d}Z"


def parse(stamp: object) -> float:
    """An ISO 8601 time, in UTC unless it says otherwise. 0 for anything else."""
    try:
        parsed = datetime.fromisoformat(stamp)  # type: ignore[arg-type]
        return max(0.0, (parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)).timestamp())
    except (TypeError, ValueError, OverflowError):
        return 0.0


def local(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def date(moment: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))


def age(moment: float) -> str:
    """Such as `5m` or `3d`, in at most three characters."""
    seconds = now() - moment
    for unit, length in (("y", 365 * DAY), ("w", 7 * DAY), ("d", DAY), ("h", 3600), ("m", 60)):
        if seconds >= length:
            return f"{int(seconds // length)}{unit}"
    return "now"
