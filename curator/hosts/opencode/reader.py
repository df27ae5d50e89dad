"""OpenCode's sessions, as its store and `opencode export` hold them."""

import re

from curator.base import clock
from curator.base.events import EventKind
from curator.hosts.opencode.settings import typed_in
from curator.hosts.reading import Reader, Row, name, own_words

_EDITS = ("edit", "write", "multiedit")
_DENIED = "The user rejected permission"
_FEEDBACK = "with the following feedback: "
_ABORTED = "Tool execution aborted"
# `opencode run` has nobody to ask, and so denies its agent that tool.
_ASKS_NOTHING = re.compile(r"""permission["']: ?["']question["'][^{}]*deny""")


class OpenCodeReader(Reader):
    passed_over = (
        *("text", "step-", "reasoning", "patch", "snapshot", "file"),
        *("agent", "subtask", "compaction", "retry"),
    )

    @staticmethod
    def recognises(row: Row) -> bool:
        return isinstance(row.get("info"), dict) and "projectID" in row["info"] and "messages" in row

    def read(self, row: Row) -> None:
        info = row["info"]
        self.row = {"timestamp": clock.iso(info["time"]["created"] / 1000)}
        if "messages" in row:
            self._session(info, row)
        elif info["role"] == "user":
            self._user(info["id"], row["parts"])
        elif info["role"] == "assistant":
            self._assistant(info, row["parts"])
        else:
            self.pass_over(info["role"])

    def _session(self, info: Row, row: Row) -> None:
        self.describe(info["id"], info.get("directory"))
        self.describe_repository("", info.get("projectID"))
        self.info.subagent = bool(info.get("parentID"))
        self.info.is_headless = bool(_ASKS_NOTHING.search(str(info.get("permission"))))
        self.info.may_replay = self.info.is_headless or "(fork #" in name(info.get("title"))
        if "standing" in row:
            self._withdraw_all_but(row["standing"])
        for message in row["messages"]:
            if message["info"].get("id") == (info.get("revert") or {}).get("messageID"):
                break
            self.feed(message)

    def _withdraw_all_but(self, standing: list[str]) -> None:
        """An answer has no place of its own, and goes with the prompt before it."""
        stands = True
        for key, place in list(self.prompts):
            if not (stands := place in standing if place else stands):
                self.prompts.remove([key, place])
                self.emit(EventKind.REWIND, key)

    def _user(self, key: str, parts: list[Row]) -> None:
        texts = [part["text"] for part in parts if _is_said(part)]
        self.prompt(key, typed_in("\n".join(texts), self.info.cwd), place=key)
        for part in parts:
            self.pass_over(part["type"])

    def _assistant(self, info: Row, parts: list[Row]) -> None:
        for part in parts:
            if part["type"] == "tool":
                self._tool(part.get("id") or part["callID"], part["tool"], part["state"])
            elif _is_said(part) and not info.get("summary"):
                self.reply(part.get("id"), part["text"])
            else:
                self.pass_over(part["type"])
        if (info.get("error") or {}).get("name") == "MessageAbortedError":
            self.emit(EventKind.INTERRUPT, info["id"])

    def _tool(self, key: str, tool: str, state: Row) -> None:
        given, details, error = state.get("input") or {}, state.get("metadata") or {}, state.get("error") or ""
        if not given and state["status"] != "completed":  # it was stopped before its arguments arrived
            return
        self._open(key, tool, given)
        if self.was_guarded(key, error):
            return
        if error.startswith(_DENIED):
            self.deny(key, error.partition(_FEEDBACK)[2])
        elif tool == "bash" and (not error or error.startswith(_ABORTED)):
            self.exit(key, details.get("exit"), state.get("output") or "")
        elif state["status"] != "completed":
            self.fail(key, error)
        else:
            self.succeed(key)
            if tool == "question":
                self.answer(key, [own_words(answer, given["questions"]) for answer in details["answers"]])

    def _open(self, key: str, tool: str, given: Row) -> None:
        if tool == "bash":
            self.open_call(key, "command", given["command"], given.get("workdir"))
        elif tool in ("apply_patch", "patch"):
            self.open_patch(key, given["patchText"])
        elif tool in _EDITS:
            self.open_call(key, "edit", path := given["filePath"])
            self.will_write(key, path, given.get("content") or given.get("newString"), given.get("oldString"))
        elif tool == "skill":
            self.open_call(key, "skill", given.get("name"))
        else:
            self.open_call(key, name(tool), given.get("filePath"))


def _is_said(part: Row) -> bool:
    return part["type"] == "text" and not part.get("synthetic") and not part.get("ignored")
