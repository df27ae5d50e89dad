"""What curator needs from an agent CLI."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from curator.base.asking import Answer, Question
from curator.base.errors import CuratorError
from curator.base.events import Event
from curator.base.files import FileChange
from curator.hosts.reading import Reader, SessionInfo


class HookEvent(StrEnum):
    START = "start"
    PROMPT = "prompt"
    STOP = "stop"
    END = "end"
    # Before a shell command or an edit. It is registered only for a user who asks.
    GUARD = "guard"


# Those that capture needs.
HOOK_EVENTS = (HookEvent.START, HookEvent.PROMPT, HookEvent.STOP, HookEvent.END)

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


class Recorded(NamedTuple):
    """A transcript that a host keeps, and what is known of the place in which its session ran."""

    path: Path
    folder: str
    remote: str = ""
    commit: str = ""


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


class GuidanceNames(NamedTuple):
    """The names under which a host looks for guidance."""

    # In any folder.
    anywhere: tuple[str, ...]
    # Only at these paths from the top of the checkout.
    at_root: tuple[str, ...] = ()
    # Files that may say which paths they cover: where they are kept, and the patterns by which one is known.
    scoped_folders: tuple[str, ...] = ()
    scoped: tuple[str, ...] = ()
    skill_folders: tuple[str, ...] = ()
    # A file for rules about this host itself, which no other host reads.
    own: str = ""


class Identity(Protocol):
    # Also the name of its program.
    name: str
    title: str
    # Variables that the host sets in its agent's shell.
    shell_marks: tuple[str, ...]
    # The one of its variables that holds the session's id there, if any does.
    session_variable: str = ""
    # The variables that move its folders.
    home_variables: tuple[str, ...] = ()

    def home(self) -> Path: ...


class Hooks(Identity, Protocol):
    """`root` is the top of a checkout, or None for the user's own settings. Defaults are what most hosts do."""

    # What the user still has to do after `init`, such as approving the hooks.
    step_after_init: str = ""
    # Whether a hook can stop a tool call. Its package then has `refusal`, which words the reply.
    can_guard: bool = True
    # Whether a hook can ask its agent for another turn.
    can_continue: bool = True
    # The other hosts whose hooks it runs too.
    runs_hooks_of: tuple[str, ...] = ()
    # It appends the payload to a hook's command, as a here-document.
    appends_payload: bool = False

    def hooks_file(self, root: Path | None) -> Path: ...

    def hook_sources(self, root: Path) -> list[Path]:
        """Every file from which the host takes hooks in this checkout."""
        return [self.hooks_file(None), self.hooks_file(root)]

    def extensions(self, root: Path) -> list[Path]:
        """The folders of installed extensions, which can run code without a hook."""
        return []

    def hook_faults(self, root: Path) -> list[Fault]:
        """Why registered hooks would not run in this checkout: trust, approval, a switch that is off."""

    def has_sent(self, payload: Mapping[str, Any]) -> bool:
        """Whether a payload that reached another host's hook is this host's. Editors run Claude Code's hooks."""
        return False

    def decode(self, event: HookEvent, payload: Mapping[str, Any], env: Mapping[str, str]) -> HookCall | None:
        """None for what is not this host's main session: a subagent, another host, a malformed payload."""

    def sample_payload(self, session_id: str, cwd: Path, prompt: str) -> dict[str, Any]:
        """What the host sends to its prompt hook."""
        return {"session_id": session_id, "transcript_path": str(cwd / "none"), "cwd": str(cwd), "prompt": prompt}

    def context_reply(self, context: str) -> dict[str, Any]:
        return {"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": context}}

    def continue_reply(self, prompt: str) -> dict[str, Any]:
        return {"decision": "block", "reason": prompt}


class Transcripts(Identity, Protocol):
    # Most hosts file a subagent's transcript under its parent's id.
    subagents_have_own_ids: bool = False
    # By how many seconds its records' times may be early.
    time_slack: float = 0.0

    @property
    def reader(self) -> type[Reader]: ...

    def turn_is_written(self, call: HookCall) -> bool: ...

    def history(self) -> Iterator[Recorded]:
        """Each main-session transcript that the host keeps."""

    def history_faults(self) -> Iterator[tuple[Path, str]]:
        """Each place that holds many of its sessions and cannot be read, with the reason."""
        return iter(())

    def known_from(self, path: Path) -> SessionInfo:
        """What a transcript's path says of its session, for a host whose records do not."""
        return SessionInfo()

    def memory(self, roots: Iterable[Path], transcripts: Iterable[Path]) -> Iterator[tuple[Path, Event]]:
        """Each note that the agent keeps for these checkouts or beside these transcripts, with its file."""
        return iter(())


class GuidanceLoading(Identity, Protocol):
    guidance_names: GuidanceNames
    # False where the host has no such file, so that prime delivers one of curator's own.
    reads_personal_file: bool = True

    def loading(self, root: Path, target: str) -> Loading:
        """How the host treats a file of the checkout, which need not exist yet."""

    def guidance_limit(self, root: Path) -> int | None:
        """Bytes of project guidance that reach the model; None if there is no limit."""
        return None

    def loaded_before(self, root: Path, target: str) -> int:
        """How much of that limit other files have taken by the time it reads this one."""
        return 0

    def link_guidance(self, root: Path, target: str) -> list[FileChange]:
        """The changes that make the host load the main guidance file, wherever in the checkout it is started."""
        return []

    def obstacle(self, root: Path, target: str) -> str:
        """The user's own choice that keeps the host from loading a file, as a sentence, if there is one."""
        return ""

    def caveat(self, root: Path, target: str) -> str:
        """When the host does not load a file that it otherwise always does, as a sentence."""
        return ""

    def fallback_names(self, root: Path) -> list[str]:
        """The files that the user has told the host to load where there is no AGENTS.md."""
        return []

    def personal_file(self) -> Path: ...

    def skills_folder(self) -> Path:
        return self.home() / "skills"


class Drafting(Identity, Protocol):
    can_draft: bool = True
    # The model that drafts unless `drafter.model` names another: the host's mid-priced one, by its alias.
    draft_model: str = ""
    # Whom the CLI sends a request to, unless the user has pointed it elsewhere.
    provider: str = ""
    # The variable that points it elsewhere, if the CLI hides that from its hooks.
    hidden_provider_variable: str = ""

    def default_draft_model(self) -> str:
        """`draft_model` as this user's CLI takes it. Empty to leave the choice to the CLI."""
        return self.draft_model

    def draft(self, question: Question, scratch: Path) -> Answer:
        """One reply from the CLI with tools and hooks off. Raises CuratorError with the cause."""
        raise CuratorError(f"{self.title} cannot be the drafter.")


class Host(Hooks, Transcripts, GuidanceLoading, Drafting, Protocol):
    pass


def titles(hosts: Sequence[Identity], last_joined_by: str = "") -> str:
    *others, last = [host.title for host in hosts] or [""]
    return f"{', '.join(others)} {last_joined_by} {last}" if others and last_joined_by else ", ".join([*others, last])
