"""What a host tells its hook before a shell command or an edit. It runs for each, so this imports little."""

import os
from _json import make_scanner

from curator.hosts.payloads import is_vs_codes

# What the agent is told begins so, and by this a reader knows a guard's refusal from anything else.
GUARD_OPENING = "curator guard:"
_PATCH_LINES = ("*** Update File: ", "*** Add File: ", "*** Delete File: ", "*** Move to: ")
_SHELLS = ("Bash", "bash", "PowerShell", "powershell", "Monitor", "run_shell_command")
_EDITS = ("Edit", "Write", "MultiEdit", "NotebookEdit", "edit", "multiedit", "create", "write", "replace", "write_file")
_PATH_KEYS = ("file_path", "notebook_path", "path", "filePath")


class _Json:
    """What json's C scanner asks of a decoder. Importing json itself would double the hook's cost."""

    strict, object_hook, object_pairs_hook = False, None, None
    parse_float, parse_int, parse_constant = str, str, str


class ToolCall:
    """A command, or edits. Any other tool has neither."""

    def __init__(self, payload: bytes) -> None:
        fields = _parsed(payload.decode(errors="replace"))
        # Editors fire other hosts' hooks, and nobody has seen what they make of a refusal.
        is_an_editors = "cursor_version" in fields or is_vs_codes(str(fields.get("transcript_path")))
        tool = "" if is_an_editors else fields.get("tool_name") or fields.get("toolName")
        given = fields.get("tool_input") or fields.get("toolArgs")
        if isinstance(given, str):
            given = _parsed(given) if given.startswith("{") else {"patch": given}
        texts = (
            {key: value for key, value in given.items() if isinstance(value, str)} if isinstance(given, dict) else {}
        )
        self.session = str(fields.get("session_id") or fields.get("sessionId") or "")
        self.folder = os.path.join(str(fields["cwd"]), texts.get("dir_path") or texts.get("workdir") or "")
        self.command = texts.get("command", "") if tool in _SHELLS else ""
        paths = [texts[key] for key in _PATH_KEYS if key in texts] if tool in _EDITS else []
        if tool in ("apply_patch", "patch"):
            lines = "\n".join(texts.values()).splitlines()
            paths = [line.partition(": ")[2].strip() for line in lines if line.startswith(_PATCH_LINES)]
        self.paths = [os.path.normpath(os.path.join(self.folder, os.path.expanduser(path))) for path in paths]


def _parsed(text: str) -> dict[str, object]:
    return dict(make_scanner(_Json)(text.lstrip("\ufeff \t\r\n"), 0)[0])  # type: ignore[arg-type]
