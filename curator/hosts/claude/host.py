"""Claude Code."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from curator.base.asking import Answer, Question
from curator.base.events import Event
from curator.base.files import FileChange
from curator.hosts import common
from curator.hosts.base import Fault, GuidanceNames, HookCall, HookEvent, Host, Loading, Recorded
from curator.hosts.claude import OTHER_HOSTS_MARKS, memory
from curator.hosts.claude.loading import Checkout
from curator.hosts.reading import Reader
from curator.hosts.records import tail
from curator.hosts.settings import settings_in
from curator.hosts.transcripts import recorded

_HOME = "CLAUDE_CONFIG_DIR"


class Claude(Host):
    name = "claude"
    title = "Claude Code"
    shell_marks = ("CLAUDECODE",)
    session_variable = "CLAUDE_CODE_SESSION_ID"
    draft_model = "sonnet"
    provider = "Anthropic"
    home_variables = (_HOME,)
    guidance_names = GuidanceNames(
        ("AGENTS.md", "CLAUDE.md", "CLAUDE.local.md"),
        at_root=(".claude/CLAUDE.md",),
        scoped_folders=(".claude/rules",),
        scoped=(".claude/rules/*",),
        skill_folders=(".claude/skills",),
    )

    @property
    def reader(self) -> type[Reader]:
        from curator.hosts.claude.reader import ClaudeReader  # every hook loads this module

        return ClaudeReader

    def home(self) -> Path:
        return common.home_folder(_HOME, "~/.claude")

    def hooks_file(self, root: Path | None) -> Path:
        return (root / ".claude" if root else self.home()) / "settings.json"

    def hook_sources(self, root: Path) -> list[Path]:
        return [self.hooks_file(None), self.hooks_file(root), root / ".claude/settings.local.json"]

    def hook_faults(self, root: Path) -> list[Fault]:
        switched_off = [path for path in self.hook_sources(root) if settings_in(path, root).get("disableAllHooks")]
        faults = [Fault(f"{path} turns all hooks off.", 'Remove "disableAllHooks" from it.') for path in switched_off]
        if self._is_distrusted(root):
            remedy = "Start `claude` here and answer yes to its question about trusting the folder."
            faults.append(Fault("Claude Code does not trust this folder yet, so it runs no hooks here.", remedy))
        return faults

    def _is_distrusted(self, root: Path) -> bool:
        state = common.home_folder(_HOME, "~") / ".claude.json"
        try:
            folders = json.loads(state.read_bytes())["projects"]
            known = [folders[str(each)] for each in (root, *root.parents) if str(each) in folders]
            answers = [folder.get("hasTrustDialogAccepted") for folder in known]
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return False
        return str(root) in folders and not any(answers)

    def decode(self, event: HookEvent, payload: Mapping[str, Any], env: Mapping[str, str]) -> HookCall | None:
        if any(map(env.get, OTHER_HOSTS_MARKS)) or payload.get("agent_id"):
            return None
        cwd = env.get("CLAUDE_PROJECT_DIR") or payload.get("cwd")
        unsaved = bool(env.get("CLAUDE_CODE_STARTER_SAVES_NOTHING") or env.get("CLAUDE_CODE_SKIP_PROMPT_HISTORY"))
        details = {"transcript": payload.get("transcript_path"), "turn": payload.get("prompt_id"), "unsaved": unsaved}
        return common.hook_call(event, payload.get("session_id"), cwd, payload, **details)

    def continue_reply(self, prompt: str) -> dict[str, Any]:
        # `decision: block` would work too, but shows as a problem.
        return {"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": prompt}}

    def turn_is_written(self, call: HookCall) -> bool:
        _, turn, since = tail(call.transcript).rpartition(call.turn.encode() or b'"type":"user"')
        return bool(turn) and b'"type":"assistant"' in since and b'"type":"tool_use"' not in since

    def history(self) -> Iterator[Recorded]:
        return (recorded(self, path) for path in self.home().glob("projects/*/*.jsonl"))

    def memory(self, roots: Iterable[Path], transcripts: Iterable[Path]) -> Iterator[tuple[Path, Event]]:
        beside = {path.parent / "memory" for path in transcripts if path.is_relative_to(self.home())}
        for folder in sorted(beside | {memory.folder_for(self.home(), root) for root in roots}):
            yield from memory.notes_in(folder)

    def loading(self, root: Path, target: str) -> Loading:
        is_skill = common.is_skill_in(target, self.guidance_names.skill_folders)
        return Loading.ON_DEMAND if is_skill else self._checkout(root).loading(target)

    def link_guidance(self, root: Path, target: str) -> list[FileChange]:
        return self._checkout(root).changes_to_load(target)

    def obstacle(self, root: Path, target: str) -> str:
        return self._checkout(root).obstacle(target)

    def caveat(self, root: Path, target: str) -> str:
        return self._checkout(root).caveat(target)

    def _checkout(self, root: Path) -> Checkout:
        return Checkout(root, self.hook_sources(root))

    def personal_file(self) -> Path:
        return self.home() / "CLAUDE.md"

    def draft(self, question: Question, scratch: Path) -> Answer:
        from curator.hosts.claude import drafting  # every hook loads this module

        return drafting.ask(question, scratch)
