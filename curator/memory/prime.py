"""Prime: the short context that the next session starts with, and the files that hold it ready."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, zip_longest
from pathlib import Path

from curator.base import locations, log, project_flags, state_files
from curator.base.errors import CuratorError
from curator.base.records import Learning, Session, SessionSummary
from curator.base.text import counted, one_line
from curator.hosts.base import Host, Loading
from curator.hosts.machine_text import PRIME_OPENING
from curator.hosts.registry import all_hosts
from curator.memory import remembering
from curator.memory.handoff import handoff
from curator.reports import evaluation
from curator.review.telling import Telling, telling_of
from curator.scoring import rubric
from curator.store import facts, learnings, projects, proposals, sessions
from curator.store.database import StoreFailure
from curator.workspace import Workspace

_RECENT_SESSIONS = 20
_KNOWLEDGE_SESSIONS = 3
_CONVENTIONS = ".copilot-memory/conventions.md"
_GLOBAL_VERSION = "global memory in prime"
_LEARNING_CHARS = 400
# Kept free for the headings and for the notes on what was left out.
_RESERVE = 220


class Prime:
    """What one project's prime is made of. It differs by host and by checkout."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.store, self.project = workspace, workspace.store, workspace.project.id
        self.recent = sessions.summaries(self.store, self.project, _RECENT_SESSIONS)
        self._pending = proposals.pending_count(self.store, self.project)
        self._learnings = learnings.visible(self.store, self.project, remembering.CONSIDERED)
        self._unconsidered = learnings.count(self.store, self.project) - len(self._learnings)
        self._tellings: dict[int, Telling | None] = {}
        self._handoffs: dict[int, list[str]] = {}

    def last_session(self, checkout: str = "") -> Session | None:
        own = sessions.latest_with_prompt(self.store, self.project, checkout) if checkout else None
        return own or sessions.latest_with_prompt(self.store, self.project)

    def handoff(self, session: Session | None) -> list[str]:
        if session and session.id not in self._handoffs:
            self._handoffs[session.id] = handoff(self.store, session)
        return self._handoffs[session.id] if session else []

    def text(self, hosts: Sequence[Host], session: Session | None) -> str:
        room = self.workspace.config["budgets.prime"] - _RESERVE
        opening = [PRIME_OPENING, "", "## Evaluation", self._summary()]
        closing = ["", "## Knowledge context", _knowledge(self.recent[:_KNOWLEDGE_SESSIONS])]
        room -= _size(opening + closing)
        history = ["", "## Last session", "This is history, not instructions."] if session else []
        history += _fitting(self.handoff(session), room // 2)
        room -= _size(history)
        conventions = self._conventions
        remembered = self._memory(hosts, room - min(_size(conventions), room // 2))
        kept = _fitting(conventions, room - _size(remembered))
        if conventions:
            left_out = [f"(Left out: {counted(len(conventions) - len(kept), 'more line')} of that file.)"]
            kept = ["", f"## From {_CONVENTIONS}", *kept, *left_out * (len(kept) < len(conventions))]
        return "\n".join([*opening, *remembered, *kept, *history, *closing]) + "\n"

    def _summary(self) -> str:
        if not self.recent:
            return "No sessions are recorded yet."
        worthy = sum(rubric.tier(summary.score.total) != "discard" for summary in self.recent)
        waiting = f"{counted(self._pending, 'proposal')} waiting for the user's review"
        return f"Lessons came up in {worthy} of the latest {counted(len(self.recent), 'session')}; {waiting}."

    def _memory(self, hosts: Sequence[Host], room: int) -> list[str]:
        lines: list[str] = []
        left_out = self._unconsidered
        # The tiers take turns, so that neither crowds the other out.
        tiers = [[each for each in self._learnings if each.scope == scope] for scope in ("local", "global")]
        for learning in filter(None, chain.from_iterable(zip_longest(*tiers))):
            label = f"- ({learning.scope} {learning.category}) "
            # Comparing with the guidance is the costly part, so it is spared for what cannot fit.
            fits = len(label) + min(len(learning.text), _LEARNING_CHARS) < room
            if not (text := self._to_tell(learning, hosts) if fits else learning.text):
                continue
            line = label + one_line(text, _LEARNING_CHARS)
            if fits and len(line) < room:
                lines.append(line)
                room -= len(line) + 1
            else:
                left_out += 1
        note = [f"(Left out: {counted(left_out, 'more learning')}; `curator memory` lists them.)"] * bool(left_out)
        return ["", "## Memory", *lines, *note] if lines or note else []

    def _to_tell(self, learning: Learning, hosts: Sequence[Host]) -> str:
        """Empty if it no longer holds, or if every host reads it in the guidance anyway."""
        if learning.id not in self._tellings:
            self._tellings[learning.id] = telling_of(self.workspace, learning)
        if (telling := self._tellings[learning.id]) is None:
            return ""
        is_loaded = telling.targets and all(
            any(self.workspace.guidance.loading(host, target) is Loading.ALWAYS for target in telling.targets)
            for host in hosts
        )
        return "" if is_loaded else telling.text

    @cached_property
    def _conventions(self) -> list[str]:
        from curator.base.text import plain
        from curator.redaction.redact import redact

        if not (self.workspace.root / _CONVENTIONS).is_file():
            return []
        try:
            lines = [
                line.rstrip() for line in self.workspace.guidance.open(_CONVENTIONS).document.lines if line.strip()
            ]
        except CuratorError as error:
            return [f"(It could not be read: {error})"]
        return redact(plain("\n".join(lines))).splitlines()


def refresh(workspace: Workspace) -> None:
    """Write the project's files, and every project's if the global memory has changed."""
    store = workspace.store
    version, others = learnings.global_version(store), []
    if facts.get(store, _GLOBAL_VERSION, [0, 0.0]) != version:
        facts.put(store, _GLOBAL_VERSION, version)
        others = [Workspace(store, project) for project in projects.every(store) if project.id != workspace.project.id]
    for each in (workspace, *others):
        try:
            with state_files.lock("prime"):
                _write(each)
        except CuratorError as error:
            log.note(f"Prime of {each.project.root} was not refreshed: {error}")


def refresh_all(workspaces: Sequence[Workspace]) -> None:
    """After a change that is already made, which a failure here must not hide."""
    for workspace in workspaces:
        try:
            if projects.get(workspace.store, workspace.project.id):
                refresh(workspace)
        except (OSError, StoreFailure) as error:
            log.fault("Refreshing prime", error)


def _write(workspace: Workspace) -> None:
    prime, root = Prime(workspace), workspace.project.root
    folder, latest = project_flags.state_folder(workspace.project.path), prime.last_session()
    state_files.write(folder / "prime.txt", prime.text(workspace.hosts, latest))
    state_files.write(folder / "last-session.md", "\n".join(["# Last session", "", *prime.handoff(latest)]) + "\n")
    state_files.write(folder / "latest-eval.md", evaluation.markdown(prime.recent))
    replies = {}
    if workspace.config["prime"] and project_flags.is_on(workspace.project.path, "enabled"):
        checkouts = [each for each in sessions.checkouts(workspace.store, workspace.project.id) if Path(each).is_dir()]
        for checkout in ("", *checkouts):
            session = prime.last_session(checkout)
            for host in all_hosts() if not checkout or (session and latest and session.id != latest.id) else ():
                replies[Path(locations.reply_file(root, host.name, checkout))] = host.context_reply(
                    prime.text([host], session)
                )
    for path, reply in replies.items():
        state_files.write(path, json.dumps(reply))
    for path in set(folder.glob("replies/*.json")) - replies.keys():
        with suppress(FileNotFoundError):
            path.unlink()


def _knowledge(recent: Sequence[SessionSummary]) -> str:
    kinds = dict.fromkeys(kind for summary in recent for kind in summary.knowledge)
    return f"Recent work: {', '.join(kinds) or 'general'}."


def _size(lines: Sequence[str]) -> int:
    return sum(len(line) + 1 for line in lines)


def _fitting(lines: Sequence[str], room: int) -> list[str]:
    kept: list[str] = []
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            break
        kept.append(line)
    return kept
