"""One question to a model, and its answer, however the model is reached."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from curator.base.errors import CuratorError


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
