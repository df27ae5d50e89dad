"""What every transcript reader shares: its state, and making redacted events."""

import re
from dataclasses import dataclass, field
from typing import Any, ClassVar

from curator.base import clock
from curator.base.events import ANSWER, SHELL, STEERING, SUBAGENT, UNREPORTED, Event, EventKind
from curator.base.limits import COMMAND_CHARS, MEMO_CHARS, OUTPUT_CHARS, PROSE_CHARS
from curator.base.remotes import remote_name
from curator.base.state_files import digest
from curator.base.text import plain
from curator.hosts.machine_text import DRAFT_OPENING, human_text
from curator.hosts.tool_calls import GUARD_OPENING
from curator.redaction.redact import redact_bounded
from curator.shell import parsing

Row = dict[str, Any]

# Raise it when a reader improves. `import` then reads again what was read before.
READER_VERSION = 1

# Calls that never complete would otherwise make the state grow.
_MOST_OPEN_CALLS = 64
_NAME_CHARS = 400
_REWINDABLE_PROMPTS = 40
_MOST_UNKNOWN_KINDS = 8
_CLOCK_SLACK = 600.0
_PATCHED = re.compile(r"^\*\*\* (?:Update|Add|Delete) File: (.*)$", re.MULTILINE)
_PAGES = (".md", ".mdc")


@dataclass(slots=True)
class SessionInfo:
    id: str = ""
    started: float = 0.0
    cwd: str = ""
    # The top of the checkout as the host recorded it, if it did.
    root: str = ""
    branch: str = ""
    # Started by a script (`-p`, `exec`), or forked from another session: either may replay old prompts.
    may_replay: bool = False
    # The file is a subagent's own.
    subagent: bool = False
    # How often the agent has spoken to the user.
    replies: int = 0
    # Its agent was answering curator's requests, so what it says is about other sessions.
    is_drafting: bool = False
    # The host marks it as run by a script, with nobody at the keyboard.
    is_headless: bool = False
    # The repository's address and the commit at the start, if the host recorded them.
    remote: str = ""
    commit: str = ""
    # The READER_VERSION with which reading began.
    reader: int = 0
    # How many records were met; how many were not JSON or lacked what their kind has; and the kinds that are new.
    records: int = 0
    malformed: int = 0
    unknown: dict[str, int] = field(default_factory=dict)


