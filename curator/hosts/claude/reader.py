"""Claude Code's session files, from 2.1.15 on."""

import re
from typing import Any

from curator.base.events import EventKind
from curator.base.state_files import digest
from curator.hosts.claude import memory
from curator.hosts.machine_text import human_text
from curator.hosts.reading import Reader, Row, name, own_words, tagged, text_of

_SHELLS = ("Bash", "PowerShell")
_EDITS = ("Edit", "Write", "MultiEdit", "NotebookEdit")
_EXIT = re.compile(r"(?:Error: )?Exit code (-?\d{1,10})\s*")
_BACKGROUND = re.compile(r"Command [^\n]{0,80}?background[^\n]{0,40}? ID: ([\w-]{1,80})")
_CUT_SHORT = re.compile(r"^(?:<tool_use_error>)?(?:Command timed out|\[Request interrupted)", re.MULTILINE)
_ENDED = re.compile(r"exit code (-?\d{1,10})\)?$")
_REFUSED = "The user doesn't want to"
_FEEDBACK = re.compile(r"the user said:|following reason for the rejection:")
_MOST_QUEUED = 8


class ClaudeReader(Reader):
    passed_over = (
        *("system", "progress", "summary", "file-history-", "pr-link", "last-prompt", "mode", "permission-mode"),
        *("ai-title", "custom-title", "agent-", "bridge-session", "worktree-state", "tag", "result"),
        *("thinking", "redacted_thinking", "image", "document", "server_tool_use", "web_search_tool_result"),
    )

    @staticmethod
    def recognises(row: Row) -> bool:
        return "sessionId" in row and "uuid" in row and "type" in row

    def read(self, row: Row) -> None:
        kind = row["type"]
        if kind == "queue-operation":
            self._queue(row)
        elif kind in ("user", "assistant", "attachment"):
            self._message(kind, row)
        else:
            self.pass_over(kind)

    def _message(self, kind: str, row: Row) -> None:
        self.by_subagent = bool(row.get("isSidechain"))
        self.state["linked"] = self.state.get("linked") or bool(row.get("parentUuid"))
        if not self.info.id:
            self.info.subagent = self.by_subagent
        self.describe(row.get("sessionId"), row.get("cwd"), branch=row.get("gitBranch"))
        self.info.is_headless |= name(row.get("entrypoint")).startswith(("sdk-", "claude-code-github-action"))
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
            if block["type"] == "tool_use":
                self._call(block["id"], block["name"], block["input"], row.get("cwd"))
            elif block["type"] != "text":
                self.pass_over(block["type"])
            elif is_models:
                self.reply(row.get("uuid") and f"{row['uuid']}#{number}", block["text"])

    def _call(self, key: str, tool: str, given: Row, cwd: Any) -> None:
        path = given.get("file_path") or given.get("notebook_path")
        if tool in _SHELLS:
            self.open_call(key, "command", given["command"], cwd)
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
        if results:
            return
        text = text_of(content)
        self._notification(text)
        if row.get("isMeta") or row.get("isCompactSummary"):
            return
        if text.startswith("[Request interrupted by user"):
            self.emit(EventKind.INTERRUPT, row.get("uuid"))
        elif _is_human(row) and (not row.get("planContent") or text.startswith("Implement the following plan:")):
            self._prompt(row, text)

    def _prompt(self, row: Row, text: str) -> None:
        """A rewind leaves the old prompt in the file, and the next one takes its place under the same parent."""
        key, parent = row.get("uuid"), ""
        if "parentUuid" in row and not self.by_subagent and not any(key == known for known, _ in self.prompts):
            parent = f"under {row['parentUuid']}"
            if row["parentUuid"] or self.state.get("linked"):  # an export may have emptied every link
                self.rewind(parent)
        self.prompt(key, text, place=parent)

    def _notification(self, text: str) -> None:
        """How a command in the background ended. One that was killed has no outcome."""
        for notice in text[:20_000].split("<task-notification>")[1:]:
            status, code = tagged("status", notice), _ENDED.search(tagged("summary", notice))
            if status in ("completed", "failed") and code:
                self.finish(tagged("task-id", notice), int(code[1]))

    def _result(self, key: str, result: Row, row: Row) -> None:
        kind, text = self.kind_of(key), text_of(result.get("content"))
        if result.get("is_error") and not _EXIT.match(text) and self.was_guarded(key, text):
            return
        details = row["toolUseResult"] if isinstance(row.get("toolUseResult"), dict) else {}
        background = _BACKGROUND.match(text)
        if kind == "command" and (background or details.get("backgroundTaskId")):
            self.leave_running(key, background[1] if background else details["backgroundTaskId"])
        elif kind == "command" and _was_cut_short(result, details, text):
            self.exit(key, None, "")
        elif not result.get("is_error"):
            self.succeed(key)
            if kind == "AskUserQuestion":
                self.answer(key, _typed_answers(details))
            elif kind == "TaskOutput" and tagged("status", text) != "killed" and (ended := tagged("exit_code", text)):
                self.finish(tagged("task_id", text), int(ended), tagged("output", text))
        elif kind == "command" and (code := _EXIT.match(text)):
            self.exit(key, int(code[1]), text[code.end() :])
        elif row.get("toolDenialKind") == "user-rejected" or text.startswith(_REFUSED):
            said = _FEEDBACK.search(text[:2000])
            self.deny(key, text[said.end() :].partition("\n\nNote: The user")[0] if said else "")
        else:
            self.fail(key, text.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>"))

    def _attachment(self, row: Row, attachment: Row) -> None:
        if attachment["type"] != "queued_command":
            return
        text = text_of(attachment["prompt"])
        self._notification(text)
        is_typed = attachment.get("commandMode", "prompt") == "prompt" and _is_human(attachment)
        if is_typed and self.state.pop("absorbed", None) != digest(human_text(text)):
            self.prompt(attachment.get("source_uuid") or row.get("uuid"), text, steering=True)

    def _queue(self, row: Row) -> None:
        """Before `queued_command` existed, a message that joined a running turn was in the queue's rows alone."""
        queued, operation = self.state.setdefault("queued", []), row["operation"]
        self._notification(text_of(row.get("content")))
        text = human_text(text_of(row.get("content"))) if _is_human(row) else ""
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
    is_machines = record.get("promptSource") == "system" or record.get("isMeta")
    return (record.get("origin") or {}).get("kind", "human") == "human" and not is_machines


def _was_cut_short(result: Row, details: Row, text: str) -> bool:
    """The exit code of a command that was stopped is the signal's, and says nothing about the command."""
    return bool(details.get("interrupted") or (result.get("is_error") and _CUT_SHORT.search(text[:200])))


def _typed_answers(details: Row) -> list[str]:
    answers = [own_words(answer, details.get("questions")) for answer in (details.get("answers") or {}).values()]
    return answers + [note.get("notes") for note in (details.get("annotations") or {}).values()]
