import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from curator.base import log, resources
from curator.capture import worker
from curator.hosts.base import HOOK_EVENTS
from curator.hosts.registry import HOSTS
from curator.setup import launcher
from tests.helpers.lab import MISSING_SCRIPT, PNPM, Lab, eventually

ON_PATH = {"PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin"}


@pytest.mark.parametrize("host", HOSTS)
def test_a_session_is_captured_and_handed_to_the_next(lab, host):
    lab.run("init", "--host", host, "--yes")
    session, path = lab.transcript(PNPM + MISSING_SCRIPT, host)
    assert lab.fire("stop", session, host, transcript_path=str(path)) == ""
    assert eventually(lambda: "pnpm" in lab.fire("start", "next", host))
    has_exit_codes = host != "cursor"
    assert lab.counts() == [(2, 2, has_exit_codes)]
    assert sorted(p["kind"] for p in lab.json("list")) == ["instruction", *["recovery"] * has_exit_codes]
    assert lab.log() == ""


def test_32_sessions_at_once_with_every_hook_twice_count_once(hooked):
    sessions = [hooked.transcript(PNPM + MISSING_SCRIPT[1:])[0] for _ in range(32)]

    def play(session):
        for event in ("prompt", "stop", "stop", "end"):
            hooked.fire(event, session, prompt=PNPM[0]["say"])

    with ThreadPoolExecutor(32) as pool:
        list(pool.map(play, sessions))
    assert eventually(lambda: hooked.counts() == [(1, 2, 1)] * 32, 180)
    assert [len(p["sessions"]) for p in hooked.json("list")] == [32, 32]


@pytest.mark.parametrize(
    "stdin", [b"", b"{", b"[]", b'{"sessionId": "../x", "cwd": 5}', b"\xff\0", b"x" * 50_000_000], ids=len
)
def test_bad_input_is_silent_and_records_nothing(hooked, stdin):
    assert [hooked.fire(event, "", stdin=stdin) for event in HOOK_EVENTS] == [""] * 4
    assert hooked.counts() == []


def test_a_prompt_stands_in_until_the_transcript_supplies_it(hooked):
    hooked.work("prompt", "s1", prompt=PNPM[0]["say"])
    (before,) = hooked.json("list")
    hooked.transcript([*PNPM, {"run": "pnpm install"}], session="s1", ago=0)
    assert hooked.counts() == [(1, 1, 0)]
    (after,) = hooked.json("list")
    assert (after["id"], len(after["evidence"])) == (before["id"], 1)


def test_a_stand_in_that_the_transcript_passes_by_was_no_prompt(hooked):
    hooked.transcript([{"say": "Go on."}], session="s1")
    hooked.work("prompt", "s1", prompt=PNPM[0]["say"])
    hooked.work("stop", "s1")
    assert (hooked.counts(), hooked.json("list")) == ([(1, 0, 0)], [])


def test_a_torn_line_is_read_once_it_is_whole(hooked):
    session, path = hooked.transcript([*PNPM, {"say": "Thanks."}])
    whole = path.read_bytes()
    path.write_bytes(whole[:-20])
    hooked.work("stop", session)
    assert hooked.counts() == [(1, 0, 0)]
    path.write_bytes(whole)
    assert hooked.counts() == [(2, 0, 0)]


def test_a_truncated_replaced_or_deleted_transcript_loses_and_doubles_nothing(hooked):
    session, path = hooked.transcript(MISSING_SCRIPT)
    whole = path.read_bytes()
    hooked.work("stop", session)
    for content in (whole[:200], b"", whole, hooked.transcript(PNPM)[1].read_bytes()):
        path.write_bytes(content)
        assert hooked.counts() == [(1, 2, 1)]
    path.unlink()
    hooked.work("end", session)
    assert (hooked.counts(), len(hooked.json("list"))) == ([(1, 2, 1)], 1)


def test_a_project_that_is_not_enabled_or_is_disabled_is_not_recorded(hooked, home):
    other = Lab(home / "other")
    other.work("prompt", "s1", prompt="Mention the walrus.")
    hooked.run("disable")
    hooked.work("prompt", "s2", prompt="Mention the walrus.")
    assert b"walrus" not in hooked.stored()
    assert hooked.fire("start", "s3") == ""


