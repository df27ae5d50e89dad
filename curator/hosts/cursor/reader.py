"""Cursor's transcripts. A row has no id, no time and no folder, and a tool has no result."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from curator.base.events import EventKind
from curator.base.state_files import digest
from curator.hosts.machine_text import without_blocks
from curator.hosts.reading import Reader, Row, name, tagged, text_of

_EDITS = ("Write", "StrReplace", "Edit", "MultiEdit", "Delete", "EditNotebook")
_STAMP = re.compile(r"\w+, (\w{3})\w* (\d+, \d{4}), (\d+):(\d\d)\s([AP])M \(UTC(?:([+-]\d+)(?::(\d\d))?)?\)")
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
# What Cursor writes in the place of the model's thinking, and of a picture.
_PLACEHOLDERS = re.compile(r"^\[(?:REDACTED|Image)\]$", re.MULTILINE)
_TICK = 0.001


class CursorReader(Reader):
    passed_over = ("metadata", "error")

    @staticmethod
    def recognises(row: Row) -> bool:
        return "type" not in row and row.get("role") in ("user", "assistant") and isinstance(row.get("message"), dict)

    @property
    def time(self) -> float:
        """Only some prompts say when they were typed, to the minute. What follows them keeps its order."""
        self.state["time"] = self.state.get("time", self.written) + _TICK
        return float(self.state["time"])

    def read(self, row: Row) -> None:
        if row.get("role") == "user":
            self._user(text_of(row["message"]["content"]))
        elif row.get("role") == "assistant":
            self._assistant(row["message"]["content"])
        elif row["type"] != "turn_ended":
            self.pass_over(row["type"])
        elif "aborted" in f"{row.get('status')} {row.get('error')}":
            self.emit(EventKind.INTERRUPT, self._key("aborted"))

    def _user(self, text: str) -> None:
        context, tag, query = text.partition("<user_query>")
        if not without_blocks(context + tag).endswith(tag):  # that tag stands in an attached file
            context, tag, query = without_blocks(text).partition(tag)
        typed_at = min(_moment(tagged("timestamp", context)) or self.written, self.written)
        self.state["time"] = max(typed_at, self.state.get("time", 0))
        self.describe()
        typed = query.rpartition("</user_query>")[0] or query if tag else text
        typed = _PLACEHOLDERS.sub("", re.sub("<timestamp>[^<]{0,80}</timestamp>", "", typed, count=1))
        self.state |= {"turn": digest(str(self.state.get("turn")), typed), "step": 0}
        self.prompt(self._key(typed), typed.strip())

    def _assistant(self, content: str | list[Row]) -> None:
        self.describe()
        self.reply(self._key("reply"), _PLACEHOLDERS.sub("", text_of(content)).strip())
        for block in content if isinstance(content, list) else ():
            if block["type"] == "tool_use":
                self._tool(block["name"], block.get("input") or {})
            elif block["type"] != "text":
                self.pass_over(block["type"])

    def _tool(self, tool: str, given: Row | str) -> None:
        key = self._key(tool)
        if isinstance(given, str):
            self.open_patch(key, given)
        elif tool == "Shell":
            self.open_call(key, "command", given["command"], given.get("working_directory"))
            self.ran(key)
            return
        elif tool in _EDITS:
            self.open_call(key, "edit", path := given.get("path") or given.get("file_path"))
            self.will_write(key, path, given.get("contents") or given.get("new_string"), given.get("old_string"))
        else:
            self.open_call(key, name(tool), "")
        self.succeed(key)

    def _key(self, text: str) -> str:
        """The same each time that the file is read, since Cursor writes it afresh."""
        self.state["step"] = self.state.get("step", 0) + 1
        return digest(self.info.id, str(self.state.get("turn")), str(self.state["step"]), text)


def _moment(stamp: str) -> float:
    """From "Monday, Aug 24, 2026, 3:01 PM (UTC-5)", which is English in any locale. 0 for anything else."""
    if found := _STAMP.fullmatch(stamp):
        month, date, hour, minute, half, hours, minutes = found.groups("0")
        day, year = map(int, date.split(", "))
        ahead = timedelta(hours=abs(int(hours)), minutes=int(minutes)) * (-1 if hours[0] == "-" else 1)
        with suppress(ValueError, OverflowError):
            on_the_clock = (int(hour) % 12 + 12 * (half == "P"), int(minute))
            return (datetime(year, _MONTHS.index(month) + 1, day, *on_the_clock, tzinfo=UTC) - ahead).timestamp()
    return 0.0
