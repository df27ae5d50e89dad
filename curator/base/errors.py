"""Failures that a user can act on. Each message names the cause and the remedy."""


class CuratorError(Exception):
    """Shown as it is, without a traceback."""


class UsageError(CuratorError):
    """The command line itself is wrong."""


class StaleError(CuratorError):
    """A file or a proposal changed after it was read, so nothing was written."""


class NeedsMending(CuratorError):
    """A file is at fault, and not what was asked of it. The same request will do once the file is mended."""
