"""OpenCode."""

import os
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from curator.base import globs
from curator.base.asking import Answer, Question
from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.hosts import common, transcripts
from curator.hosts.base import Fault, GuidanceNames, HookCall, HookEvent, Host, Loading, Recorded
from curator.hosts.opencode import settings
from curator.hosts.reading import Reader

# It reads the first of these that a folder has.
_NAMES = ("AGENTS.md", "CLAUDE.md", "CONTEXT.md")


class OpenCode(Host):
    name = "opencode"
    title = "OpenCode"
    shell_marks = ("OPENCODE",)
    can_continue = False
    home_variables = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "OPENCODE_DB")
    guidance_names = GuidanceNames(_NAMES[:2], skill_folders=(".opencode/skills", ".claude/skills", ".agents/skills"))

    @property
    def reader(self) -> type[Reader]:
        from curator.hosts.opencode.reader import OpenCodeReader  # every hook loads this module

        return OpenCodeReader

    def home(self) -> Path:
        return settings.config_folder()

    def hooks_file(self, root: Path | None) -> Path:
        return (root / ".opencode" if root else self.home()) / "plugins" / "curator.js"

    def hook_sources(self, root: Path) -> list[Path]:
        return []

    def hook_faults(self, root: Path) -> list[Fault]:
        if os.environ.get("OPENCODE_PURE", "").lower() in ("1", "true"):
            return [Fault("OPENCODE_PURE is set, so OpenCode loads no plugin.", "Unset it.")]
        return []

    def decode(self, event: HookEvent, payload: Mapping[str, Any], env: Mapping[str, str]) -> HookCall | None:
        from curator.hosts.opencode import database  # every hook loads this module

        if (call := common.hook_call(event, payload.get("session_id"), payload.get("cwd"), {})) is None:
            return None
        paths = [store / call.session_id for store in self._stores()]
        held = ((path, answer) for path in paths if (answer := database.is_subagents(path)) is not None)
        path, is_subagents = next(held, (paths[0], False))
        if is_subagents:
            return None
        typed = {"prompt": settings.typed_in(str(payload.get("prompt") or ""), call.cwd)}
        unsaved = env.get("OPENCODE_DB") == ":memory:"
        return common.hook_call(event, call.session_id, call.cwd, typed, transcript=str(path), unsaved=unsaved)

    def _stores(self) -> list[Path]:
        """The usual one first. Each release channel has its own."""
        folder = common.home_folder("XDG_DATA_HOME", "~/.local/share") / "opencode"
        usual = folder / (os.environ.get("OPENCODE_DB") or "opencode.db")
        return list(dict.fromkeys([usual, *sorted(folder.glob("opencode*.db"))]))

    def context_reply(self, context: str) -> dict[str, Any]:
        return {"context": context}

    def turn_is_written(self, call: HookCall) -> bool:
        return bool(transcripts.file_version(call.transcript))

    def history(self) -> Iterator[Recorded]:
        from curator.hosts.opencode import database

        for store in filter(Path.is_file, self._stores()):
            with suppress(CuratorError):  # `history_faults` tells of it
                yield from database.main_sessions(store)

    def history_faults(self) -> Iterator[tuple[Path, str]]:
        from curator.hosts.opencode import database

        for store in filter(Path.is_file, self._stores()):
            try:
                database.main_sessions(store)
            except CuratorError as error:
                yield store, str(error)

    def loading(self, root: Path, target: str) -> Loading:
        if common.is_skill_in(target, self.guidance_names.skill_folders):
            return Loading.ON_DEMAND
        listed = [
            each for value in settings.values_of("instructions", root) if isinstance(value, list) for each in value
        ]
        if any(globs.matches_whole(str(pattern), target) for pattern in listed):
            return Loading.ALWAYS
        for folder, when in ((".", Loading.ALWAYS), (posixpath.dirname(target) or ".", Loading.NEARBY)):
            paths = [posixpath.normpath(f"{folder}/{name}") for name in _NAMES]
            first = next((path for path in paths if (root / path).exists() or path == target), paths[0])
            if common.reaches(root, [first], target, imports=False):
                return when
        return Loading.NEVER

    def link_guidance(self, root: Path, target: str) -> list[FileChange]:
        return [] if self.loading(root, target) is Loading.ALWAYS else common.link(root, "AGENTS.md", target)

    def personal_file(self) -> Path:
        """It reads Claude Code's while it has none, and a new one would turn that off."""
        own, borrowed = self.home() / "AGENTS.md", Path.home() / ".claude/CLAUDE.md"
        return borrowed if borrowed.exists() and not own.exists() else own

    def draft(self, question: Question, scratch: Path) -> Answer:
        from curator.hosts.opencode import drafting

        return drafting.ask(question, scratch)
