"""GitHub Copilot CLI, and the agent in VS Code, which loads the same hooks."""

import os
import posixpath
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from curator.base import clock, gate
from curator.base.asking import Answer, Question
from curator.base.files import FileChange
from curator.hosts import common
from curator.hosts.base import Fault, GuidanceNames, HookCall, HookEvent, Host, Loading, Recorded
from curator.hosts.payloads import EVENT_KEYS, is_vs_codes
from curator.hosts.reading import Reader
from curator.hosts.records import tail
from curator.hosts.settings import settings_in
from curator.hosts.transcripts import recorded

_OWN_FILE = ".github/copilot-instructions.md"
_SETTINGS = (".github/copilot/settings.json", ".github/copilot/settings.local.json")
_HOME = "COPILOT_HOME"


class Copilot(Host):
    name = "copilot"
    title = "Copilot CLI"
    shell_marks = ("COPILOT_AGENT_SESSION_ID",)
    session_variable = "COPILOT_AGENT_SESSION_ID"
    draft_model = "sonnet"
    hidden_provider_variable = "COPILOT_PROVIDER_BASE_URL"
    provider = "GitHub"
    home_variables = (_HOME,)
    runs_hooks_of = ("claude",)
    guidance_names = GuidanceNames(
        ("AGENTS.md", "CLAUDE.md", "GEMINI.md"),
        at_root=(_OWN_FILE,),
        scoped_folders=(".github/instructions", ".claude/rules"),
        scoped=("*.instructions.md", ".claude/rules/*"),
        skill_folders=(".github/skills", ".agents/skills", ".claude/skills"),
        own=_OWN_FILE,
    )

    @property
    def reader(self) -> type[Reader]:
        from curator.hosts.copilot.reader import CopilotReader  # every hook loads this module

        return CopilotReader

    def home(self) -> Path:
        return common.home_folder(_HOME, "~/.copilot")

    def hooks_file(self, root: Path | None) -> Path:
        return (root / ".github" if root else self.home()) / "hooks" / "curator.json"

    def hook_sources(self, root: Path) -> list[Path]:
        files = [*self.home().glob("hooks/*.json"), *gate.matching(root, ".github/hooks/*.json")]
        files += gate.matching(root, ".github/hooks/*/*.json")
        return [*files, self.home() / "settings.json", *(root / name for name in _SETTINGS)]

    def extensions(self, root: Path) -> list[Path]:
        patterns = ("extensions/*", "installed-plugins/*/*")
        return [
            path for each in patterns for path in (*self.home().glob(each), *gate.matching(root, f".github/{each}"))
        ]

    def hook_faults(self, root: Path) -> list[Fault]:
        files = [self.home() / "settings.json", self.home() / "config.json", *(root / name for name in _SETTINGS)]
        switched_off = [path for path in files if settings_in(path, root).get("disableAllHooks")]
        return [Fault(f"{path} turns all hooks off.", 'Remove "disableAllHooks" from it.') for path in switched_off]

    def has_sent(self, payload: Mapping[str, Any]) -> bool:
        return is_vs_codes(str(payload.get("transcript_path")))

    def decode(self, event: HookEvent, payload: Mapping[str, Any], env: Mapping[str, str]) -> HookCall | None:
        if payload.get("agentId") or payload.get("parentAgentId") or payload.get("agent_id"):
            return None
        if any(key in payload for key in (*EVENT_KEYS, "session_id")):
            return self._decode_vs_code(event, payload)
        session, stamp = payload.get("sessionId"), payload.get("timestamp")
        transcript = payload.get("transcriptPath") or f"{self.home()}/session-state/{session}/events.jsonl"
        turn = f'"timestamp":{stamp}' if isinstance(stamp, int) else ""
        return common.hook_call(event, session, payload.get("cwd"), payload, transcript=transcript, turn=turn)

    def _decode_vs_code(self, event: HookEvent, payload: Mapping[str, Any]) -> HookCall | None:
        session, cwd = payload.get("session_id") or payload.get("sessionId"), payload.get("cwd") or os.getcwd()
        transcript = payload.get("transcript_path") or payload.get("transcriptPath")
        # It would take another reply than the CLI's to ask for a turn, so none is asked for.
        return common.hook_call(event, session, cwd, {**payload, "stop_hook_active": True}, transcript=transcript)

    def sample_payload(self, session_id: str, cwd: Path, prompt: str) -> dict[str, Any]:
        return {"sessionId": session_id, "timestamp": int(clock.now() * 1000), "cwd": str(cwd), "prompt": prompt}

    def context_reply(self, context: str) -> dict[str, Any]:
        return {"additionalContext": context}

    def turn_is_written(self, call: HookCall) -> bool:
        return call.turn.encode() in tail(call.transcript)

    def history(self) -> Iterator[Recorded]:
        return (recorded(self, path) for path in self.home().glob("session-state/*/events.jsonl"))

    def loading(self, root: Path, target: str) -> Loading:
        if common.is_skill_in(target, self.guidance_names.skill_folders):
            return Loading.ON_DEMAND
        is_instructions = target.startswith(".github/instructions/") and ".instructions." in target
        if is_instructions or target.startswith(".claude/rules/"):
            return Loading.NEARBY
        if common.reaches(root, [*self.guidance_names.anywhere, _OWN_FILE], target):
            return Loading.ALWAYS
        folder, name = posixpath.split(target)
        return Loading.NEARBY if name in ("AGENTS.md", "CLAUDE.md") and folder != ".claude" else Loading.NEVER

    def link_guidance(self, root: Path, target: str) -> list[FileChange]:
        is_loaded = self.loading(root, target) is Loading.ALWAYS
        return [] if is_loaded else [common.import_line(root / _OWN_FILE, root, target)]

    def personal_file(self) -> Path:
        return self.home() / "copilot-instructions.md"

    def default_draft_model(self) -> str:
        return "" if os.environ.get(self.hidden_provider_variable) else self.draft_model

    def draft(self, question: Question, scratch: Path) -> Answer:
        from curator.hosts.copilot import drafting  # every hook loads this module

        return drafting.ask(question, scratch, self.home())
