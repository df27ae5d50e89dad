"""The time, in seconds since the epoch, and how it is shown."""

import time

DAY = 86_400.0


def now() -> float:
    return time.time()


def iso(moment: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(moment)) + f".{int(moment % 1 * 1000):03d}Z"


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
