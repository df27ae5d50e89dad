"""What happened in a session, in terms that are the same for every host."""

from dataclasses import dataclass
from enum import StrEnum


class EventKind(StrEnum):
    PROMPT = "prompt"
    COMMAND = "command"
    EDIT = "edit"
    TOOL_ERROR = "tool_error"
    DENIAL = "denial"
    INTERRUPT = "interrupt"
    SKILL = "skill"
    # The agent's prose. A reader gives these two only when asked, and they are never stored.
    REPLY = "reply"
    NOTE = "note"
    # A note in the host's own memory. A reader always gives it, and only its lesson is stored.
    MEMO = "memo"
    # The user took back the prompt that has this key, by rewinding the conversation. Never stored.
    REWIND = "rewind"


# Marks say how an event came about.
STEERING = "steering"  # a prompt typed while the agent was working
ANSWER = "answer"  # a prompt that follows a question from the agent
OPENING = "opening"  # the session's first prompt
STAND_IN = "stand-in"  # a prompt known from its hook only, until the transcript supplies it
SUBAGENT = "subagent"  # a subagent's tool call
UNREPORTED = "unreported"  # a command, in a host that records no exit codes
SHELL = "shell"  # a denial whose text is a shell command


@dataclass(slots=True)
class Event:
    """One redacted, bounded breadcrumb.

    | kind       | text                          | output                             |
    |------------|-------------------------------|------------------------------------|
    | prompt     | what a human typed            |                                    |
    | command    | the shell command             | what it printed, if it failed      |
    | edit       | the file's path               |                                    |
    | tool_error | the tool and its main operand | the error                          |
    | denial     | the command, or tool and path | what the user typed with it, if so |
    | interrupt  |                               |                                    |
    | skill      | the skill's name              |                                    |
    | reply      | what the agent told the user  |                                    |
    | note       | a page's path; none if memory | the text that the agent added      |
    | memo       | the note's name; none if it   | the note, as Markdown              |
    |            | is a list of several          |                                    |

    Readers give an edit's path and `cwd` as the host recorded them. Once stored, both are relative to the
    checkout, with forward slashes, unless they lie outside it; an empty `cwd` is the root, or unknown.
    """

    kind: EventKind
    # The host's own id where it has one: stable across reads, and shared with another session only by a copy.
    key: str
    time: float
    text: str = ""
    output: str = ""
    exit_code: int | None = None
    cwd: str = ""
    marks: tuple[str, ...] = ()

    @property
    def failed(self) -> bool:
        return self.kind == EventKind.COMMAND and bool(self.exit_code)

    @property
    def has_outcome(self) -> bool:
        """A command that has none may come again under the same key, when the transcript gives one."""
        return self.kind == EventKind.COMMAND and self.exit_code is not None


def keep_latest(kept: dict[str, Event], event: Event) -> None:
    """A message that a host writes again keeps its place. A command moves to where its outcome came."""
    if event.has_outcome and event.key in kept and not kept[event.key].has_outcome:
        del kept[event.key]
    kept[event.key] = event
