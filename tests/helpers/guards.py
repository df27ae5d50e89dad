"""Guards in a repository, and calls to their registered hook."""

import json

from curator.base.guard import Guard

FILE = ".curator/guards.toml"
PNPM_RULE = "Use `pnpm`, never `npm`."
INSTALLS = [{"say": "Add dayjs."}, {"run": "cd web && npm install dayjs"}]


def toml(*guards):
    tables = ("".join(f"{key} = {json.dumps(value)}\n" for key, value in guard.fields.items()) for guard in guards)
    return "\n".join(f"[[guards]]\n{table}" for table in tables)


def guard_with(lab, *guards):
    lab.write(FILE, toml(*guards))
    lab.run("init", "--host", "claude", "--guards", "--yes")


def refusal(lab, command=None, path=None, session="one", cwd=None):
    """What the agent is told. Empty if the call goes ahead."""
    tool, given = ("Bash", {"command": command}) if command else ("Edit", {"file_path": str(lab.root / path)})
    printed = lab.fire("guard", session, host="claude", cwd=cwd, tool_name=tool, tool_input=given)
    return json.loads(printed)["hookSpecificOutput"]["permissionDecisionReason"] if printed else ""


NO_NPM = Guard(PNPM_RULE, "npm install")
