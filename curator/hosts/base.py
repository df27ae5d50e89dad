"""What curator needs from an agent CLI."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol

from curator.base.files import FileChange

if TYPE_CHECKING:
    from curator.hosts.reading import Reader

HookEvent = Literal["start", "prompt", "stop", "end"]
HOOK_EVENTS: tuple[HookEvent, ...] = ("start", "prompt", "stop", "end")
# Every command that curator registers holds this, and uninstall removes only entries that do. Never change it.
HOOK_MARKER = "curator-hook"


@dataclass(frozen=True, slots=True)
class HookCall:
    """A hook's payload, decoded."""

    event: HookEvent
    session_id: str
    cwd: str
    time: float
    # Where the transcript is or will be; empty where this payload cannot tell.
    transcript: str = ""
    # What a human typed, redacted and bounded; empty for machine text and for other events.
    prompt: str = ""
    # Text that the transcript holds once this turn has reached it.
    turn: str = ""
    # This stop ends a turn that a stop hook asked for.
    stop_hook_active: bool = False
    # The host was told not to save this session.
    unsaved: bool = False


class Loading(Enum):
    """When a host puts a guidance file into the model's context."""

    ALWAYS = "always"
    NEARBY = "when working on the files it covers"
    STARTED_THERE = "only when started in its folder"
    ON_DEMAND = "when the agent asks for it"
    NEVER = "never"

    @property
    def is_dependable(self) -> bool:
        return self not in (Loading.STARTED_THERE, Loading.NEVER)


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
    # Variables that the host sets in its agent's shell.
    shell_marks: tuple[str, ...]
    # Bytes of project guidance that reach the model; None if there is no limit.
    guidance_limit: int | None

    def home(self) -> Path: ...

    def hooks_file(self, root: Path | None) -> Path: ...

    def hook_sources(self, root: Path) -> list[Path]:
        """Every file from which the host takes hooks in this checkout."""

    def hook_faults(self, root: Path) -> list[Fault]:
        """Why registered hooks would not run in this checkout: trust, approval, a switch that is off."""

    def decode(self, event: HookEvent, payload: Mapping[str, Any], env: Mapping[str, str]) -> HookCall | None:
        """None for what is not this host's main session: a subagent, another host, a malformed payload."""

    def sample_payload(self, session_id: str, cwd: Path, prompt: str) -> dict[str, Any]:
        """What the host sends to its prompt hook."""

    def context_reply(self, context: str) -> dict[str, Any]: ...

    def continue_reply(self, prompt: str) -> dict[str, Any]: ...

    def reader(self) -> "type[Reader]": ...

    def turn_is_written(self, call: HookCall) -> bool: ...

    def history(self) -> Iterator[tuple[Path, str]]:
        """Each main-session transcript that the host keeps, with the folder in which it was recorded."""

    def loading(self, root: Path, target: str) -> Loading:
        """How the host treats a file of the checkout, which need not exist yet."""

    def link_guidance(self, root: Path, target: str) -> FileChange | None:
        """The one change that makes the host load the main guidance file; None if it already would."""

    def personal_file(self) -> Path: ...

    def skills_folder(self) -> Path: ...

    def draft(self, prompt: str, model: str, timeout: float, scratch: Path) -> str:
        """One reply from the CLI with tools and hooks off. Raises CuratorError with the cause."""


def titles(hosts: Sequence[Host]) -> str:
    return ", ".join(host.title for host in hosts)
