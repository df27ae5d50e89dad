"""Codex CLI."""

import posixpath
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from curator.base import gate
from curator.base.asking import Answer, Question
from curator.base.files import FileChange
from curator.hosts import common
from curator.hosts.base import HOOK_MARKER, Fault, GuidanceNames, HookCall, HookEvent, Host, Loading, Recorded
from curator.hosts.reading import Reader
from curator.hosts.records import tail
from curator.hosts.settings import settings_in
from curator.hosts.transcripts import recorded

_APPROVE = "Start `codex` and approve curator's hooks when it asks, or under /hooks."
_OVERRIDE = "AGENTS.override.md"
_GUIDANCE_BYTES = 32_768
_HOME = "CODEX_HOME"


class Codex(Host):
    name = "codex"
    title = "Codex"
    step_after_init = f"{_APPROVE} Until then Codex skips them."
    shell_marks = ("CODEX_THREAD_ID",)
    session_variable = "CODEX_THREAD_ID"
    draft_model = "sol"
    provider = "OpenAI"
    subagents_have_own_ids = True
    home_variables = (_HOME,)
    guidance_names = GuidanceNames(("AGENTS.md", _OVERRIDE), skill_folders=(".agents/skills", ".codex/skills"))

    @property
    def reader(self) -> type[Reader]:
        from curator.hosts.codex.reader import CodexReader  # every hook loads this module

        return CodexReader

    def home(self) -> Path:
        return common.home_folder(_HOME, "~/.codex")

    def hooks_file(self, root: Path | None) -> Path:
        return (root / ".codex" if root else self.home()) / "hooks.json"

    def hook_faults(self, root: Path) -> list[Fault]:
        if not shutil.which(self.name):  # only Codex itself can say what it would run
            return []
        path = self.hooks_file(None)
        if foreign := settings_in(path, root).keys() - {"hooks", "description"}:
            return [Fault(f'Codex ignores {path}, because of its key "{min(foreign)}".', "Remove that key.")]
        from curator.hosts.codex.approval import listed_hooks  # every hook loads this module

        listed = listed_hooks(root)
        if listed is None:
            return [Fault("`codex` did not say whether the hooks are approved.", "Check that `codex` starts here.")]
        ours = [hook for hook in listed if HOOK_MARKER in str(hook.get("command")) and hook.get("source") == "user"]
        if not ours or not all(hook.get("enabled") for hook in ours):
            return [Fault("Codex has the hooks turned off.", "Turn them on under /hooks, or in its [features].")]
        is_approved = all(hook.get("trustStatus") in ("trusted", "managed") for hook in ours)
        return [] if is_approved else [Fault("The hooks are not approved, so Codex skips them.", _APPROVE)]

    def decode(self, event: HookEvent, payload: Mapping[str, Any], env: Mapping[str, str]) -> HookCall | None:
        if payload.get("agent_id"):
            return None
        transcript = payload.get("transcript_path", "")
        details = {"transcript": transcript, "turn": payload.get("turn_id"), "unsaved": transcript is None}
        return common.hook_call(event, payload.get("session_id"), payload.get("cwd"), payload, **details)

    def turn_is_written(self, call: HookCall) -> bool:
        since = tail(call.transcript).partition(call.turn.encode() or b"task_started")[2]
        return b'"AgentMessage"' in since or b'"agent_message"' in since

    def history(self) -> Iterator[Recorded]:
        folders, suffixes = ("sessions", "archived_sessions"), (".jsonl", ".jsonl.zst")
        paths = [path for folder in folders for end in suffixes for path in self.home().glob(f"{folder}/**/*{end}")]
        return (recorded(self, path) for path in paths)

    def loading(self, root: Path, target: str) -> Loading:
        if common.is_skill_in(target, self.guidance_names.skill_folders):
            return Loading.ON_DEMAND
        for folder, when in ((".", Loading.ALWAYS), (posixpath.dirname(target) or ".", Loading.STARTED_THERE)):
            if common.reaches(root, [self._file_in(root, folder, target)], target, imports=False):
                return when
        return Loading.NEVER

    def _file_in(self, root: Path, folder: str, supposed: str) -> str:
        """The one file that Codex reads in a folder, if `supposed` were there too."""
        names = (_OVERRIDE, "AGENTS.md", *self.fallback_names(root))
        name = next((name for name in names if (root / folder / name).exists() or name == supposed), "AGENTS.md")
        return f"{folder}/{name}"

    def guidance_limit(self, root: Path) -> int | None:
        limit = self._setting(root, "project_doc_max_bytes")
        return limit if isinstance(limit, int) else _GUIDANCE_BYTES

    def loaded_before(self, root: Path, target: str) -> int:
        if self.loading(root, target) is Loading.ALWAYS:
            return 0
        above = (root / self._file_in(root, str(folder), "") for folder in Path(target).parent.parents)
        return sum(path.stat().st_size for path in above if path.is_file())

    def link_guidance(self, root: Path, target: str) -> list[FileChange]:
        """Codex expands no imports. Where there is no AGENTS.md it reads a fallback, which must be a bare name."""
        from curator.hosts.codex.settings import adding_fallback  # every hook loads this module

        if self.loading(root, target) is Loading.ALWAYS or target in ("AGENTS.md", *self.fallback_names(root)):
            return []
        return common.link(root, "AGENTS.md", target) if "/" in target else [adding_fallback(self.home(), target)]

    def obstacle(self, root: Path, target: str) -> str:
        path = root / target
        override = path.with_name(_OVERRIDE)
        if path.name != "AGENTS.md" or not override.is_file():
            return ""
        # Only among the user's own files does an empty override give way.
        if path == self.personal_file() and not gate.text_or_nothing(override, None).strip():
            return ""
        return f"It reads {gate.named(override, root)} instead."

    def fallback_names(self, root: Path) -> list[str]:
        from curator.hosts.codex.settings import FALLBACKS  # every hook loads this module

        names = self._setting(root, FALLBACKS)
        listed = names if isinstance(names, list) else []
        return [name for name in listed if isinstance(name, str) and name.isprintable() and "/" not in name]

    def _setting(self, root: Path, key: str) -> Any:
        from curator.hosts.codex.settings import settings_for  # every hook loads this module

        return settings_for(self.home(), root).get(key)

    def personal_file(self) -> Path:
        return self.home() / "AGENTS.md"

    def default_draft_model(self) -> str:
        from curator.hosts.codex import drafting

        return drafting.default_model(self.draft_model, self.home())

    def draft(self, question: Question, scratch: Path) -> Answer:
        from curator.hosts.codex import drafting  # every hook loads this module

        return drafting.ask(question, scratch, self.home())
