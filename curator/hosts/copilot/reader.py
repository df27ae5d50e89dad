"""Copilot CLI's events.jsonl, from 1.0.64 on, and the variant of it that VS Code writes for hooks."""

import re

from curator.base.events import EventKind
from curator.hosts.reading import Reader, Row, name

_SHELLS = ("bash", "powershell")
_EDITS = ("edit", "create", "write", "str_replace", "insert")
_EDITORS_SHELL = "run_in_terminal"
_EDITORS_EDITS = ("create_file", "replace_string_in_file", "multi_replace_string_in_file", "insert_edit_into_file")
_COMPLETED = re.compile(r"<(?:shellId: (\S{1,80}) completed|exited) with exit code (-?\d{1,10})>\s*$")
_RUNNING = re.compile(r"shellId: ([\w.-]{1,80})")
_NOTIFIED = re.compile(r"shellId: ([\w.-]{1,80})\)? [^<>]{0,80}?(?:exit code (-?\d{1,10})|successfully)")
_FEEDBACK = "User feedback:"
_ANSWERED = "User responded:"


class CopilotReader(Reader):
    passed_over = (
        *("session.", "hook.", "system.", "assistant.turn_", "assistant.reasoning", "assistant.usage"),
        *("assistant.intent", "permission.", "subagent.", "skill.", "model.", "external_tool.", "user_input."),
        *("exit_plan_mode.", "tool.execution_p", "tool.user_requested", "elicitation.", "command."),
    )

    @staticmethod
    def recognises(row: Row) -> bool:
        return row.get("type") in ("session.start", "session.resume") and isinstance(row.get("data"), dict)

    def read(self, row: Row) -> None:
        kind, data = row["type"], row["data"]
        self.by_subagent = bool(row.get("agentId") or data.get("parentToolCallId"))
        if kind == "tool.execution_start":
            self._start(data["toolCallId"], data["toolName"], data.get("arguments") or {})
        elif kind == "tool.execution_complete":
            if data["toolCallId"] in self.calls:  # a refusal has closed it already
                self._complete(data["toolCallId"], data)
        elif kind == "assistant.message":
            self.reply(row.get("id"), data["content"])
        elif kind in ("user.message", "system.notification"):
            self._message(row, data)
        elif kind == "permission.completed" and data["result"].get("feedback"):
            self.deny(data["toolCallId"], data["result"]["feedback"])
        elif kind == "exit_plan_mode.completed":
            self.answer(row["id"], [data.get("feedback") or ""])
        elif kind == "session.snapshot_rewind":
            self._rewind([data["upToEventId"], *(data.get("eventIds") or ())])
        elif kind == "hook.end" and data.get("hookType") == "agentStop":
            self._note_continuation(data.get("output") or {})
        elif kind == "abort":
            self.emit(EventKind.INTERRUPT, row.get("id"))
        elif kind in ("session.start", "session.resume", "session.context_changed"):
            context = data.get("context") or data
            self.describe(data.get("sessionId"), context.get("cwd"), context.get("gitRoot"), context.get("branch"))
            self.state["cwd"] = name(context.get("cwd"))
            remote = (
                context.get("repository") and f"{context.get('repositoryHost') or 'github.com'}/{context['repository']}"
            )
            self.describe_repository(remote, context.get("headCommit"))
        else:
            self.pass_over(kind)

    def _rewind(self, removed: list[str]) -> None:
        """Copilot also cuts the events from its file, so the prompts among them may be known to the store alone."""
        self.rewind(*removed)
        for key in filter(None, removed):
            self.emit(EventKind.REWIND, key)

    def _message(self, row: Row, data: Row) -> None:
        text = data["content"]
        is_continuation = self.state.pop("continuation", None) == len(text.strip())
        is_typed = data.get("source") in (None, "", "user") and not data.get("isAutopilotContinuation")
        if row["type"] == "user.message" and is_typed and not is_continuation:
            self.prompt(row.get("id"), text, steering=data.get("delivery") == "steering", place=row.get("id"))
        if "notification" in row["type"] + text[:30] and (notice := _NOTIFIED.search(text[:2000])):
            self.finish(notice[1], int(notice[2] or 0))

    def _note_continuation(self, output: Row) -> None:
        # Another hook's reason arrives as if the user had typed it. Its length identifies it, and holds no secret.
        if output.get("decision") == "block":
            self.state["continuation"] = len(output["reason"].strip())

    def _start(self, key: str, tool: str, arguments: Row | str) -> None:
        if isinstance(arguments, str) or tool == "apply_patch":
            patch = arguments if isinstance(arguments, str) else arguments.get("input") or arguments["patch"]
            self.open_patch(key, patch)
        elif tool in (*_SHELLS, _EDITORS_SHELL):
            self.open_call(key, "command", arguments["command"], self.state.get("cwd"))
        elif tool in _EDITS:
            self.open_call(key, "edit", arguments["path"])
            new = arguments.get("file_text") or arguments.get("new_str")
            self.will_write(key, arguments["path"], new, arguments.get("old_str"))
        elif tool in _EDITORS_EDITS:
            edits = arguments.get("replacements") or [arguments]
            self.open_call(key, "edit", "\n".join(dict.fromkeys(edit["filePath"] for edit in edits)))
            for edit in edits:
                self.will_write(
                    key, edit["filePath"], edit.get("content") or edit.get("newString"), edit.get("oldString")
                )
        elif tool == "store_memory":
            self.open_call(key, tool, "")
            self.will_write(key, "", arguments.get("fact"))
        else:
            operand = arguments.get("path") or arguments.get("skill") or arguments.get("pattern")
            self.open_call(key, name(tool), operand)

    def _complete(self, key: str, data: Row) -> None:
        kind, content = self.kind_of(key), (data.get("result") or {}).get("content") or ""
        if self.was_guarded(key, (data.get("error") or {}).get("message", "")):
            return
        if kind == "command" and not data.get("result") and not data.get("error") and not data.get("shellExecution"):
            self.ran(key)  # VS Code says whether its tool worked, and nothing of the command
        elif not data["success"]:
            error = data.get("error") or {}
            if error.get("code") in ("denied", "rejected"):
                self.deny(key, error.get("message", "").partition(_FEEDBACK)[2])
            else:
                self.fail(key, error.get("message", ""))
        elif kind == "command":
            self._command(key, content, (data.get("shellExecution") or {}).get("exitCode"))
        else:
            self.succeed(key)
            if kind.endswith(_SHELLS) and (end := _COMPLETED.search(content[-200:])):
                self.finish(end[1], int(end[2]), content[: -len(end[0])])
            elif kind == "ask_user" and content.startswith(_ANSWERED):
                self.answer(key, [content.removeprefix(_ANSWERED)])

    def _command(self, key: str, content: str, code: int | None) -> None:
        end = _COMPLETED.search(content[-200:])
        if code is not None or end:
            output = content[: -len(end[0])] if end else content
            self.exit(key, int(end[2]) if code is None and end else code or 0, output)
        elif running := _RUNNING.search(content[-600:]):
            self.leave_running(key, running[1].rstrip("."))
        else:
            self.exit(key, None, "")
