"""Gemini CLI's chat files: today's change log, and the single document before it."""

import re

from curator.base.events import EventKind
from curator.hosts.reading import Reader, Row, name, text_of

_EDITS = ("replace", "write_file")
_EXIT = re.compile(r"^Exit Code: (-?\d{1,10})\s*(?:\n(?:Signal|Background PIDs|Process Group PGID):.*)*\s*\Z", re.M)
_REMEMBERED = 128


class GeminiReader(Reader):
    """A message is written again each time it changes, so what has been reported is remembered for a while."""

    @staticmethod
    def recognises(row: Row) -> bool:
        return "sessionId" in row and "projectHash" in row

    def read(self, row: Row) -> None:
        if "sessionId" in row:
            self.info.started = self.info.started or self.moment(row.get("startTime"))
            self.info.subagent = row.get("kind") == "subagent"
            self.describe(row["sessionId"])
            for message in row.get("messages") or []:
                self.feed(message)
        elif row.get("type") == "user":
            self._user(row)
        elif row.get("type") == "gemini":
            self.reply(row.get("id"), _prose(row.get("content")))
            for call in row.get("toolCalls") or []:
                if call["status"] in ("success", "error", "cancelled") and self._is_new(call["id"]):
                    self._call(call["id"], call["name"], call.get("args") or {}, call)
        elif row.get("content") == "Request cancelled.":
            self.emit(EventKind.INTERRUPT, row.get("id"))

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
            self.prompt(row["id"], shown or sent)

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
        error = str(response.get("error") or "")
        if call["status"] == "cancelled" or "denied" in error[:80]:
            self.deny(key)
        elif call["status"] == "error":
            self.fail(key, error)
        elif tool == "run_shell_command":
            self._exit(key, response.get("output") or "")
        else:
            self.succeed(key)

    def _exit(self, key: str, output: str) -> None:
        output = output.strip().removeprefix("<untrusted_context>").removesuffix("</untrusted_context>").strip()
        code = _EXIT.search(output[-400:])
        printed = output[: -len(code[0])].partition("Output: ")[2] if code else ""
        self.exit(key, int(code[1]) if code else 0, printed.removeprefix("(empty)"))


def _prose(content: str | list[Row | str] | None) -> str:
    if isinstance(content, list):
        content = [part for part in content if isinstance(part, str) or not part.get("thought")]
    return text_of(content)
