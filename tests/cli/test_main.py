import os
import shutil

from curator.cli import main
from tests.helpers.lab import AGENTS, PNPM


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
