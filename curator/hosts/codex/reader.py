"""Codex's rollout files, from 0.125 on."""

import json
import re
import shlex
from urllib.parse import unquote

from curator.base.events import EventKind
from curator.hosts.reading import Reader, Row, added_lines, name, text_of

_SHELLS = ("exec_command", "shell_command", "shell")
_EXITED = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d{1,10})", re.MULTILINE)
_RUNNING = re.compile(r"^Process running with session ID (\d{1,20})", re.MULTILINE)
_SKILL = re.compile(r"skills/([\w.-]{1,80})/SKILL\.md")
_PATCH_FAILED = "apply_patch verification failed"


class CodexReader(Reader):
    """Today's files report each finished item. Earlier ones have only the model's calls and their outputs."""

    @staticmethod
    def recognises(row: Row) -> bool:
        return row.get("type") == "session_meta" and isinstance(row.get("payload"), dict)

    def read(self, row: Row) -> None:
        payload = row["payload"]
        if row["type"] == "session_meta":
            self._meta(payload)
            return
        kind = payload.get("type")
        if row["type"] == "turn_context":
            self.state["cwd"] = name(payload["cwd"])
        elif kind == "item_completed":
            self._item(payload["item"])
        elif kind == "turn_aborted":
            self.emit(EventKind.INTERRUPT, "")
        elif kind == "custom_tool_call_output" and _PATCH_FAILED in (output := text_of(payload["output"]))[:400]:
            self.open_call(payload["call_id"], "edit", "")
            self.fail(payload["call_id"], output)
        elif not self.state.get("items"):
            self._earlier_row(kind, payload)

    def _meta(self, meta: Row) -> None:
        if not self.info.id:
            source = meta.get("source")
            self.info.subagent = meta.get("thread_source") == "subagent" or "subagent" in str(source)
            self.info.may_replay = "exec" in str(meta.get("originator")) or bool(meta.get("forked_from_id"))
            self.state.update(cwd=name(meta.get("cwd")), items=meta.get("history_mode") == "paginated")
        self.describe(meta["id"], meta.get("cwd"), branch=(meta.get("git") or {}).get("branch"))

    def _item(self, item: Row) -> None:
        kind, key = item["type"], item["id"]
        if kind == "UserMessage":
            self.state["items"] = True
            self.prompt(key, text_of(item["content"]))
        elif kind == "AgentMessage":
            self.reply(key, text_of(item["content"]))
        elif kind == "CommandExecution" and item.get("source") != "user_shell":
            self._open_command(key, item["command"], unquote(name(item.get("cwd")).removeprefix("file://")))
            if item.get("status") == "declined":
                self.deny(key)
            else:
                self.exit(key, item["exit_code"], item.get("aggregated_output") or "")
        elif kind == "FileChange":
            self.open_call(key, "edit", "\n".join(item["changes"]))
            for path, change in item["changes"].items():
                whole = change.get("content") if change.get("type") == "add" else ""
                self.will_write(key, path, whole or added_lines(change.get("unified_diff") or ""))
            (self.succeed if item.get("status") == "completed" else self.deny)(key)

    def _open_command(self, key: str, command: str | list[str], cwd: str) -> None:
        if isinstance(command, list):
            is_script = len(command) > 2 and command[-2].lower() in ("-c", "-lc", "-command", "/c")
            command = command[-1] if is_script else shlex.join(command)
        self.open_call(key, "command", command, cwd or self.state.get("cwd"))
        if skill := _SKILL.search(command[:400]):  # Codex uses a skill by reading its file
            self.emit(EventKind.SKILL, f"{key}#skill", skill[1])

    def _earlier_row(self, kind: str, payload: Row) -> None:
        if kind == "user_message":
            self.prompt("", payload["message"])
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
        elif kind == "exec_command_end":
            self.exit(payload["call_id"], payload["exit_code"], payload.get("aggregated_output") or "")
        elif kind in ("function_call_output", "custom_tool_call_output"):
            self._output(payload["call_id"], text_of(payload["output"]))

    def _output(self, key: str, output: str) -> None:
        kind = self.calls[key][0]
        header, _, printed = output.partition("Output:\n")
        if kind == "poll":
            process = self.calls.pop(key)[1]
            key = next((key for key, call in self.calls.items() if call[3:] == [process]), "")
        if "rejected by user" in header[:400].lower():
            self.deny(key)
        elif kind == "edit":
            self.succeed(key)
        elif code := _EXITED.search(header[:1000]):
            self.exit(key, int(code[1]), printed)
        elif running := _RUNNING.search(header[:1000]):
            self.calls[key][3:] = [running[1]]
        elif output.startswith('{"output"'):
            reply = json.loads(output)
            self.exit(key, reply["metadata"]["exit_code"], reply["output"])
