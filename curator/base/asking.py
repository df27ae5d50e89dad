"""One question to a model, and its answer, however the model is reached."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from curator.base.errors import CuratorError
from curator.base.text import one_line
from curator.redaction.redact import redact_bounded

_CAUSE_CHARS = 400
# Providers share no code for this, so their words have to do.
_TOO_LONG = re.compile(
    r"(?i)context.(length|window|size)|(prompt|input|request).{0,20}too (long|large)|input token count"
    r"|prompt token count|output token maximum|max_output_tokens"
)


class Question(NamedTuple):
    prompt: str
    # The JSON Schema of the reply, in the strict form: every property is required, and there are no others.
    schema: Mapping[str, Any]
    # Empty for the default.
    model: str
    timeout: float


class Answer(NamedTuple):
    text: str
    # As the host or the endpoint reported them; 0 where it did not.
    tokens: int = 0
    dollars: float = 0.0


class TooLongError(CuratorError):
    """The reply was cut off, or the question did not fit the model's window. A smaller question may work."""


class BusyError(CuratorError):
    """The model's provider asked for a pause that is too long to wait for."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


def failure(who: str, said: str) -> CuratorError:
    """The error for what a program or a server said had gone wrong."""
    cause = one_line(redact_bounded(said.strip(), _CAUSE_CHARS, keep_end=True))
    kind = TooLongError if _TOO_LONG.search(cause) else CuratorError
    return kind(f"{who}: {cause}" if cause else f"{who}.")