@pytest.mark.parametrize(
    ("host", "env", "fields"),
    [
        ("copilot", {"CURATOR_DISABLE": "1"}, {}),
        ("claude", {"CLAUDE_CODE_STARTER_SAVES_NOTHING": "1"}, {}),
        ("codex", {}, {"transcript_path": None}),
    ],
)
def test_a_run_off_the_record_stays_off_it_in_a_later_import(hooked, monkeypatch, host, env, fields):
    session, _ = hooked.transcript(PNPM, host)
    with monkeypatch.context() as patch:
        for name, value in env.items():
            patch.setenv(name, value)
        hooked.work("prompt", session, host, prompt=PNPM[0]["say"], **fields)
    assert "off the record" in hooked.run("import").err
    assert b"pnpm" not in hooked.stored()


def test_subagents_and_claude_hooks_run_by_copilot_are_ignored(hooked, monkeypatch):
    hooked.work("prompt", "s1", prompt=PNPM[0]["say"], agentId="a", parentAgentId="s0")
    monkeypatch.setenv("COPILOT_PROJECT_DIR", str(hooked.root))
    hooked.work("prompt", "s2", "claude", prompt=PNPM[0]["say"])
    assert hooked.counts() == []


def test_a_moved_repository_keeps_its_sessions_decisions_and_capture(hooked, home):
    hooked.load(PNPM)
    hooked.run("accept", hooked.json("list")[0]["id"])
    hooked.root = hooked.root.rename(home / "renamed")
    hooked.work("prompt", "s2", prompt="Go on.")
    assert len(hooked.counts()) == 2
    hooked.run("undo")
    assert "pnpm" not in hooked.read()


def test_shared_hooks_enable_a_teammate_but_not_after_disable(lab, home, monkeypatch):
    lab.run("init", "--host", "copilot", "--shared", "--yes")
    assert str(home) not in lab.read(".github/hooks/curator.json")
    assert lab.fire("start", "s", env=ON_PATH, root=lab.root) == ""  # the user's own hook gives prime
    teammate = home / "teammate"  # not a deleted store, which the start hook's worker may still be writing to
    monkeypatch.setenv("CURATOR_HOME", str(teammate))
    shutil.rmtree(home / ".copilot")
    assert lab.fire("prompt", "s0", env={"PATH": "/usr/bin:/bin"}, root=lab.root, prompt="Hello.") == ""
    lab.fire("prompt", "s1", env=ON_PATH, root=lab.root, prompt="Hello.")
    assert eventually(lambda: lab.counts() == [(1, 0, 0)])
    lab.run("disable")
    worker.work("copilot", "prompt", json.dumps(HOSTS["copilot"].sample_payload("s2", lab.root, "Hi.")).encode(), True)
    assert len(lab.counts()) == 1


def test_hooks_survive_a_reinstall_and_are_quiet_once_curator_is_gone(hooked):
    script = launcher.path()
    script.write_text(script.read_text().replace(sys.executable, "/gone/python"))
    assert hooked.fire("start", "s", env={"PATH": "/usr/bin:/bin"}) == ""
    assert "earlier sessions" in hooked.fire("start", "s", env=ON_PATH)
    hooked.run("list")
    assert sys.executable in script.read_text()
    script.unlink()
    assert hooked.fire("start", "s") == ""


@pytest.mark.parametrize("event", HOOK_EVENTS)
def test_a_hook_imports_nothing_costly(hooked, event):
    python, *rest = resources.hook_command()
    payload = json.dumps({"sessionId": "s", "cwd": str(hooked.root)})
    done = subprocess.run(
        [python, "-X", "importtime", *rest, "copilot", event], input=payload, capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "os" in imported
    assert not imported & {"json", "re", "pathlib", "subprocess", "sqlite3", "typing"}


def test_the_log_is_bounded_and_the_home_is_private(hooked, home):
    for _ in range(200):
        log.note("word " * 1000)
    assert sum(path.stat().st_size for path in (home / ".curator").glob("curator.log*")) < 2.1 * log.MAX_BYTES
    assert {path.stat().st_mode & 0o077 for path in (home / ".curator", *(home / ".curator").rglob("*"))} == {0}
