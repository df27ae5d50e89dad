"""What curator needs from an agent CLI."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any, Literal, Protocol

from curator.events import Event
from curator.files import FileChange

HookEvent = Literal["start", "prompt", "stop", "end"]
HOOK_EVENTS: tuple[HookEvent, ...] = ("start", "prompt", "stop", "end")
# Every command that curator registers holds this, and uninstall removes only entries that do. Never change it.
HOOK_MARKER = "curator-hook"

# Where reading stopped. It is JSON, it holds no unredacted text, and its size does not grow with the session.
Cursor = dict[str, Any]


@dataclass(frozen=True, slots=True)
class HookCall:
    """A hook's payload, decoded."""

    event: HookEvent
    session_id: str
    cwd: str
    time: float
    # Where the transcript is or will be; None where this payload cannot tell.
    transcript: Path | None = None
    # What a human typed, redacted and bounded; empty for machine text and for other events.
    prompt: str = ""
    # This stop ends a turn that a stop hook asked for.
    stop_hook_active: bool = False
    # The host was told not to save this session.
    unsaved: bool = False


@dataclass(slots=True)
class SessionInfo:
    id: str
    started: float
    cwd: str = ""
    # The top of the checkout as the host recorded it, if it did.
    root: str = ""
    branch: str = ""
    # Started by a script (`-p`, `exec`), or forked from another session: either may replay old prompts.
    headless: bool = False
    forked: bool = False


@dataclass(slots=True)
class Batch:
    """The next events of a transcript, and the cursor that reads on after them."""

    session: SessionInfo
    events: list[Event]
    cursor: Cursor
    # Such as a line past the limit that was skipped.
    warnings: list[str] = field(default_factory=list)


class Loading(Enum):
    """When a host puts a guidance file into the model's context."""

    ALWAYS = "always"
    NEARBY = "when working on the files it covers"
    STARTED_THERE = "only when started in its folder"
    ON_DEMAND = "when the agent asks for it"
    NEVER = "never"


@dataclass(frozen=True, slots=True)
class Fault:
    problem: str
    remedy: str


class Host(Protocol):
    """`root` is the top of a checkout. For registration, None means the user's own settings."""

    name: str
    title: str
    # What the user still has to do after `init`, such as approving the hooks; empty if nothing.
    step_after_init: str

    def is_installed(self) -> bool: ...

    def register(self, commands: Mapping[HookEvent, str], root: Path | None) -> FileChange: ...

    def unregister(self, root: Path | None) -> FileChange: ...

    def registered(self, root: Path | None) -> dict[HookEvent, str]: ...

    def hook_faults(self, root: Path) -> list[Fault]:
        """Why registered hooks would not run in this checkout: trust, approval, a switch that is off."""

    def earlier_tools(self, root: Path) -> list[Fault]:
        """Hooks of the tools that curator replaces which this host still runs."""

    def decode(self, event: HookEvent, payload: Mapping[str, Any], env: Mapping[str, str]) -> HookCall | None:
        """None for what is not this host's main session: a subagent, another host, a malformed payload."""

    def rehearse(self, folder: Path, cwd: Path, prompt: str) -> tuple[dict[HookEvent, dict[str, Any]], dict[str, str]]:
        """Write a one-prompt transcript under `folder`; return each hook's payload, and the hooks' variables."""

    def context_reply(self, context: str) -> dict[str, Any]: ...

    def continue_reply(self, prompt: str) -> dict[str, Any]: ...

    def recognises(self, head: bytes) -> bool: ...

    def read(self, path: Path, cursor: Cursor | None) -> Iterator[Batch]: ...

    def turn_is_written(self, call: HookCall) -> bool: ...

    def last_turn(self, path: Path) -> list[Event]:
        """The events of the latest turn, from the file's end alone."""

    def history(self) -> Iterator[tuple[Path, str]]:
        """Each main-session transcript that the host keeps, with the folder in which it was recorded."""

    def loading(self, root: Path, path: Path) -> Loading:
        """How the host treats `path`, which need not exist yet and may be a personal file."""

    def loaded_bytes(self, root: Path, path: Path) -> int | None:
        """How many bytes of `path` arrive before the host's size limit cuts it; None if there is no limit."""

    def link_guidance(self, root: Path) -> FileChange | None:
        """The one change that makes the host load the root AGENTS.md; None if it already would."""

    def personal_file(self) -> Path: ...

    def skills_folder(self) -> Path: ...

    def in_agent_shell(self, env: Mapping[str, str]) -> bool: ...

    def draft(self, prompt: str, model: str, timeout: float) -> str:
        """One reply from the CLI with tools and hooks off. Raises CuratorError with the cause."""


def names(hosts: Sequence[Host]) -> str:
    return ", ".join(host.title for host in hosts)