class Reader:
    """Turns one host's rows into events. `state` is JSON, holds no unredacted text, and does not grow."""

    # How the kinds of record begin that are known, and say nothing that curator needs.
    passed_over: ClassVar[tuple[str, ...]] = ()

    def __init__(self, info: SessionInfo, state: Row, with_prose: bool = False) -> None:
        self.info, self.state, self.with_prose = info, state, with_prose
        # What each open call would write, as a path and its text. Not in `state`, which is stored.
        self._notes: dict[str, list[tuple[str, str]]] = {}
        self._memos: dict[str, list[tuple[str, str]]] = {}
        self.events: list[Event] = []
        # Each open call's kind, text and folder; then, if it runs in the background, the host's id for its process.
        self.calls: dict[str, list[Any]] = state.setdefault("calls", {})
        # The latest prompts, each as its key and where it stands in the conversation, in the host's own terms.
        self.prompts: list[list[str]] = state.setdefault("prompts", [])
        self.row: Row = {}
        self.by_subagent = False
        # When the file was last written, which no row of it can be later than.
        self.written = clock.now()
        self._future = self.written + _CLOCK_SLACK

    @staticmethod
    def recognises(row: Row) -> bool:
        """Whether a row near the start of a file shows that the file is this host's."""
        raise NotImplementedError

    def read(self, row: Row) -> None:
        raise NotImplementedError

    def feed(self, row: Any) -> None:
        self.row = row
        self.info.records += 1
        try:
            self.read(row)
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError):
            self.info.malformed += 1

    def pass_over(self, kind: Any) -> None:
        """A record that gives no event. One of a new kind is counted, since the host's format may have changed."""
        unknown, kind = self.info.unknown, clean(str(kind), 60)
        if not kind.startswith(self.passed_over):
            kind = kind if kind in unknown or len(unknown) < _MOST_UNKNOWN_KINDS else "others"
            unknown[kind] = unknown.get(kind, 0) + 1

    @property
    def time(self) -> float:
        self.state["time"] = self.moment(self.row.get("timestamp")) or self.state.get("time") or self.info.started
        return float(self.state["time"])

    def moment(self, stamp: Any) -> float:
        """A wrong clock must not make a session the newest for ever. Rows from the future only keep their order."""
        moment = clock.parse(stamp)
        return max(self.written, self.state.get("time", 0.0) + 0.001) if moment > self._future else moment

    def describe(self, session_id: Any = "", cwd: Any = "", root: Any = "", branch: Any = "") -> None:
        """The first id and folder stand, and the last branch."""
        info = self.info
        info.id, info.cwd, info.root = info.id or name(session_id), info.cwd or name(cwd), info.root or name(root)
        info.branch = name(branch) or info.branch
        info.started = info.started or self.time

    def describe_repository(self, remote: Any, commit: Any) -> None:
        self.info.remote = self.info.remote or remote_name(name(remote))
        self.info.commit = self.info.commit or name(commit)

    def emit(self, kind: EventKind, key: Any, text: str = "", *marks: str, **details: Any) -> None:
        time = self.time
        marks += (SUBAGENT,) if self.by_subagent or self.info.subagent else ()
        self.events.append(Event(kind, name(key) or digest(kind, str(time), text), time, text, marks=marks, **details))

    def prompt(self, key: Any, text: str, steering: bool = False, place: Any = "") -> None:
        self.info.is_drafting |= text.lstrip().startswith(DRAFT_OPENING)
        if not (self.by_subagent or self.info.subagent) and (typed := human_text(text)):
            marks = [STEERING] if steering else []
            if self.state.pop("asked", False):
                marks.append(ANSWER)
            self.emit(EventKind.PROMPT, key, typed, *marks)
            self.note_place(self.events[-1].key, place)
        elif place:  # a canned prompt can be rewound too, with all that was typed after it
            self.note_place("", place)

    def answer(self, key: str, typed: list[str]) -> None:
        """What the user typed in reply to a question that the agent put through a tool."""
        if text := "\n".join(filter(None, typed)):
            self.state["asked"] = True
            self.prompt(key, text, steering=True)

    def note_place(self, key: str, place: Any) -> None:
        """A host may write a stretch of the conversation again. Each prompt of it then stands here once."""
        earlier = next((prompt for prompt in self.prompts if key and prompt[0] == key), [key, ""])
        others = [prompt for prompt in self.prompts if prompt is not earlier]
        self.prompts[:] = [*others, [key, name(place) or earlier[1]]][-_REWINDABLE_PROMPTS:]

    def rewind(self, *places: Any) -> None:
        """The user went back to before the first prompt that has one of these keys or places."""
        first = next((n for n, prompt in enumerate(self.prompts) if set(prompt) & set(filter(None, places))), None)
        if first is not None:
            for key in filter(None, (key for key, _ in self.prompts[first:])):
                self.emit(EventKind.REWIND, key)
            del self.prompts[first:]

    def reply(self, key: Any, text: str) -> None:
        if text and not (self.by_subagent or self.info.subagent):
            self.state["asked"] = "?" in text[-120:] or "？" in text[-60:]
            self.info.replies += 1
            if self.with_prose:
                self.emit(EventKind.REPLY, key, clean(text, PROSE_CHARS, keep_end=True))

    def will_write(self, key: str, path: Any, new: Any, old: Any = "") -> None:
        """The text that an open call puts into a page or, given no path, into the host's memory."""
        if self.with_prose and isinstance(new, str) and (path == "" or name(path).lower().endswith(_PAGES)):
            self._notes.setdefault(key, []).append((name(path), _added(new, old)))

    def will_remember(self, key: str, note: str, new: Any, old: Any = "") -> None:
        """The note that an open call puts into the host's memory. With no name, it is more lines of a list."""
        if isinstance(new, str) and not self.with_prose:
            self._memos.setdefault(key, []).append((note, _added(new, old)))

    def open_patch(self, key: str, patch: str) -> None:
        """An edit in the format of `apply_patch`."""
        _, *parts = _PATCHED.split(patch)
        paths = [path.strip() for path in parts[::2]]
        self.open_call(key, "edit", "\n".join(paths))
        for path, hunks in zip(paths, parts[1::2], strict=True):
            self.will_write(key, path, added_lines(hunks))

    def open_call(self, key: str, kind: str, text: Any, cwd: Any = "") -> None:
        """`kind` is "command", "edit" (a path on each line), "skill", or a tool's name."""
        text = clean(text, COMMAND_CHARS, keep_end=True) if kind == "command" else name(text, COMMAND_CHARS)
        self.info.is_drafting |= kind == "command" and _answers_for_the_drafter(text)
        self.calls[name(key)] = [kind, text, name(cwd)]
        if len(self.calls) > _MOST_OPEN_CALLS:
            del self.calls[next(iter(self.calls))]

    def kind_of(self, key: str) -> str:
        return str(self.calls[key][0]) if key in self.calls else ""

    def succeed(self, key: str) -> None:
        kind, text = self.calls[key][:2]
        if kind == "command":
            self.exit(key, 0, "")
            return
        del self.calls[key]
        for number, (path, added) in enumerate(self._notes.pop(key, ())):
            note = clean(added, PROSE_CHARS, keep_end=True)
            self.emit(EventKind.NOTE, f"{key}#note{number}", clean(path, _NAME_CHARS), output=note)
        for number, (memo, added) in enumerate(self._memos.pop(key, ())):
            self.emit(EventKind.MEMO, f"{key}#note{number}", clean(memo, _NAME_CHARS), output=clean(added, MEMO_CHARS))
        if kind in ("edit", "skill"):
            for number, line in enumerate(text.splitlines()):
                self.emit(EventKind(kind), f"{key}#{number}" if number else key, line)

    def exit(self, key: str, code: int | None, output: str) -> None:
        """`code` is None if the transcript does not give the outcome."""
        _, text, cwd = self.calls.pop(key)[:3]
        output = clean(output, OUTPUT_CHARS, keep_end=True) if code else ""
        code = None if code is None else max(-(2**31), min(int(code), 2**32))
        self.emit(EventKind.COMMAND, key, text, output=output, exit_code=code, cwd=cwd)

    def ran(self, key: str) -> None:
        """A command in a transcript that never gives an outcome."""
        self.exit(key, None, "")
        self.events[-1].marks += (UNREPORTED,)

    def leave_running(self, key: str, process: Any) -> None:
        """The command counts at once, with no outcome. `finish` gives it one."""
        call = self.calls[key]
        if not call[3:]:
            self.exit(key, None, "")
        self.calls[key] = [*call[:3], name(process)]

    def finish(self, process: Any, code: int | None, output: str = "") -> None:
        if key := next((key for key, call in reversed(self.calls.items()) if call[3:] == [process]), None):
            self.exit(key, code, output)

    def was_guarded(self, key: str, error: str) -> bool:
        """Closes a call that one of curator's guards stopped. It never ran, and nobody typed the refusal."""
        return GUARD_OPENING in error[:_NAME_CHARS] and bool(self.calls.pop(key))

    def fail(self, key: str, error: str) -> None:
        kind, text = self.calls.pop(key)[:2]
        self.emit(EventKind.TOOL_ERROR, key, clean(f"{kind} {text}", _NAME_CHARS), output=clean(error, _NAME_CHARS))

    def deny(self, key: str, feedback: str = "") -> None:
        kind, text, cwd = self.calls.pop(key)[:3]
        marks, text = ((SHELL,), text) if kind == "command" else ((), clean(f"{kind} {text}", _NAME_CHARS))
        self.emit(EventKind.DENIAL, key, text, *marks, output=human_text(feedback), cwd=cwd)
        if self.events[-1].output:
            self.note_place(self.events[-1].key, "")

    def saved_state(self) -> Row:
        # Operands are redacted only here and in events, since most calls close within the batch.
        for call in self.calls.values():
            call[1] = clean(call[1], COMMAND_CHARS)
        return self.state

    def pop_events(self) -> list[Event]:
        events, self.events = self.events, []
        for event in events:
            if event.kind in (EventKind.EDIT, EventKind.SKILL):
                event.text = clean(event.text, _NAME_CHARS)
        return events


