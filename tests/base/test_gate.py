import os
import subprocess
import sys

import pytest

from tests.helpers.lab import AGENTS, PNPM

RULE = "Keep zebras out of the cart."
INIT = ("init", "--host", "claude", "--host", "gemini", "--host", "copilot", "--host", "codex", "--shared", "--yes")
PROJECT_FILES = {
    "CLAUDE.md": "# Shop\n\n@docs/more.md\n",
    "GEMINI.md": "# Shop\n",
    "docs/more.md": "# More\n\n- Run `npm run gone` and `make gone`.\n",
    ".claude/rules/style.md": "- Use tabs.\n",
    ".curator.toml": "prime = true\n",
    "package.json": '{"scripts": {}}',
    "Makefile": "serve:\n",
    ".claude/settings.json": "{}",
    ".claude/settings.local.json": "{}",
    ".gemini/settings.json": "{}",
    ".codex/hooks.json": "{}",
    ".github/copilot/settings.json": "{}",
    ".github/hooks/curator.json": "{}",
    ".github/hooks/.runtime/records/1.json": "{}",
    ".copilot-memory/conventions.md": "- Be brief.\n",
    ".copilot-memory/learnings.db": "",
}

# Runs each command, and prints every file under the watched folder that was touched from outside the gate.
WATCHER = """
import os, shlex, sys
from curator.cli.main import main
watched, events = sys.argv[1], ("open", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "sqlite3.connect")
def watch(event, arguments):
    if (event in events or event.startswith("shutil.")) and isinstance(arguments[0], str | bytes | os.PathLike):
        path, frame = os.path.realpath(os.fsdecode(arguments[0])), sys._getframe()
        if path.startswith(watched + "/") and "/.git/" not in path and not kwargs_relative(event, arguments):
            while frame and not frame.f_code.co_filename.endswith("base/gate.py"):
                frame = frame.f_back
            print("THROUGH" if frame else "ROUND", path)
def kwargs_relative(event, arguments):
    return not os.path.isabs(arguments[0]) and not os.path.lexists(arguments[0])
sys.addaudithook(watch)
for line in sys.argv[2:]:
    main(shlex.split(line))
""".replace("kwargs_relative", "is_in_another_folder")


def watched(lab, folder):
    proposal = lab.json("learn", RULE, "--target", "docs/new/page.md", code=None)["id"]
    commands = [" ".join(INIT), "import", "doctor", "list", f"accept {proposal}", "rules", "audit", "prime", "eval"]
    commands += ["draft --print", "share --yes", "summary", "audit --write-baseline", "audit --semantic --print"]
    commands += ["undo", "config set prime false --repository", "uninstall --shared", "disable"]
    done = subprocess.run(
        [sys.executable, "-c", WATCHER, folder, *commands], cwd=lab.root, capture_output=True, text=True
    )
    assert done.returncode == 0 and "unexpected" not in done.stderr, done.stderr
    return {tuple(line.split(" ", 1)) for line in done.stdout.splitlines() if line.startswith(("THROUGH ", "ROUND "))}


def test_nothing_goes_round_the_gate(lab):
    lab.transcript(PNPM)
    paths = {str(lab.write(name, text)) for name, text in PROJECT_FILES.items()}
    touched = watched(lab, lab.root)
    assert {path for way, path in touched if way == "ROUND"} == set()
    assert paths <= {path for _, path in touched}


def test_no_file_is_followed_out_of_the_project(lab, home):
    lab.transcript(PNPM)
    for name in PROJECT_FILES.keys() - {".curator.toml"}:
        lab.link(name, lab.write(f"../outside/{name}", PROJECT_FILES[name]))
    assert watched(lab, home / "outside") == set()


@pytest.mark.parametrize("name", ["CLAUDE.md", "GEMINI.md", "AGENTS.md", ".curator.toml", ".claude/settings.json"])
@pytest.mark.parametrize(
    ("destination", "cause"),
    [(".git/hooks/pre-commit", ".git"), (".git/notes.md", ".git"), ("run.sh", "run.sh"), ("../other.md", "outside")],
)
def test_a_link_to_the_wrong_place_is_named_and_not_written(lab, name, destination, cause):
    victim = lab.write(destination, "{}\n")
    lab.link(name, victim)
    said = lab.run(*INIT, code=None).err + lab.run("config", "set", "prime", "false", "--repository", code=None).err
    assert victim.read_text() == "{}\n" and name in said and cause in said


