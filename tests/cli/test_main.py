import os
import shutil
import subprocess
import sys

import pytest

from curator.base import clock
from curator.cli import main
from tests.helpers.lab import AGENTS, CURATOR, PNPM, Lab


def test_native_windows_is_told_so(monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        code = main.main(["init"])
    assert code == 1 and "WSL" in capsys.readouterr().err


def test_a_deleted_repository_keeps_its_queue_and_says_why_it_cannot_write(lab, home):
    lab.load(PNPM)
    shutil.rmtree(lab.root)
    (proposal,) = lab.json("list", cwd=home)
    assert "no longer exists" in lab.run("accept", proposal["id"], cwd=home, code=1).err
    assert not lab.root.exists() and lab.run("--record-outcomes", cwd=home).out


def test_everything_works_with_no_git_at_all(lab, monkeypatch):
    shutil.rmtree(lab.root / ".git")
    monkeypatch.setenv("PATH", "/nowhere")
    lab.run("init", "--host", "copilot", "--yes")
    lab.work("stop", lab.transcript(PNPM)[0])
    lab.run("accept", lab.json("list")[0]["id"])
    assert lab.json("rules")[0]["state"] == "uncommitted" and lab.json("audit") == []
    lab.run("undo")
    assert lab.read() == AGENTS


@pytest.mark.parametrize(
    ("command", "code"),
    [("audit --check", 1), ("audit --check --json", 1), ("accept none", 1), ("list", 0), ("--help", 0), ("what", 2)],
)
@pytest.mark.parametrize("redirection", ["", "2>&1", ">&-", "<&- >&- 2>&-"])
def test_an_exit_code_survives_its_reader(lab, command, code, redirection):
    lab.write("AGENTS.md", AGENTS + "- See [this](docs/gone.md).\n")
    lab.learn("Be brief.")
    reading, writing = os.pipe()
    os.close(reading)
    script = ["sh", "-c", f'"$0" {command} {redirection}', CURATOR]
    done = subprocess.run(script, cwd=lab.root, stdin=subprocess.DEVNULL, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode == code and b"Error" not in done.stderr


def test_ctrl_c_while_modules_load_prints_nothing(lab):
    script = (
        "import os, signal, sys; from curator.cli.main import main\n"
        "sys.addaudithook(lambda e, a: e == 'import' and a[0] == 'sqlite3' and os.kill(os.getpid(), signal.SIGINT))\n"
        "sys.exit(main(['list']))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=lab.root, capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.skipif(sys.platform == "darwin", reason="its file system takes only UTF-8 names")
def test_names_that_are_not_utf_8_work(home):
    odd = os.fsdecode(b"caf\xe9")
    lab = Lab(home / "shop")
    lab.root = lab.root.rename(home / odd)
    lab.git("checkout", "-qb", odd)
    lab.write(f"{odd}/AGENTS.md", "- See [this](gone.md).\n")
    lab.run("init", "--host", "copilot", "--yes")
    lab.work("prompt", "s1", prompt=PNPM[0]["say"])
    lab.run("accept", lab.json("list")[0]["id"])
    for command in ("audit", "list", "sessions", "history", "rules", "prime", "eval", "doctor", "draft --print"):
        lab.run(*command.split(), code=None)
    assert "not UTF-8" in lab.run("config", "set", "prime", "false", "--project", code=1).err
    assert "pnpm" in lab.read() and len(lab.json("list")) == 1 and "Traceback" not in lab.log()
    lab.run("undo")
    assert lab.read() == AGENTS


@pytest.mark.parametrize("host", ["copilot", "claude", "codex", "gemini"])
def test_a_session_from_the_future_counts_as_of_now(lab, host):
    lab.load([{"say": "From now on always use npm in this repo, never pnpm."}], ago=-3e8, host=host)
    lab.load(PNPM, ago=-2)
    assert lab.texts() == ["Always use pnpm, never npm."]
    assert all(clock.parse(each["started"]) < clock.now() + 60 for each in lab.json("sessions"))


def test_a_recovery_by_a_missing_step_shows_that_step(lab):
    failure = {"run": "pytest api", "exit": 1, "out": "sqlite3.OperationalError: no such table: coupons"}
    lab.load([{"say": "Run the tests."}, failure, {"run": "make fixtures"}, {"run": "pytest api"}])
    assert "  then: make fixtures\n  worked: pytest api\n" in lab.run("show", lab.json("list")[0]["id"]).out
