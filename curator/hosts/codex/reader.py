"""Codex's rollout files, from 0.125 on."""

import json
import re
import shlex
from urllib.parse import unquote

from curator.base.events import EventKind
from curator.hosts.codex import scripts
from curator.hosts.reading import Reader, Row, added_lines, name, tagged, text_of

_SHELLS = ("exec_command", "shell_command", "shell")
_EXITED = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d{1,10})", re.MULTILINE)
_RUNNING = re.compile(r"^Process running with session ID (\d{1,20})", re.MULTILINE)
_SKILL = re.compile(r"skills/([\w.-]{1,80})/SKILL\.md")
_PATCH_FAILED = "apply_patch verification failed"
_CUT_SHORT = re.compile(r"^(?:command timed out after|aborted by user|aborted$)", re.MULTILINE)
_ANSWERS = "send_user_message_question_reply"
_OWN_NOTE = "user_note: "
_CALLS = ("function_call", "custom_tool_call")
_OUTPUTS = ("function_call_output", "custom_tool_call_output")
_EARLIER_KINDS = ("user_message", "agent_message", "exec_command_end", "patch_apply_end", *_CALLS, *_OUTPUTS)


class CodexReader(Reader):
    """Today's files report each finished item. Earlier ones have only the model's calls and their outputs."""

    passed_over = (
        *("compacted", "context_compacted", "world_state", "inter_agent_", "sub_agent_", "collab_", "thread_"),
        *("task_", "turn_", "token_", "message", "reasoning", "agent_", "error", "warning", "ghost_snapshot"),
        *("web_search", "tool_search", "mcp_tool_call", "patch_apply", "image_", "view_image", "item_", "compaction"),
        *("entered_review", "exited_review", "Reasoning", "Plan", "WebSearch", "McpToolCall", "ContextCompaction"),
        *("Image", "HookPrompt", "Collab", "SubAgent", "DynamicToolCall", "EnteredReview", "ExitedReview"),
    )

    @staticmethod
    def recognises(row: Row) -> bool:
        return row.get("type") == "session_meta" and isinstance(row.get("payload"), dict)

    def read(self, row: Row) -> None:
        payload = row["payload"]
        kind = payload["type"] if row["type"] in ("event_msg", "response_item") else row["type"]
        if kind == "session_meta":
            self._meta(payload)
        elif kind == "turn_context":
            self.state["cwd"] = name(payload["cwd"])
        elif kind == "item_completed":
            self._item(payload["item"])
        elif kind == "turn_aborted":
            self.emit(EventKind.INTERRUPT, "")
        elif kind == "thread_rolled_back":
            self._roll_back(payload["num_turns"])
        elif kind == "function_call" and payload["name"] == "request_user_input":
            self.open_call(payload["call_id"], "question", "")
        elif kind in _OUTPUTS and self.kind_of(payload["call_id"]) == "question":
            self._answers(payload["call_id"], text_of(payload["output"]))
        elif kind == "custom_tool_call_output" and _PATCH_FAILED in (output := text_of(payload["output"]))[:400]:
            self.open_call(payload["call_id"], "edit", "")
            self.fail(payload["call_id"], output)
        elif kind not in _EARLIER_KINDS or "recipient" in payload:  # that is one agent's message to another
            self.pass_over(kind)
        elif not self.state.get("items"):
            self._earlier_row(kind, payload)

    def _meta(self, meta: Row) -> None:
        git = meta.get("git") or {}
        if not self.info.id:
            # The desktop app marks a thread that an agent opened for the user, who then types in it, as a subagent's.
            source = str(meta.get("source"))
            self.info.subagent = "subagent" in source or (
                meta.get("thread_source") == "subagent" and source != "vscode"
            )
            self.info.is_headless = source == "exec" or "exec" in str(meta.get("originator"))
            self.info.may_replay = self.info.is_headless or bool(meta.get("forked_from_id"))
            self.describe_repository(git.get("repository_url"), git.get("commit_hash"))
            self.state.update(cwd=name(meta.get("cwd")), items=meta.get("history_mode") == "paginated")
        self.describe(meta["id"], meta.get("cwd"), branch=git.get("branch"))

    def _user_message(self, key: str, text: str) -> None:
        if text.lstrip().startswith(f"<{_ANSWERS}>"):
            self.answer(key, [reply["answer"] for reply in json.loads(tagged(_ANSWERS, text))])
        else:
            self.state["turns"] = self.state.get("turns", 0) + 1
            self.prompt(key, text, place=f"turn {self.state['turns']}")

    def _roll_back(self, turns: int) -> None:
        last = self.state.get("turns", 0)
        self.state["turns"] = max(0, last - turns)
        self.rewind(*(f"turn {number}" for number in range(self.state["turns"] + 1, last + 1)))

    def _answers(self, key: str, output: str) -> None:
        """The options that were picked stand beside what was typed, which has a mark."""
        del self.calls[key]
        answers = json.loads(output)["answers"].values() if output.startswith("{") else ()
        given = [text for answer in answers for text in answer["answers"]]
        self.answer(key, [text.removeprefix(_OWN_NOTE) for text in given if text.startswith(_OWN_NOTE)])

    def _item(self, item: Row) -> None:
        kind, key = item["type"], item["id"]
        if kind == "UserMessage":
            self.state["items"] = True
            self._user_message(key, text_of(item["content"]))
        elif kind == "AgentMessage":
            self.reply(key, text_of(item["content"]))
        elif kind == "CommandExecution":
            self._execution(key, item)
        elif kind == "FileChange":
            self._file_change(key, item)
        else:
            self.pass_over(kind)

    def _execution(self, key: str, item: Row) -> None:
        if item.get("source") == "user_shell":
            return
        self._open_command(key, item["command"], unquote(name(item.get("cwd")).removeprefix("file://")))
        if item.get("status") == "declined":
            self.deny(key)
        else:
            self.info.malformed += item.get("status") in ("completed", "failed") and "exit_code" not in item
            self._exit(key, item.get("exit_code"), item.get("aggregated_output") or "", item.get("formatted_output"))

    def _file_change(self, key: str, item: Row) -> None:
        self.open_call(key, "edit", "\n".join(item["changes"]))
        for path, change in item["changes"].items():
            whole = change.get("content") if change.get("type") == "add" else ""
            self.will_write(key, path, whole or added_lines(change.get("unified_diff") or ""))
        if item.get("status") == "completed":
            self.succeed(key)
        elif item.get("status") == "failed":
            self.fail(key, item.get("stderr") or "")
        else:
            self.deny(key)

    def _exit(self, key: str, code: int | None, output: str, told: str | None = None) -> None:
        """Codex gives -1 to a process that it killed. `told` is what it told the model."""
        was_stopped = code == -1 or (code and _CUT_SHORT.search(f"{(told or '')[:200]}\n{output[:200]}"))
        self.exit(key, None if was_stopped else code, output)

    def _open_command(self, key: str, command: str | list[str], cwd: str) -> None:
        if isinstance(command, list):
            is_script = len(command) > 2 and command[-2].lower() in ("-c", "-lc", "-command", "/c")
            command = command[-1] if is_script else shlex.join(command)
        self.open_call(key, "command", command, cwd or self.state.get("cwd"))
        if skill := _SKILL.search(command[:400]):  # Codex uses a skill by reading its file
            self.emit(EventKind.SKILL, f"{key}#skill", skill[1])

    def _earlier_row(self, kind: str, payload: Row) -> None:
        if kind == "user_message":
            self._user_message("", payload["message"])
        elif kind == "agent_message":
            self.reply("", payload["message"])
        elif kind == "function_call" and payload["name"] in (*_SHELLS, "write_stdin"):
            given = json.loads(payload["arguments"])
            if payload["name"] == "write_stdin":
                self.open_call(payload["call_id"], "poll", str(given["session_id"]))
            else:
                self._open_command(payload["call_id"], given.get("cmd") or given["command"], given.get("workdir"))
        elif kind == "custom_tool_call" and payload["name"] == "apply_patch":
            self.open_patch(payload["call_id"], payload["input"])
        elif kind == "custom_tool_call" and payload["name"] == "exec":
            self._script(payload["call_id"], scripts.commands_in(payload["input"]))
        elif kind == "patch_apply_end" and payload["call_id"] not in self.calls and self.state.get("has_scripts"):
            self._file_change(payload["call_id"], payload | {"status": "completed" if payload["success"] else "failed"})
        elif kind == "exec_command_end" and payload["call_id"] in self.calls:
            printed = payload.get("aggregated_output") or ""
            self._exit(payload["call_id"], payload["exit_code"], printed, payload.get("formatted_output"))
        elif kind in _OUTPUTS and payload["call_id"] in self.calls:
            self._output(payload["call_id"], text_of(payload["output"]))

    def _script(self, key: str, commands: list[tuple[str, str]]) -> None:
        """What it prints can be put down to a command only if it has no other."""
        self.state["has_scripts"] = True
        for number, (command, cwd) in enumerate(commands):
            self._open_command(own := f"{key}#{number}" if commands[1:] else key, command, cwd)
            if commands[1:]:
                self.exit(own, None, "")

    def _output(self, key: str, output: str) -> None:
        kind = self.calls[key][0]
        header, _, printed = output.partition("Output:\n")
        code = _EXITED.search(header[:1000])
        if not code and not output.startswith("Script completed") and self.was_guarded(key, output):
            return
        if kind == "poll":
            process = self.calls.pop(key)[1]
            if code:
                self.finish(process, None if code[1] == "-1" else int(code[1]), printed)
        elif "rejected by user" in header[:400].lower():
            self.deny(key)
        elif kind == "edit":
            self.succeed(key)
        elif output.startswith("Script "):
            self._exit(key, *scripts.outcome_in(printed))
        elif code:
            self._exit(key, int(code[1]), printed, header)
        elif running := _RUNNING.search(header[:1000]):
            self.leave_running(key, running[1])
        elif output.startswith('{"output"'):
            reply = json.loads(output)
            self._exit(key, reply["metadata"]["exit_code"], reply["output"])
        else:
            self.exit(key, None, "")
