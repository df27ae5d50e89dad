"""Gemini CLI's chat files: today's change log, and the single document before it."""

import json
import re

from curator.base.events import EventKind
from curator.hosts.reading import Reader, Row, name, own_words, text_of

_EDITS = ("replace", "write_file")
_EXIT = re.compile(r"^Exit Code: (-?\d{1,10})\s*(?:\n(?:Signal|Background PIDs|Process Group PGID):.*)*\s*\Z", re.M)
_NO_OUTCOME = re.compile(
    r"(?:Output: )?Command (?:was (?:automatically )?cancelled|(?:moved to|is running in) background|terminated by)"
)
_SIGNAL = re.compile(r"^Signal: (?!\(none\)|0$)", re.MULTILINE)
_STOPPED = re.compile(r"Reason: (?:User cancelled tool execution|Operation cancelled)")
_PLAN_FEEDBACK = "Plan rejected. User feedback:"
_FIELDS = {"id", "timestamp", "type", "content", "displayContent", "thoughts", "tokens", "model", "toolCalls"}
_REMEMBERED = 128


class GeminiReader(Reader):
    """A message is written again each time it changes, so what has been reported is remembered for a while."""

    passed_over = ("info", "error", "warning")

    @staticmethod
    def recognises(row: Row) -> bool:
        return "sessionId" in row and "projectHash" in row

    def read(self, row: Row) -> None:
        if "sessionId" in row:
            self.info.started = self.info.started or self.moment(row.get("startTime"))
            self.info.subagent = row.get("kind") == "subagent"
            self.describe(row["sessionId"])
            self._snapshot(row.get("messages") or [])
        elif "$set" in row:
            self._snapshot(row["$set"].get("messages") or [])
        elif "$rewindTo" in row:
            self.rewind(row["$rewindTo"])
        elif "$patch" in row:
            pass  # its `removeIds` is no rewind: resuming and compressing remove messages too
        elif row["type"] == "user":
            self._user(row)
        elif row["type"] == "gemini":
            self._gemini(row)
        elif row.get("content") == "Request cancelled.":
            self.emit(EventKind.INTERRUPT, row.get("id"))
        else:
            self.pass_over(row["type"])

    def _snapshot(self, messages: list[Row]) -> None:
        for message in messages:
            self.feed(message)
            if message.get("type") == "user" and text_of(message.get("content")):
                self.note_place(name(message.get("id")), message.get("id"))

    def _gemini(self, row: Row) -> None:
        if (text := _prose(row.get("content"))) and self._is_new(f"{row.get('id')} {len(text)}"):
            self.reply(row.get("id"), text)
        for call in row.get("toolCalls") or []:
            if call["status"] in ("success", "error", "cancelled") and self._is_new(call["id"]):
                self._call(call["id"], call["name"], call.get("args") or {}, call)
        # Tool calls are optional, so one that moved to another field would otherwise go unnoticed.
        for field in row.keys() - _FIELDS:
            self.pass_over(f"gemini.{field}")

    def _is_new(self, key: str) -> bool:
        seen, key = self.state.setdefault("seen", []), name(key)
        if key in seen:
            return False
        seen[:] = [*seen[-_REMEMBERED:], key]
        return True

    def _user(self, row: Row) -> None:
        sent, shown = text_of(row["content"]), text_of(row.get("displayContent"))
        # A forced continuation shows the previous prompt again, and sends the hook's reason instead.
        is_continuation = shown and not shown.startswith("/") and "@" not in shown and shown.strip() not in sent
        if "@" in shown and shown.partition("@")[0].strip() not in sent:
            is_continuation = True
        if sent and not is_continuation and self._is_new(row["id"]):
            self.prompt(row["id"], shown or sent, sent.startswith(("User steering", "User hints")), place=row["id"])

    def _call(self, key: str, tool: str, given: Row, call: Row) -> None:
        if tool == "run_shell_command":
            self.open_call(key, "command", given["command"], given.get("dir_path") or given.get("directory"))
        elif tool == "activate_skill":
            self.open_call(key, "skill", given["name"])
        elif tool in _EDITS:
            self.open_call(key, "edit", path := given.get("file_path"))
            self.will_write(key, path, given.get("content") or given.get("new_string"), given.get("old_string"))
        elif tool == "save_memory":
            self.open_call(key, tool, "")
            self.will_write(key, "", given.get("fact"))
        else:
            self.open_call(key, name(tool), given.get("file_path"))
        results = call.get("result") or []
        parts = [part["functionResponse"]["response"] for part in results if "functionResponse" in part]
        response = parts[0] if parts else {}
        error, output = str(response.get("error") or ""), str(response.get("output") or "")
        if self.was_guarded(key, error):
            return
        if tool == "run_shell_command" and (_STOPPED.search(error[:200]) or _NO_OUTCOME.match(error)):
            self.exit(key, None, "")
        elif call["status"] == "cancelled" or "denied" in error[:80]:
            self.deny(key)
        elif call["status"] == "error":
            self.fail(key, error)
        elif tool == "run_shell_command":
            self._exit(key, output)
        elif tool == "exit_plan_mode" and output.startswith(_PLAN_FEEDBACK):
            self.deny(key, output.removeprefix(_PLAN_FEEDBACK).partition("\n\nThe plan is stored at")[0])
        else:
            self.succeed(key)
            if tool == "ask_user" and output.startswith("{"):
                answers = json.loads(output)["answers"].values()
                self.answer(key, [own_words(answer, given.get("questions")) for answer in answers])

    def _exit(self, key: str, output: str) -> None:
        """Gemini gives the exit code only when it is not 0."""
        output = output.strip().removeprefix("<untrusted_context>").removesuffix("</untrusted_context>").strip()
        code = _EXIT.search(output[-400:])
        if not output or _NO_OUTCOME.match(output) or _SIGNAL.search(output[-120:]):
            self.exit(key, None, "")
        elif code:
            self.exit(key, int(code[1]), output[: -len(code[0])].partition("Output: ")[2].removeprefix("(empty)"))
        else:
            self.exit(key, 0, "")


def _prose(content: str | list[Row | str] | None) -> str:
    if isinstance(content, list):
        content = [part for part in content if isinstance(part, str) or not part.get("thought")]
    return text_of(content)
