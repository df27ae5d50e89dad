"""A small repository with a real history, to audit."""

import json
import subprocess
import sys

from curator.audit.run import find, with_fixes
from curator.guidance.index import Guidance
from curator.guidance.planning import plan

SCRIPTS = {"test": "vitest", "lint": "eslint .", "type-check": "tsc", "e2e:ui": "playwright test --ui"}
MAKEFILE = ".PHONY: lint\nlint:\n\truff check\n\nformat:\n\truff format\n"


class Repo:
    def __init__(self, root):
        self.root = root

    def git(self, *arguments):
        subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True)

    def commit(self, files=None):
        for name, text in (files or {}).items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(text.encode())
        self.git("add", "-A")
        self.git("commit", "-qm", "Change", "--allow-empty")

    def guide(self, *lines, name="AGENTS.md"):
        self.commit({name: "# Shop\n\n## Conventions\n\n" + "".join(f"{line}\n" for line in lines)})

    def move(self, old, new):
        (self.root / new).parent.mkdir(parents=True, exist_ok=True)
        self.git("mv", old, new)
        self.commit()

    def delete(self, *names):
        self.git("rm", "-rq", *names)
        self.commit()

    def findings(self):
        return with_fixes(Guidance(self.root), find(Guidance(self.root)))

    def only(self, kind):
        """What the one finding's fix makes of its lines: None with no fix, else the lines that it adds."""
        (finding,) = self.findings()
        assert finding.kind == kind
        if finding.fix is None:
            return None
        lines = plan(Guidance(self.root), finding.fix).diff.splitlines()[2:]
        assert sum(line.startswith("-") and not line.startswith("--- ") for line in lines) == 1
        return "\n".join(line[1:] for line in lines if line.startswith("+") and not line.startswith("+++ "))

    def curator(self, *arguments, code=0):
        done = subprocess.run([sys.executable, "-m", "curator", *arguments], cwd=self.root, capture_output=True)
        assert done.returncode == code, done.stderr
        return json.loads(done.stdout) if "--json" in arguments else done.stdout.decode()

    def contents(self):
        return {path: path.read_bytes() for path in self.root.rglob("*.md")}


def shop(tmp_path):
    made = Repo(tmp_path.resolve())
    made.git("init", "-q", "-b", "main")
    sources = ("src/app.py", "src/billing/tax.py", "src/billing/rates.py", "scripts/seed.sh", "tools/old/x1.py")
    made.commit(
        {name: f"# {name}\n" * 5 for name in (*sources, "src/sample_data.py", "justfile.toml")}
        | {"docs/testing.md": "# Testing\n\n## Running the tests\n\nSlowly.\n", "docs/design.md": "# Design\n"}
        | {"package.json": json.dumps({"scripts": SCRIPTS}, indent=2), "Makefile": MAKEFILE, ".gitignore": "cache/\n"}
    )
    return made