def test_a_repositorys_odd_guidance_does_not_keep_the_hooks_out(lab, home):
    os.mkfifo(lab.root / "CLAUDE.md")
    assert "CLAUDE.md is not a file" in lab.run("init", "--host", "claude", "--yes").err
    assert "curator-hook" in (home / ".claude/settings.json").read_text()


def test_accept_refuses_a_link_to_a_script_and_follows_one_to_other_guidance(lab):
    proposal, script = lab.learn(RULE), lab.write("dev.sh", "echo hi\n")
    lab.link("AGENTS.md", "dev.sh")
    assert "dev.sh" in lab.run("accept", proposal, code=1).err and script.read_text() == "echo hi\n"
    lab.write(".cursorrules", AGENTS)
    lab.link("AGENTS.md", ".cursorrules")
    lab.run("accept", proposal)
    assert RULE in lab.read(".cursorrules")


def test_undo_judges_the_path_as_it_is_now(lab, home):
    lab.adopt(RULE)
    lab.link("AGENTS.md", (lab.root / "AGENTS.md").rename(home / "outside.md"))
    assert "outside" in lab.run("undo", code=1).err and RULE in (home / "outside.md").read_text()


def test_uninstall_takes_the_users_hooks_though_the_projects_folder_leads_elsewhere(lab, home):
    lab.run("init", "--host", "claude", "--yes")
    other = lab.write("../other/settings.json", (home / ".claude/settings.json").read_bytes())
    lab.link(".claude", "../other")
    lab.run("uninstall", "--shared", code=1)
    assert other.exists() and not (home / ".claude/settings.json").exists()


@pytest.mark.parametrize("private", [".env", "notes.md"])
def test_prime_holds_no_ignored_file(hooked, private):
    hooked.write(".gitignore", private)
    hooked.link(".copilot-memory/conventions.md", hooked.write(private, "Walrus Bank\n"))
    hooked.load(PNPM)
    assert "Walrus" not in hooked.run("prime").out and b"Walrus" not in hooked.stored()


@pytest.mark.parametrize("value", [".envrc", "x\nLINE\n#.md", "../a.md", ".GIT/a.md", "/a.md", "a @.env b.md", ""])
def test_the_main_file_is_a_plain_markdown_path(lab, value):
    assert "targets.root" in lab.run("config", "set", "targets.root", value, code=1).err


@pytest.mark.parametrize(("link", "destination"), [("CLAUDE.md", "AGENTS.md"), ("AGENTS.md", "CLAUDE.md")])
def test_a_link_checked_out_as_text_stays_a_link(lab, link, destination):
    lab.write(destination, AGENTS)
    lab.link(link, destination)
    lab.commit()
    lab.git("config", "core.symlinks", "false")
    (lab.root / link).unlink()
    lab.git("checkout", link)
    said = lab.run("init", "--host", "claude", "--yes").err
    lab.adopt(RULE)
    assert lab.read(link) == destination and RULE in lab.read(destination) and "@" not in lab.read(destination)
    assert link == "AGENTS.md" or "core.symlinks" in said


def test_a_hard_link_is_not_split(lab):
    os.link(lab.root / "AGENTS.md", lab.root / "CLAUDE.md")
    assert "hard link" in lab.run("accept", lab.learn(RULE), code=1).err and lab.read() == AGENTS


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_file_keeps_its_owner_or_is_refused(lab, monkeypatch):
    os.chown(path := lab.root / "AGENTS.md", 4321, 4321)
    lab.adopt(RULE)
    assert (path.stat().st_uid, path.stat().st_gid) == (4321, 4321)
    monkeypatch.setattr(os, "geteuid", lambda: 1234)
    assert "another user" in lab.run("undo", code=1).err and RULE in lab.read()


def test_a_folder_that_leads_outside_is_not_listed(lab, home):
    lab.write("../outside/a/private-name.md", "")
    lab.link(".claude/rules", home / "outside")
    assert "private-name" not in lab.run("audit").out
