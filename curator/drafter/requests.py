"""The one kind of request: instructions, context, and a batch of one project's sessions."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from curator.base.errors import CuratorError
from curator.drafter import batches, instructions
from curator.drafter.batches import Passage
from curator.drafter.context import Context
from curator.workspace import Workspace

_JOINS = 40


class Request(NamedTuple):
    # Empty if none of the passages has anything to show.
    text: str
    passages: list[Passage]


class Frame:
    """All of a request but its material, and the room that this leaves."""

    def __init__(
        self, workspace: Workspace, task: str, chars: int, only_pending: Collection[str] | None = None
    ) -> None:
        workspace.require_folder()
        self._opening, self._closing = instructions.opening(task), instructions.closing()
        left = chars - len(self._opening) - len(self._closing) - _JOINS
        self.context = Context(workspace, left, only_pending)
        self.room = left - self.context.most_chars
        if self.room < batches.LONGEST_LINE:
            raise CuratorError(
                f"The instructions leave no room for a session in a request of {chars:,} characters. "
                "Shorten your own prompt files, or raise `drafter.request_chars`."
            )

    def around(self, material: str) -> str:
        return "\n\n".join([self._opening, self.context.text(material), "# The sessions", material, self._closing])

    def request(self, passages: list[Passage]) -> Request:
        material = batches.text_of(passages)
        return Request(self.around(material) if material else "", passages)


def requests(workspace: Workspace, session_ids: Sequence[int], chars: int, session_chars: int = 0) -> Iterator[Request]:
    """`session_chars`, if given, leaves the sessions less room than the request has for them."""
    frame = Frame(workspace, "read", chars)
    return map(frame.request, batches.batches(workspace, session_ids, min(frame.room, session_chars or frame.room)))
