"""The user's own file in `.curator/team/`: wordings, counts and verdicts, and nothing that was said."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import tomlkit

from curator.base import gate, locations, state_files
from curator.base.checkout import git
from curator.base.files import FileChange
from curator.base.limits import RULE_CHARS, SHARED_BYTES, SHARED_LESSONS
from curator.base.machine_paths import names_a_machine, without_machine_paths
from curator.base.records import CLEANUP, GUARD, MANUAL, Audience, Proposal, Reason, Status
from curator.base.text import one_line
from curator.guidance.discovery import is_private
from curator.markdown.inline import without_supersedes
from curator.redaction.redact import REDACTED, holds_secret
from curator.signals.kinds import INSTRUCTION
from curator.store import decisions, evidence, facts, proposals
from curator.store.database import Store
from curator.team import files
from curator.team.files import Shared
from curator.workspace import Workspace

_HEADER = "# One person's lessons and verdicts. `curator share` rewrites this file; delete it to stop sharing.\n"
# Of the limit, what the lessons' own text may take.
_TEXT_SHARE = 0.4
_WITHHELD, _DECLINED = "proposals kept from the team", "refreshes that were declined"


def change(workspace: Workspace) -> FileChange:
    workspace.require_folder()
    name = one_line(git(workspace.root, "config", "user.name") or "", 40) or "A teammate"
    path = _own_file(workspace) or workspace.root / files.FOLDER / f"{_slug(name)}-{_mark()}.toml"
    tables = [{key: value for key, value in _fields(each).items() if value != ""} for each in _lessons(workspace)]
    text = _HEADER + tomlkit.dumps({"format": files.FORMAT, "name": name, **({"lessons": tables} if tables else {})})
    before = gate.read(path, workspace.root)
    if b"\r\n" in (before or b""):  # git may check it out so
        text = text.replace("\n", "\r\n")
    return FileChange(path, workspace.root, before, text.encode(errors="replace"))


def refresh(workspace: Workspace) -> FileChange | None:
    """For a user who has shared here, and has news."""
    found = change(workspace) if workspace.root.is_dir() and _own_file(workspace) else None
    is_news = found and found.before != found.after
    return (
        found
        if found and is_news and facts.get(workspace.store, _DECLINED, {}).get(str(found.path)) != _digest(found)
        else None
    )


def decline(store: Store, offered: FileChange) -> None:
    """It is offered again once there is more news."""
    facts.put(store, _DECLINED, facts.get(store, _DECLINED, {}) | {str(offered.path): _digest(offered)})


def _digest(offered: FileChange) -> str:
    return state_files.digest((offered.after or b"").decode())


def withhold(store: Store, kept_out: set[str], let_in: set[str]) -> None:
    facts.put(store, _WITHHELD, sorted((set(facts.get(store, _WITHHELD, [])) | kept_out) - let_in))


def _own_file(workspace: Workspace) -> Path | None:
    return next(filter(files.is_own, files.paths_in(workspace.root)), None)


def _mark() -> str:
    """It is random, since two people may have one name, or none in git."""
    with state_files.lock("share"):
        if not files.own_mark():
            state_files.write(Path(locations.share_mark()), os.urandom(4).hex())
    return files.own_mark()


def _slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") or "teammate"


def _fields(lesson: Shared) -> dict[str, str | int]:
    return {**lesson._asdict(), "verdict": str(lesson.verdict), "reason": str(lesson.reason)}


def _lessons(workspace: Workspace) -> list[Shared]:
    """The latest that fit, in an order that keeps a refresh's diff small."""
    store, kept, room = workspace.store, dict[str, Shared](), SHARED_BYTES * _TEXT_SHARE
    reviewed = (
        each for status in files.VERDICTS for each in proposals.with_status(store, workspace.project.id, status)
    )
    withheld, is_kept_out = facts.get(store, _WITHHELD, []), cache(partial(is_private, workspace.root))
    for proposal in sorted((each for each in reviewed if each.id not in withheld), key=lambda each: -each.last_seen):
        for lesson in _shared(workspace, proposal, is_kept_out):
            room -= len(lesson.text.encode(errors="replace"))
            if room < 0 or len(kept) == SHARED_LESSONS:
                return sorted(kept.values())
            kept.setdefault(lesson.text, lesson)
    return sorted(kept.values())


def _shared(workspace: Workspace, proposal: Proposal, is_kept_out: Callable[[str], bool]) -> Iterator[Shared]:
    """Nothing, unless it is a lesson for the team that is fit to show."""
    decision = None if proposal.status == Status.PENDING else decisions.latest_on(workspace.store, proposal.id)
    is_written = decision is not None and proposal.status == Status.ACCEPTED
    text, target = (
        (decision.text, decision.target) if decision and is_written else (proposal.shown_text, proposal.target)
    )
    is_the_teams = (is_written or proposal.audience == Audience.TEAM) and not (target and is_kept_out(target))
    if not is_the_teams or proposal.kind in (CLEANUP, GUARD) or (not is_written and _is_a_prompt(workspace, proposal)):
        return
    text = one_line(without_machine_paths(without_supersedes(text), str(workspace.root)), RULE_CHARS)
    if text and not (names_a_machine(text, str(workspace.root)) or REDACTED in text or holds_secret(text)):
        yield Shared(text, proposal.sessions, proposal.status, decision.reason if decision else Reason.NONE)


def _is_a_prompt(workspace: Workspace, proposal: Proposal) -> bool:
    """`curator propose` queues a whole prompt, for its user to word."""
    if proposal.kind != MANUAL or proposal.edited_text:
        return False
    held = evidence.of_proposal(workspace.store, proposal.id)
    return any(item.kind == INSTRUCTION.name and item.rule == proposal.text for item in held)
