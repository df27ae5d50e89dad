"""Cursor, as an editor and as a CLI."""

import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from curator.base import gate
from curator.base.files import FileChange
from curator.base.state_files import digest
from curator.hosts import common
from curator.hosts.base import Fault, GuidanceNames, HookCall, HookEvent, Host, Loading, Recorded
from curator.hosts.cursor.folders import folder_of, folders_named, slug_of
from curator.hosts.reading import Reader, SessionInfo
from curator.hosts.records import tail
from curator.hosts.settings import settings_in

_RULES = ".cursor/rules"
_TRANSCRIPTS = "agent-transcripts"
# It reads Claude Code's files too, unless the user turns off its third-party switch, which curator cannot see.
_AT_START = ["AGENTS.md", "CLAUDE.md", "CLAUDE.local.md"]
_FILE_BYTES = 102_400
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_FRONT_MATTER = re.compile(r"---\s*\n(.*?\n)---", re.DOTALL)
# The first of these that a rule's front matter has decides when it loads.
_RULE_KINDS = (
    (r"alwaysApply:[ \t]*[\"']?(?i:true)", Loading.ALWAYS),
    (r"globs:(?:[ \t\[\"']*(?!null\b)[^\s\[\]\"'#]|\s*\n\s*- *\S)", Loading.NEARBY),
    (r"description:[ \t\"']*[^\s\"'#]", Loading.ON_DEMAND),
)


class Cursor(Host):
    name = "cursor"
    title = "Cursor"
    shell_marks = ("CURSOR_AGENT",)
    session_variable = "CURSOR_CONVERSATION_ID"
    runs_hooks_of = ("claude",)
    appends_payload = True
    time_slack = 60.0
    can_draft = False
    can_guard = False
    # Its user rules are kept in the user's account.
    reads_personal_file = False
    guidance_names = GuidanceNames(
        ("AGENTS.md", "CLAUDE.md", "CLAUDE.local.md"),
        scoped_folders=(_RULES,),
        scoped=(f"{_RULES}/*.mdc",),
        skill_folders=(".cursor/skills", ".agents/skills", ".claude/skills", ".codex/skills"),
    )

    @property
    def reader(self) -> type[Reader]:
        from curator.hosts.cursor.reader import CursorReader  # every hook loads this module

        return CursorReader

    def home(self) -> Path:
        return Path.home() / ".cursor"

    def hooks_file(self, root: Path | None) -> Path:
        return (root / ".cursor" if root else self.home()) / "hooks.json"

    def hook_faults(self, root: Path) -> list[Fault]:
        path = self.hooks_file(None)
        if "version" in settings_in(path, root):
            return []
        return [Fault(f"Cursor ignores {path}, which names no version.", 'Add "version": 1 to it.')]

    def has_sent(self, payload: Mapping[str, Any]) -> bool:
        return "cursor_version" in payload

    def decode(self, event: HookEvent, payload: Mapping[str, Any], env: Mapping[str, str]) -> HookCall | None:
        session, roots = payload.get("conversation_id") or payload.get("session_id"), payload.get("workspace_roots")
        cwd = roots[0] if roots and isinstance(roots, list) else env.get("CURSOR_PROJECT_DIR")
        fields = {**payload, "stop_hook_active": payload.get("loop_count")}
        if (call := common.hook_call(event, session, cwd, fields)) is None:
            return None
        path = Path(str(payload.get("transcript_path")))
        path = path if path.suffix == ".jsonl" else self._transcript_of(call.session_id, call.cwd)
        return None if _is_subagents(path) else replace(call, transcript=str(path))

    def _transcript_of(self, session: str, cwd: str) -> Path:
        """The CLI does not say where it is. If there is none yet, it is where one is likely to be."""
        names = (f"{session}/{session}.jsonl", f"{session}.jsonl")
        found = (path for name in names for path in self.home().glob(f"projects/*/{_TRANSCRIPTS}/{name}"))
        return next(found, self.home() / "projects" / slug_of(cwd) / _TRANSCRIPTS / names[0])

    def sample_payload(self, session_id: str, cwd: Path, prompt: str) -> dict[str, Any]:
        return {"conversation_id": session_id, "cursor_version": "1", "workspace_roots": [str(cwd)], "prompt": prompt}

    def context_reply(self, context: str) -> dict[str, Any]:
        return {"additional_context": context}

    def continue_reply(self, prompt: str) -> dict[str, Any]:
        return {"followup_message": prompt}

    def turn_is_written(self, call: HookCall) -> bool:
        return b'"turn_ended"' in tail(call.transcript, 4096).rstrip().rpartition(b"\n")[2]

    def history(self) -> Iterator[Recorded]:
        for kept in self.home().glob(f"projects/*/{_TRANSCRIPTS}"):
            fitting = folders_named(kept.parent.name)
            # Where a session has both, the one in a folder of its own is the later.
            paths = {path.stem: path for pattern in ("*.jsonl", "*/*.jsonl") for path in kept.glob(pattern)}
            yield from (Recorded(path, folder_of(path, fitting)) for path in paths.values() if not _is_subagents(path))

    def known_from(self, path: Path) -> SessionInfo:
        kept = next((folder for folder in path.parents if folder.name == _TRANSCRIPTS), None)
        session = path.stem if kept or _UUID.fullmatch(path.stem) else digest(os.path.realpath(path))
        folder = folder_of(path, folders_named(kept.parent.name)) if kept else ""
        return SessionInfo(session, cwd=folder, subagent=_is_subagents(path))

    def loading(self, root: Path, target: str) -> Loading:
        if common.is_skill_in(target, self.guidance_names.skill_folders):
            return Loading.ON_DEMAND
        if common.reaches(root, _AT_START, target, imports=False):
            return Loading.ALWAYS
        if target.startswith(f"{_RULES}/") and target.endswith(".mdc"):
            found = _FRONT_MATTER.match(gate.text_or_nothing(root / target, root))
            kinds = (when for key, when in _RULE_KINDS if found and re.search(f"(?m)^{key}", found[1]))
            return next(kinds, Loading.NEVER) if (root / target).exists() else Loading.ALWAYS
        beside = posixpath.join(posixpath.dirname(target), "AGENTS.md")
        return Loading.NEARBY if common.reaches(root, [beside], target, imports=False) else Loading.NEVER

    def obstacle(self, root: Path, target: str) -> str:
        is_manual = target.endswith(".mdc") and self.loading(root, target) is Loading.NEVER
        return "Its front matter has no `alwaysApply: true`, `globs` or `description`." if is_manual else ""

    def guidance_limit(self, root: Path) -> int | None:
        return _FILE_BYTES

    def link_guidance(self, root: Path, target: str) -> list[FileChange]:
        return [] if self.loading(root, target) is Loading.ALWAYS else common.link(root, "AGENTS.md", target)

    def personal_file(self) -> Path:
        return self.home() / "curator.md"


def _is_subagents(transcript: Path) -> bool:
    return transcript.parent.name == "subagents"
