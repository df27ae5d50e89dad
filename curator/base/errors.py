"""Failures that a user can act on. Each message names the cause and the remedy."""


class CuratorError(Exception):
    """Shown as it is, without a traceback."""


class UsageError(CuratorError):
    """The command line itself is wrong."""


class StaleError(CuratorError):
    """A file or a proposal changed after it was read, so nothing was written."""
