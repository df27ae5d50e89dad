"""Drives a real agent CLI against a scripted model, in a throw-away HOME and a loopback-only network namespace.

    @pytest.mark.live
    @pytest.mark.parametrize("host", HOSTS)
    def test_a_turn(host, tmp_path):
        with Rig(host, tmp_path) as rig:                  # rig.project is a git repository with one commit
            rig.curator("init", "--host", host, "--yes")  # any other program: rig.run(argv)
            rig.approve()                                 # what a user answers in the CLI's trust dialogs
            turn = rig.turn("Run the tests.", "sh test.sh --fast", rig.create("notes.md", "Notes"))
            assert "Run the tests." in turn.sent          # everything that the model was sent
            assert turn.extra_turns == 0                  # turns that a stop hook asked for

A step is a shell command or a dict as in `model.py`. The CLIs are looked for in $AGENT_CLIS/node_modules/.bin. Without
them a test skips, and with CI=true it fails. The model lives as long as the rig, so background workers reach it too.
"""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

from tests.helpers.rig.clis import CLIS, PORT

HOSTS = tuple(CLIS)
SPARE_REPLIES = 3
_CODEX_HOOKS = """
import json, subprocess, sys
calls = [{"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "rig", "version": "0"}}},
         {"method": "initialized"}, {"id": 2, "method": "hooks/list", "params": {"cwds": sys.argv[1:]}}]
with subprocess.Popen(["codex", "app-server"], text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as codex:
    print(*map(json.dumps, calls), sep="\\n", file=codex.stdin, flush=True)
    print(json.dumps(next(m for m in map(json.loads, codex.stdout) if m.get("id") == 2)["result"]["data"][0]["hooks"]))
    codex.communicate()
"""


@dataclass
class Result:
    returncode: int
    stdout: str
    stderr: str
    # The bodies of the model's requests since it was last given steps.
    requests: list[dict]
    steps_left: int

    @property
    def sent(self):
        return json.dumps(self.requests, ensure_ascii=False)

    @property
    def extra_turns(self):
        return SPARE_REPLIES - self.steps_left


class Rig:
    def __init__(self, host, folder):
        self.host, self.cli, self.folder = host, CLIS[host], Path(folder).resolve()
        self.home, self.project = self.folder / "home", self.folder / "project"
        program, unshare = _program(host), _unshare()
        for name in ("home", "project", "tmp", "bin"):
            (self.folder / name).mkdir(parents=True)
        for tool in (program, Path(shutil.which("node"))):
            (self.folder / "bin" / tool.name).symlink_to(tool)
        self.env = {
            "HOME": str(self.home),
            "TMPDIR": str(self.folder / "tmp"),
            "PATH": f"{self.folder / 'bin'}:{Path(sys.executable).parent}:/usr/bin:/bin",
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            **self.cli.env,
        }
        keeper = [*unshare, sys.executable, "-B", str(Path(__file__).with_name("keeper.py")), str(PORT)]
        self._keeper = subprocess.Popen(keeper, env=self.env, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        for name, content in self.cli.home_files.items():
            self.write(self.home / name, content)
        self.write("app.py", "print('hello')\n")
        for command in ("init -qb main", "add .", "-c user.name=dev -c user.email=dev@example.com commit -qm Start"):
            self.run(["git", *command.split()])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._keeper.communicate()

    def write(self, path, content):
        """Write text or JSON to a path, which is relative to the project unless it is absolute."""
        path = self.project / path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))
        return path

    def run(self, argv, *, stdin="", steps=None, cwd=".", env=None, code=0, timeout=120):
        """Run a program inside the namespace. `steps` replaces the model's script; `code=None` accepts any exit."""
        order = {"argv": list(map(str, argv)), "stdin": stdin, "steps": steps, "timeout": timeout}
        order |= {"cwd": str(self.project / cwd), "env": {**self.env, **(env or {})}}
        print(json.dumps(order), file=self._keeper.stdin, flush=True)
        result = Result(**json.loads(self._keeper.stdout.readline()))
        assert code in (None, result.returncode), f"{argv} exited {result.returncode}:\n{result.stdout}{result.stderr}"
        return result

    def curator(self, *arguments, **options):
        return self.run(["curator", *arguments], **options)

    def python(self, source, *arguments, **options):
        return self.run([sys.executable, "-c", source, *arguments], **options)

    def turn(self, prompt, *steps, reply="Finished.", resume=None, arguments=(), **options):
        """One run of the CLI, in which the model takes `steps` and then gives `reply`."""
        script = [self.cli.shell(step) if isinstance(step, str) else step for step in steps]
        script += [{"text": reply}, *({"text": f"Extra turn {n}."} for n in range(SPARE_REPLIES))]
        argv = [self.host, *self.cli.arguments, *arguments, *(self.cli.resume(resume) if resume else ())]
        return self.run(argv, stdin=prompt, steps=script, **options)

    def create(self, name, line):
        """The step in which the agent creates a file with its own edit tool."""
        return self.cli.create(str(self.project / name), line)

    def approve(self):
        """Trust the project and, in Codex, each hook that is registered now."""
        project = str(self.project)
        if self.host == "copilot":
            self.write(self.home / ".copilot/config.json", {"trustedFolders": [project]})
        elif self.host == "claude":
            self.write(self.home / ".claude.json", {"projects": {project: {"hasTrustDialogAccepted": True}}})
        elif self.host == "gemini":
            self.write(self.home / ".gemini/trustedFolders.json", {project: "TRUST_FOLDER"})
        elif self.host == "codex":
            config = self.home / ".codex/config.toml"
            trust = config.read_text().split("[projects.")[0] + f'[projects."{project}"]\ntrust_level = "trusted"\n'
            config.write_text(trust)
            hooks = self.codex_hooks()
            approvals = (f'[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"\n' for hook in hooks)
            config.write_text(trust + "".join(approvals))

    def codex_hooks(self):
        """What Codex itself reports for each hook: `key`, `currentHash`, `trustStatus` and more."""
        return json.loads(self.python(_CODEX_HOOKS, self.project).stdout)


def _unavailable(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def _program(host):
    program = Path(os.environ.get("AGENT_CLIS", ""), "node_modules/.bin", host).absolute()
    if not os.environ.get("AGENT_CLIS") or not program.exists() or not shutil.which("node"):
        _unavailable(f"needs Node and the {host} CLI: set AGENT_CLIS to the folder that `npm install --prefix` filled")
    return program


@cache
def _unshare():
    for flags in ("-n", "-rn") if shutil.which("unshare") else ():
        if subprocess.run(["unshare", flags, "true"], capture_output=True).returncode == 0:
            return [shutil.which("unshare"), flags]
    return _unavailable("needs Linux and the right to create a network namespace with `unshare`")
