import json
import subprocess

import pytest

from curator.hosts.registry import HOSTS
from tests.helpers.lab import PNPM, eventually, rule
from tests.helpers.rows import codex, written


def git(folder, *arguments):
    subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True)


@pytest.mark.parametrize("layout", ["bare", "separate"])
@pytest.mark.parametrize("first", ["top", "tree"])
def test_a_git_folder_that_lies_elsewhere_makes_no_second_project(lab, home, layout, first):
    folders = {"top": home / "top", "tree": home / "tree"}
    if layout == "bare":
        lab.git("clone", "--bare", lab.root, home / "top/.bare")
        (home / "top/.git").write_text("gitdir: ./.bare\n")
    else:
        lab.git("clone", "--separate-git-dir", home / "shop.git", lab.root, home / "top")
    git(home / "top", "worktree", "add", "-b", "work", home / "tree")
    for name in sorted(folders, key=lambda name: name != first):
        lab.run("import", lab.transcript(rule(name), cwd=folders[name])[1], cwd=folders[name])
    assert [len(lab.json("list", cwd=folder)) for folder in folders.values()] == [2, 2]


def test_two_projects_that_prove_to_be_one_are_joined(lab, home):
    lab.git("clone", "--separate-git-dir", home / "shop.git", lab.root, home / "top")
    git(home / "top", "worktree", "add", "-b", "work", home / "tree")
    lab.run("learn", "Keep the cart small.", cwd=home / "top")
    next(home.glob(".curator/checkouts/*")).unlink()
    lab.run("learn", "Never deploy on Fridays.", cwd=home / "tree")
    assert [len(lab.json("list", cwd=home / name)) for name in ("top", "tree")] == [2, 2]


@pytest.mark.parametrize(
    ("address", "is_ours"),
    [("git@example.com:Team/shop.git", True), ("https://example.com/fork/shop", False), (None, True)],
)
def test_a_session_from_a_folder_that_is_gone_is_found_by_its_repository(lab, address, is_ours):
    lab.git("remote", "add", "origin", "https://example.com/team/shop")
    recorded = {"repository_url": address, "commit_hash": lab.git("rev-parse", "HEAD").strip()}
    written(HOSTS["codex"].home() / "sessions/rollout.jsonl", codex(PNPM[0]["say"], git=recorded))
    lab.run("import")
    assert len(lab.texts()) == is_ours


def test_synced_settings_work_on_another_machine(lab, home, tmp_path, monkeypatch):
    lab.run("init", "--host", "claude", "--yes")
    synced = (home / ".claude/settings.json").read_text()
    assert str(home) not in synced
    monkeypatch.setenv("HOME", str(tmp_path / "another home"))
    lab.run("init", "--host", "claude", "--yes")
    assert json.loads(HOSTS["claude"].hooks_file(None).read_text()) == json.loads(synced)
    lab.fire("prompt", "s", "claude", prompt=PNPM[0]["say"])
    assert eventually(lab.texts)


def test_a_checkout_that_git_refuses_is_named_as_the_cause(hooked, monkeypatch):
    hooked.write("AGENTS.md", "- Settings are in `config/local.yaml`.\n")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "safe.directory" in hooked.run("audit", code=1).err
    assert "safe.directory" in hooked.run("doctor", code=1).out
