"""Claude Code's session files, from 2.1.15 on."""

import re
from typing import Any

from curator.base.events import EventKind
from curator.base.state_files import digest
from curator.hosts.claude import memory
from curator.hosts.machine_text import human_text
from curator.hosts.reading import Reader, Row, name, text_of

_SHELLS = ("Bash", "PowerShell")
_EDITS = ("Edit", "Write", "MultiEdit", "NotebookEdit")
_EXIT = re.compile(r"(?:Error: )?Exit code (-?\d{1,10})\s*")
_IN_THE_BACKGROUND = "Command running in background"
_REFUSED = "The user doesn't want to"
_FEEDBACK = re.compile(r"the user said:|following reason for the rejection:")
_MOST_QUEUED = 8


class ClaudeReader(Reader):
    @staticmethod
    def recognises(row: Row) -> bool:
        return "sessionId" in row and "uuid" in row and "type" in row

    def read(self, row: Row) -> None:
        kind = row["type"]
        if kind == "queue-operation":
            self._queue(row)
        if kind not in ("user", "assistant", "attachment"):
            return
        self.by_subagent = bool(row.get("isSidechain"))
        if not self.info.id:
            self.info.subagent = self.by_subagent
        self.describe(row.get("sessionId"), row.get("cwd"), branch=row.get("gitBranch"))
        self.info.may_replay |= "forkedFrom" in row or row.get("entrypoint") == "sdk-cli"
        if kind == "attachment":
            self._attachment(row, row["attachment"])
        elif kind == "assistant":
            self._assistant(row)
        else:
            self._user(row, row["message"]["content"])

    def _assistant(self, row: Row) -> None:
        is_models = not row.get("isApiErrorMessage") and row["message"].get("model") != "<synthetic>"
        for number, block in enumerate(row["message"]["content"]):
            if block["type"] == "text" and is_models:
                self.reply(row.get("uuid") and f"{row['uuid']}#{number}", block["text"])
            elif block["type"] == "tool_use":
                key, tool, given = block["id"], block["name"], block["input"]
                path = given.get("file_path") or given.get("notebook_path")
                if tool in _SHELLS:
                    self.open_call(key, "command", given["command"], row.get("cwd"))
                elif tool == "Skill":
                    self.open_call(key, "skill", given.get("skill") or given.get("command"))
                elif tool in _EDITS:
                    self.open_call(key, "edit", path)
                    for edit in given.get("edits") or [given]:
                        self._edit(key, path, edit)
                else:
                    self.open_call(key, name(tool), path or given.get("pattern"))

    def _edit(self, key: str, path: Any, edit: Row) -> None:
        new, old = edit.get("content") or edit.get("new_string"), edit.get("old_string")
        self.will_write(key, path, new, old)
        note = memory.name_of(name(path), self.info.cwd)
        # A change to part of a note says too little. The note's file has the whole.
        if note == "" or (note and not old):
            self.will_remember(key, note, new, old)

    def _user(self, row: Row, content: str | list[Row]) -> None:
        results = [block for block in content if block["type"] == "tool_result"] if isinstance(content, list) else []
        for result in results:
            if result["tool_use_id"] in self.calls:
                self._result(result["tool_use_id"], result, row)
        if results or any(row.get(mark) for mark in ("isMeta", "isCompactSummary", "planContent")):
            return
        text = text_of(content)
        if text.startswith("[Request interrupted by user"):
            self.emit(EventKind.INTERRUPT, row.get("uuid"))
        elif _is_human(row):
            self.prompt(row.get("uuid"), text)

    def _result(self, key: str, result: Row, row: Row) -> None:
        text = text_of(result.get("content"))
        if self.kind_of(key) == "command" and text.startswith(_IN_THE_BACKGROUND):
            self.exit(key, None, "")
        elif not result.get("is_error"):
            self.succeed(key)
        elif self.kind_of(key) == "command" and (code := _EXIT.match(text)):
            self.exit(key, int(code[1]), text[code.end() :])
        elif row.get("toolDenialKind") == "user-rejected" or text.startswith(_REFUSED):
            said = _FEEDBACK.search(text[:2000])
            self.deny(key, text[said.end() :].partition("\n\nNote: The user")[0] if said else "")
        else:
            self.fail(key, text.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>"))

    def _attachment(self, row: Row, attachment: Row) -> None:
        is_typed = attachment.get("commandMode", "prompt") == "prompt" and _is_human(attachment)
        if attachment["type"] == "queued_command" and is_typed:
            text = text_of(attachment["prompt"])
            if self.state.pop("absorbed", None) != digest(human_text(text)):
                self.prompt(attachment.get("source_uuid") or row.get("uuid"), text, steering=True)

    def _queue(self, row: Row) -> None:
        """Before `queued_command` existed, a message that joined a running turn was in the queue's rows alone."""
        queued, operation = self.state.setdefault("queued", []), row["operation"]
        text = human_text(text_of(row.get("content")))
        if operation == "enqueue":
            queued[:] = [*queued, "" if text.startswith("/") else text][-_MOST_QUEUED:]
        elif operation == "popAll":
            queued.clear()
        elif queued:
            taken = queued.pop(queued.index(text) if text and text in queued else 0)
            if operation == "remove" and taken and "commandUuid" not in row:
                self.by_subagent = False
                self.prompt("", taken, steering=True)
                self.state["absorbed"] = digest(taken)


def _is_human(record: Row) -> bool:
    return bool((record.get("origin") or {}).get("kind", "human") == "human")
