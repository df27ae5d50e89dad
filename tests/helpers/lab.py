"""A real repository in which `curator` is run as a user would run it."""

import contextlib
import io
import itertools
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from curator.capture import worker
from curator.cli.main import main
from curator.hosts import registration
from curator.hosts.cursor.folders import slug_of
from curator.hosts.registry import HOSTS
from tools import samples

AGENTS = "# Shop\n\n## Commands\n\n- Start the server with `make serve`.\n\n## Conventions\n\n- Keep prices in cents.\n"
CURATOR = str(Path(sys.executable).with_name("curator"))
PNPM = [{"say": "From now on always use pnpm in this repo, never npm."}]
MISSING_SCRIPT = [
    {"say": "Run the tests."},
    {"run": "npm test", "exit": 1, "out": 'npm error Missing script: "test"'},
    {"run": "npm run test:unit"},
]
_numbers = itertools.count(1)


def rule(name):
    return [{"say": f"From now on always run `make {name}` before you commit."}]


@dataclass
class Run:
    code: int
    out: str
    err: str


class Lab:
    def __init__(self, root):
        self.root, self.home = root, Path.home()
        root.mkdir(parents=True)
        self.git("init", "-qb", "main")
        self.write("AGENTS.md", AGENTS)
        self.commit(f"Start {root.name}")

    def git(self, *arguments):
        return subprocess.run(["git", *arguments], cwd=self.root, capture_output=True, text=True, check=True).stdout

    def commit(self, message="Work"):
        self.git("add", "-A")
        self.git("commit", "-qm", message, "--allow-empty")

    def write(self, name, content):
        (path := self.root / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def link(self, name, destination):
        (path := self.root / name).parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.symlink_to(destination)

    def read(self, name="AGENTS.md"):
        return (self.root / name).read_bytes().decode()

    def run(self, *arguments, code=0, cwd=None):
        """In this process, which is many times faster than `spawn`."""
        out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="", write_through=True) for _ in range(2))
        with contextlib.chdir(cwd or self.root), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            try:
                result = main([str(each) for each in arguments])
            except SystemExit as stop:
                result = stop.code
        done = Run(result, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
        assert "unexpected" not in done.err, self.log()
        assert code in (None, result), done
        return done

    def spawn(self, *arguments, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([CURATOR, *map(str, arguments)], cwd=self.root, **pipes, **options)

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).out)

    def texts(self):
        return [proposal["text"] for proposal in self.json("list")]

    def learn(self, text, *flags):
        return self.json("learn", text, *flags)["id"]

    def adopt(self, text, *flags):
        self.run("accept", proposal := self.learn(text, *flags))
        return proposal

    def transcript(self, steps, host="copilot", session=None, ago=60.0, cwd=None, path=None):
        """Written where the host keeps it, unless a path is given."""
        session, cwd = session or f"session-{next(_numbers):06}", cwd or self.root
        place = samples.PLACES[host].format(session=session, folder=cwd.name, slug=slug_of(str(cwd)))
        path = path or Path(os.path.normpath(HOSTS[host].home() / place))
        samples.write(host, path, samples.transcript(host, session, cwd, time.time() - ago, steps))
        if host == "gemini":
            (path.parents[1] / ".project_root").write_text(str(cwd))
        return session, path

    def load(self, *sessions, ago=60.0, **options):
        written = [self.transcript(steps, ago=ago - number, **options) for number, steps in enumerate(sessions)]
        self.run("import", *(path for _, path in written))
        return [session for session, _ in written]

    def fire(self, event, session, host="copilot", cwd=None, env=None, stdin=None, root=None, **fields):
        """Run a registered command as its host would. Returns what it printed."""
        command, cwd = registration.registered(HOSTS[host], root)[event], cwd or self.root
        payload = {**HOSTS[host].sample_payload(session, cwd, ""), "timestamp": None, **fields}
        stdin = json.dumps(payload).encode() if stdin is None else stdin
        done = subprocess.run(
            ["sh", "-c", command], cwd=cwd, input=stdin, capture_output=True, env={**os.environ, **(env or {})}
        )
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout.decode()

    def work(self, event, session, host="copilot", **fields):
        """What a hook's worker does, in this process, so that it has finished on return."""
        payload = {**HOSTS[host].sample_payload(session, self.root, ""), "timestamp": None, **fields}
        with contextlib.chdir(self.root):
            worker.work(host, event, json.dumps(payload).encode())

    def counts(self):
        return [(s["prompts"], s["commands"], s["failed_commands"]) for s in self.json("sessions")]

    def stored(self):
        """Every byte in curator's home."""
        kept = []
        for path in (self.home / ".curator").rglob("*"):
            with contextlib.suppress(OSError):
                kept.append(path.read_bytes())
        return b"".join(kept)

    def log(self):
        path = self.home / ".curator/curator.log"
        return path.read_text() if path.exists() else ""


def eventually(probe, seconds=40):
    deadline = time.monotonic() + seconds
    while not (result := probe()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return result


def running(mark):
    """The processes whose command line or environment holds `mark`."""
    if not Path("/proc/self").exists():
        listed = subprocess.run(["/bin/ps", "axeww"], capture_output=True, text=True).stdout
        return [line for line in listed.splitlines() if str(mark) in line]
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if os.fsencode(mark) in (process / "cmdline").read_bytes() + (process / "environ").read_bytes():
                found.append(process.name)
    return found
