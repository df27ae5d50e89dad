"""Gemini CLI."""

import os
import posixpath
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from curator.base import locations, project_flags
from curator.base.asking import Answer, Question
from curator.base.files import FileChange
from curator.hosts import common
from curator.hosts.base import Fault, GuidanceNames, HookCall, HookEvent, Host, Loading, Recorded
from curator.hosts.reading import Reader
from curator.hosts.settings import settings_in

_HOME = "GEMINI_CLI_HOME"


class Gemini(Host):
    name = "gemini"
    title = "Gemini CLI"
    shell_marks = ("GEMINI_CLI",)
    draft_model = "flash"
    provider = "Google"
    home_variables = (_HOME,)
    guidance_names = GuidanceNames(("GEMINI.md",), skill_folders=(".gemini/skills", ".agents/skills"))

    @property
    def reader(self) -> type[Reader]:
        from curator.hosts.gemini.reader import GeminiReader  # every hook loads this module

        return GeminiReader

    def home(self) -> Path:
        return common.home_folder(_HOME, "~") / ".gemini"

    def hooks_file(self, root: Path | None) -> Path:
        return (root / ".gemini" if root else self.home()) / "settings.json"

    def _setting(self, root: Path, *keys: str) -> Any:
        """The project's value, else the user's."""
        for path in reversed(self.hook_sources(root)):
            value: Any = settings_in(path, root)
            for key in keys:
                value = value.get(key) if isinstance(value, dict) else None
            if value is not None:
                return value
        return None

    def hook_faults(self, root: Path) -> list[Fault]:
        faults = []
        switched_off = self._setting(root, "hooksConfig", "enabled") is False
        if switched_off or "curator" in str(self._setting(root, "hooksConfig", "disabled")):
            faults.append(Fault("Gemini's settings turn the hooks off.", 'Remove that from "hooksConfig" in them.'))
        if self._setting(root, "security", "folderTrust", "enabled") is not False and not self._trusts(root):
            faults.append(Fault("Gemini CLI does not trust this folder yet.", "Start `gemini` here and trust it."))
        return faults

    def _trusts(self, root: Path) -> bool:
        answers = settings_in(self.home() / "trustedFolders.json", root)
        folders = {Path(f).parent if answer == "TRUST_PARENT" else Path(f): answer for f, answer in answers.items()}
        nearest = next((folders[folder] for folder in (root, *root.parents) if folder in folders), "DO_NOT_TRUST")
        return nearest != "DO_NOT_TRUST" or os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true"

    def decode(self, event: HookEvent, payload: Mapping[str, Any], env: Mapping[str, str]) -> HookCall | None:
        # On resume, the start hook names a temporary stub.
        transcript = "" if event == HookEvent.START else payload.get("transcript_path")
        return common.hook_call(event, payload.get("session_id"), payload.get("cwd"), payload, transcript=transcript)

    def turn_is_written(self, call: HookCall) -> bool:
        return os.path.exists(call.transcript)

    def history(self) -> Iterator[Recorded]:
        """Chats hold no folder. Earlier releases named their parent for its hash, which only a known one can match."""
        hashed = {sha256(os.fsencode(root)).hexdigest(): str(root) for root in project_flags.known_projects()}
        for folder in self.home().glob("tmp/*"):
            root = locations.first_line(str(folder / ".project_root")) or hashed.get(folder.name, "")
            yield from (Recorded(path, root) for path in folder.glob("chats/session-*.json*"))

    def loading(self, root: Path, target: str) -> Loading:
        if common.is_skill_in(target, self.guidance_names.skill_folders):
            return Loading.ON_DEMAND
        extra = self._setting(root, "context", "fileName") or []
        names = ["GEMINI.md", *(map(str, extra) if isinstance(extra, list) else [str(extra)])]
        if common.reaches(root, names, target):
            return Loading.ALWAYS
        beside = [posixpath.join(posixpath.dirname(target), name) for name in names]
        return Loading.NEARBY if common.reaches(root, beside, target) else Loading.NEVER

    def link_guidance(self, root: Path, target: str) -> list[FileChange]:
        is_loaded = self.loading(root, target) is Loading.ALWAYS
        return [] if is_loaded else [common.import_line(root / "GEMINI.md", root, target)]

    def personal_file(self) -> Path:
        return self.home() / "GEMINI.md"

    def draft(self, question: Question, scratch: Path) -> Answer:
        from curator.hosts.gemini import drafting  # every hook loads this module

        return drafting.ask(question, scratch, self.home())