def clean(text: str, limit: int, keep_end: bool = False) -> str:
    # Colour codes can split a secret, so they go first. The margins keep this cheap on huge output.
    if len(text) > 16 * limit + 16_384:
        text = f"{text[: 8 * limit + 8192]}\n{text[-8 * limit - 8192 :]}"
    return redact_bounded(plain(text.replace("\r\n", "\n")).strip(), limit, keep_end)


def name(value: Any, limit: int = _NAME_CHARS) -> str:
    """An id or a path, fit to store."""
    if not isinstance(value, str):
        return ""
    return value[:limit] if value.isprintable() else plain(value[:limit])


def text_of(content: Any) -> str:
    """The text of a message that is a string or a list of parts."""
    if isinstance(content, list):
        return "\n".join(part if isinstance(part, str) else part.get("text") or "" for part in content).strip()
    return content if isinstance(content, str) else ""


def own_words(answer: Any, questions: Any) -> str:
    """An answer without the options that were picked, which the agent wrote."""
    options = [option for question in questions or () for option in question.get("options") or ()]
    labels = {option if isinstance(option, str) else option.get("label") for option in options}
    text = ", ".join(answer) if isinstance(answer, list) else str(answer or "")
    while label := max(
        filter(None, (label for label in labels if f"{text}, ".startswith(f"{label}, "))), key=len, default=""
    ):
        text = text[len(label) + 2 :]
    return text


def tagged(tag: str, text: str) -> str:
    """What stands in the first block with this tag."""
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0].strip()


def _added(new: str, old: Any) -> str:
    known = set(old.splitlines()) if isinstance(old, str) else set()
    return "\n".join(line for line in new.splitlines() if line not in known)


def added_lines(diff: str) -> str:
    return "\n".join(line[1:] for line in diff.splitlines() if line.startswith("+") and not line.startswith("+++ "))


def _answers_for_the_drafter(script: str) -> bool:
    if " draft " not in script:
        return False
    calls = (parsing.curator_arguments(call, "draft") or () for call in parsing.parse(script))
    return any(word.partition("=")[0] in ("--print", "--reply") for arguments in calls for word in arguments)
