"""Runs the commands in the guides, and writes their output under them: `python -m tools.guides`.

Each page starts in a throw-away home, in the demo's repository, with the demo's sessions as Claude Code's history.
A line `$ COMMAND` in a `console` block is run and shown. A comment `<!-- unshown: COMMAND -->` is only run; there,
`$REPLY_FILE` names the demo's recorded reply.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

from curator.base.clock import DAY
from curator.setup.demo import project
from tools import samples

ROOT = Path(__file__).resolve().parents[1]
_SAMPLES = Path(project.__file__).parent
_RUNNABLE = re.compile(r"(?ms)^<!-- unshown: (?P<unshown>[^\n]*) -->$|^```console\n(?P<block>.*?)^```$")
_SETTINGS = "[user]\nname = Your name\nemail = you@example.com\n[init]\ndefaultBranch = main\n"
# Times, ages, and what git or chance names.
_VARYING = re.compile(r"\b[0-9a-f]{6,7}\b|\d+")


def pages() -> list[Path]:
    return [
        page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))) if "```console\n" in page.read_text()
    ]


def as_it_runs(text: str) -> str:
    """A page, with the output of today. A block that differs only in what varies is left as it is."""
    with tempfile.TemporaryDirectory(prefix="curator-guide-") as folder:
        shop = _Shop(Path(folder).resolve())

        def run(found: re.Match[str]) -> str:
            if found["unshown"]:
                shop.run(found["unshown"])
                return found[0]
            commands = re.findall(r"(?m)^\$ (.*)", found["block"])
            block = "".join(f"$ {command}\n{shop.run(command)}" for command in commands)
            is_the_same = _VARYING.sub("", block) == _VARYING.sub("", found["block"])
            return found[0] if is_the_same else f"```console\n{block}```"

        return _RUNNABLE.sub(run, text)


class _Shop:
    def __init__(self, home: Path) -> None:
        self._home, self._root = home, home / "shop"
        project.write_files(self._root)
        # It only has to be found. The recorded reply stands in for its answer.
        (home / "bin").mkdir()
        (home / "bin/claude").touch(0o755)
        (home / ".gitconfig").write_text(_SETTINGS)
        date = f"'{time.time() - 30 * DAY:.0f} +0000'"  # a rule that is newer than a lesson would supersede it
        self.run(f"git init -q && git add -A && GIT_COMMITTER_DATE={date} git commit -qm Start --date={date}")
        for each in tomllib.loads((_SAMPLES / "sessions.toml").read_text())["sessions"]:
            start = time.time() - each["hours_ago"] * 3600
            rows = samples.transcript("claude", each["id"], self._root, start, each["steps"])
            samples.write("claude", home / ".claude/projects/shop" / f"{each['id']}.jsonl", rows)

    def run(self, command: str) -> str:
        path = os.pathsep.join([str(Path(sys.executable).parent), str(self._home / "bin"), os.defpath])
        env = {"HOME": str(self._home), "PATH": path, "LANG": "C.UTF-8", "REPLY_FILE": str(_SAMPLES / "reply.json")}
        env["TZ"] = f"NOON{time.gmtime().tm_hour - 12:+}"  # so that the sessions fall on the same days at any hour
        script = f"exec 2>&1 </dev/null; {command}"
        done = subprocess.run(["sh", "-c", script], cwd=self._root, env=env, capture_output=True, text=True)
        output = re.sub(r"(?m)[ ]+$", "", done.stdout.replace(str(self._home), "~"))
        if done.returncode and not command.endswith(f"# exits with {done.returncode}"):
            raise SystemExit(f"`{command}` exited with {done.returncode}:\n{output}")
        return output


if __name__ == "__main__":
    for page in pages():
        page.write_text(as_it_runs(page.read_text()), encoding="utf-8")
