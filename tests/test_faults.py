import itertools
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys

import pytest

from curator.store.database import Store, store_path
from tests.lab import AGENTS, CURATOR, MISSING_SCRIPT, PNPM, rule

RULE = "Keep zebras out of the cart."
WRITES = ("INSERT", "UPDATE", "DELETE", "COMMIT")


def killed_at(point, action):
    """Run `action` in a child that is killed at its nth write. False once it gets through."""
    if not (child := os.fork()):
        steps, run, replace = itertools.count(), Store.run, os.replace

        def step():
            if next(steps) == point:
                os.kill(os.getpid(), signal.SIGKILL)

        Store.run = lambda store, sql, *values: (sql.startswith(WRITES) and step(), run(store, sql, *values))[1]
        os.replace = lambda *paths: (step(), replace(*paths), step())
        try:
            action()
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


def each_kill(home, tmp_path, action):
    """Yields after each kill, with the home folder put back as it was before."""
    shutil.copytree(home, saved := tmp_path / "saved", symlinks=True)
    for point in itertools.count():
        if not killed_at(point, action):
            assert point > 8
            return
        yield
        shutil.rmtree(home)
        shutil.copytree(saved, home, symlinks=True)


@pytest.mark.parametrize("command", ["accept", "undo"])
def test_a_decision_killed_anywhere_is_whole_or_absent(lab, home, tmp_path, command):
    proposal = lab.learn(RULE, "--target", "docs/animals.md")
    if command == "undo":
        lab.run("accept", proposal)
    outcomes = set()
    for _ in each_kill(home, tmp_path, lambda: lab.run(command, proposal)):
        is_pending = bool(lab.json("list"))
        changed = [] if is_pending else [" M AGENTS.md", "?? docs/animals.md"]
        assert lab.git("status", "--porcelain", "-uall").splitlines() == changed
        assert len(lab.json("history")) == lab.read().count("animals.md") == (not is_pending)
        outcomes.add(is_pending)
    assert outcomes == {True, False}


@pytest.mark.parametrize("how", ["import", "worker"])
def test_capture_killed_anywhere_loses_and_doubles_nothing(hooked, home, tmp_path, how):
    hooked.load(rule("warm"), ago=900)
    session, _ = hooked.transcript(PNPM + MISSING_SCRIPT)
    action = (lambda: hooked.run("import")) if how == "import" else (lambda: hooked.work("end", session))
    for _ in each_kill(home, tmp_path, action):
        action()
        assert hooked.counts() == [(2, 2, 1), (1, 0, 0)]
        assert [len(p["evidence"]) for p in hooked.json("list")] == [1, 1, 1]


def test_accepts_at_once_write_each_rule_once(lab):
    ids = [lab.learn(f"Run `make step{number}` first.") for number in range(4)]
    racing = [lab.spawn("accept", each) for each in ids * 2]
    errors = [child.communicate()[1] for child in racing]
    assert sorted(child.returncode for child in racing) == [0] * 4 + [1] * 4
    assert sum("already accepted" in error for error in errors) == 4
    assert [lab.read().count(f"step{number}") for number in range(4)] == [1] * 4


@pytest.mark.parametrize("room", [0, 40_000, 150_000])
def test_a_full_disk_leaves_the_file_and_the_proposal(lab, room):
    before = lab.write("AGENTS.md", AGENTS + "\n" + "words " * 40_000).read_text()
    proposal = lab.learn(RULE)
    child = lab.spawn("accept", proposal, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert "Cannot write" in child.communicate()[1] and child.returncode == 1
    assert lab.read() == before and len(lab.json("list")) == 1 and not list(lab.root.glob(".*tmp"))
    lab.run("accept", proposal)


def test_a_read_only_target_keeps_the_edited_text(lab):
    proposal = lab.learn(RULE)
    (lab.root / "AGENTS.md").chmod(0o444)
    assert "read-only" in lab.run("accept", proposal, "--text", "No zebras.", code=1).err
    assert lab.texts() == ["No zebras."] and lab.read() == AGENTS


def test_a_read_only_home_is_named_and_an_agents_learn_still_succeeds(hooked, home):
    def read_only(*command, **env):
        script = 'mount --bind "$0" "$0" && mount -o remount,ro,bind "$0" && exec "$@"'
        command = ["unshare", "-rm", "sh", "-c", script, home / ".curator", *command]
        return subprocess.run(command, cwd=hooked.root, capture_output=True, text=True, env={**os.environ, **env})

    if not shutil.which("unshare") or read_only("true").returncode:
        pytest.skip("needs the right to make a mount namespace")
    refused = read_only(CURATOR, "learn", RULE)
    assert refused.returncode == 1 and ".curator" in refused.stderr
    assert "Submitted" in read_only(CURATOR, "learn", RULE, CODEX_THREAD_ID="1").stdout


def test_a_hook_call_outlasts_a_locked_store(hooked, monkeypatch):
    from curator.capture import worker

    monkeypatch.setattr(worker, "_PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(Store.__init__, "__defaults__", (0.1,))
    (holder := sqlite3.connect(store_path())).execute("BEGIN IMMEDIATE")
    hooked.work("prompt", "s1", prompt=PNPM[0]["say"])
    assert "locked" in hooked.run("learn", RULE, code=1).err
    holder.close()
    assert len(hooked.json("list")) == 1


@pytest.mark.parametrize("start", [0, 4096])
def test_a_corrupt_store_is_set_aside_and_rebuilt(lab, home, start):
    lab.transcript(PNPM)
    lab.run("import")
    damaged = store_path().read_bytes()[:start] + b"junk" * 30_000
    store_path().write_bytes(damaged)
    done = lab.run("list")
    assert "damaged" in done.err and "pnpm" in done.out
    assert [path.read_bytes() for path in (home / ".curator").glob("curator-damaged-*.db")] == [damaged]


def test_a_store_from_a_newer_release_is_refused_untouched(hooked):
    (connection := sqlite3.connect(store_path())).execute("PRAGMA user_version = 999")
    connection.close()
    before = store_path().read_bytes()
    hooked.work("prompt", "s1", prompt="Hello.")
    assert "newer curator" in hooked.run("list", code=1).err and store_path().read_bytes() == before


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


def test_hostile_text_is_imported_under_a_memory_cap(lab):
    units = [
        "a",
        "a ",
        "`",
        "(",
        "always ",
        "a=",
        "a/",
        "<system-reminder>",
        "no, ",
        "\\",
        '"',
        "$(",
        "-",
        "漢",
        "\n",
        "[a](",
        "password ",
    ]
    hostile = [unit * (60_000 // len(unit)) for unit in units]
    _, path = lab.transcript(
        [
            step
            for text in hostile
            for step in ({"say": text}, {"run": text, "exit": 1, "out": text}, {"run": text + "x"})
        ]
    )
    lab.write("AGENTS.md", "\n\n".join(f"- {text}" for text in hostile))

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))

    for command in (("import", path), ("learn", RULE), ("audit",)):
        child = lab.spawn(*command, preexec_fn=cap)
        assert (child.communicate()[1], child.returncode)[1] == 0, lab.log()
    assert lab.counts()[0][1] == 2 * len(units)
