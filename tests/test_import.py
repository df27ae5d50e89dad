import json
import sqlite3
import time

import pytest

from curator import clock
from curator.capture import catching_up, ingest, lessons
from curator.hosts import transcripts
from curator.hosts.registry import HOSTS
from tests.lab import MISSING_SCRIPT, PNPM, Lab, rule


def test_a_bare_import_finds_this_projects_sessions_in_every_host(lab, home):
    lab.git("worktree", "add", "-qb", "side", str(tree := home / "tree"))
    (inner := lab.root / "web").mkdir()
    for host, cwd in zip(HOSTS, (lab.root, tree, inner, lab.root), strict=True):
        lab.transcript(rule(host), host, cwd=cwd)
    lab.transcript(PNPM, "claude", cwd=Lab(home / "other").root)
    assert "Read 4 sessions; found 4 proposals" in lab.run("import").out
    assert "4 already up to date" in lab.run("import").out
    assert {session["host"] for session in lab.json("sessions", "--all")} == set(HOSTS)


def test_a_named_transcript_goes_to_the_repository_where_it_was_recorded(lab, home):
    other = Lab(home / "other")
    lab.run("import", lab.transcript(PNPM, cwd=other.root)[1], lab.transcript(rule("x"), cwd=home / "gone")[1])
    assert len(lab.counts()) == len(other.counts()) == 1


def test_a_file_that_is_no_transcript_is_named_and_the_rest_import(lab, tmp_path):
    lab.transcript(PNPM, path=tmp_path / "good.jsonl")
    (tmp_path / "notes.json").write_text('{"a": 1}')
    (tmp_path / "binary.jsonl").write_bytes(bytes(range(256)))
    done = lab.run("import", tmp_path)
    assert "notes.json" in done.err and "binary.jsonl" in done.err and len(lab.counts()) == 1
    lab.run("import", tmp_path / "notes.json", code=1)
    assert "does not exist" in lab.run("import", tmp_path / "none", code=1).err


def test_input_past_a_limit_is_refused(lab, tmp_path):
    with open(tmp_path / "huge.jsonl", "wb") as file:
        file.truncate(transcripts.TRANSCRIPT_BYTES + 1)
    assert "limit" in lab.run("import", tmp_path / "huge.jsonl", code=1).err
    _, path = lab.transcript([{"say": "x" * (transcripts.LINE_BYTES + 1)}, {"say": "word " * 100_000}])
    assert "skipped" in lab.run("import", path).err
    assert lab.counts() == [(1, 0, 0)] and len(lab.stored()) < 1_000_000


def test_a_fork_and_a_nightly_script_make_no_repeat(lab):
    session, path = lab.transcript(PNPM, "claude", session="original-session-id")
    path.with_name("fork.jsonl").write_text(
        path.read_text().replace(f'"sessionId": "{session}"', '"sessionId": "fork"')
    )
    for night in range(3):
        _, path = lab.transcript(rule("nightly"), "claude", ago=clock.DAY * (night + 1))
        path.write_text(path.read_text().replace('"cwd"', '"entrypoint": "sdk-cli", "cwd"'))
    lab.run("import")
    assert len(lab.counts()) == 5
    assert [len(proposal["sessions"]) for proposal in lab.json("list")] == [1, 1]


def pack_record(lab, prompt):
    start = clock.iso(time.time() - 60)
    description = (
        f"# Session\n\n- Session: 17\n- Started: {start}\n\n## Prompt summary\n- {prompt}\n\n## Changed files\n- a.py\n"
    )
    outcomes = [{"status": "success", "agent": "github-copilot"}]
    record = {
        "type": "reference",
        "description": description,
        "recorded_at": start,
        "files": ["a.py"],
        "outcomes": outcomes,
    }
    return lab.write(".github/hooks/.runtime/records/17.json", json.dumps(record, indent=2))


def test_a_hook_pack_record_is_a_session_until_its_transcript_turns_up(lab):
    before = (path := pack_record(lab, PNPM[0]["say"])).read_bytes()
    lab.run("import")
    record = lab.json("show", "hook-pack-17")
    assert (record["prompts"], record["files"], record["outcomes"][0]["agent"]) == (1, ["a.py"], "github-copilot")
    session, _ = lab.transcript(PNPM)
    lab.run("import")
    lab.run("import")
    assert [p["sessions"] for p in lab.json("list")] == [[session]] and len(lab.counts()) == 1
    assert lab.json("show", session)["outcomes"] and path.read_bytes() == before


def test_a_record_that_matches_a_transcript_is_that_session(lab):
    pack_record(lab, PNPM[0]["say"])
    lab.transcript(PNPM)
    lab.run("import")
    assert len(lab.counts()) == 1


def test_both_schemas_of_learnings_import_into_memory_once(lab, home):
    (home / ".copilot").mkdir()
    (lab.root / ".copilot-memory").mkdir()
    scripts = {
        home / ".copilot/learnings.db": "CREATE TABLE learnings "
        "(scope, category, content, created_at, last_seen, hit_count);"
        "INSERT INTO learnings VALUES ('global', 'preference', 'Be brief', '2020-01-01 10:00:00', "
        "'2020-03-01 10:00:00', 7)",
        lab.root / ".copilot-memory/learnings.db": "CREATE TABLE learnings (category, content UNIQUE, created_at);"
        "INSERT INTO learnings VALUES ('mistake', 'Seed first', '2020-02-01 10:00:00')",
    }
    for path, script in scripts.items():
        (connection := sqlite3.connect(path)).executescript(script)
        connection.close()
    before = [path.read_bytes() for path in scripts]
    lab.run("import")
    lab.run("import")
    found = [(each["scope"], each["text"], each["hits"], each["last_seen"][:10]) for each in lab.json("memory")]
    assert found == [("global", "Be brief", 7, "2020-03-01"), ("local", "Seed first", 1, "2020-02-01")]
    assert lab.json("list") == [] and [path.read_bytes() for path in scripts] == before


@pytest.mark.parametrize("what", ["session", "project"])
def test_what_is_erased_leaves_the_disk_and_does_not_come_back(lab, what):
    (session,) = lab.load([{"say": "From now on always feed the walrus with `make fish`."}])
    assert b"walrus" in lab.stored()
    lab.run("erase", *([session] if what == "session" else ["--project", "--yes"]))
    assert b"walrus" not in lab.stored()
    lab.run("import")
    assert lab.counts() == lab.json("list") == []


def test_events_expire_and_counts_and_evidence_stay(lab, days_later):
    (session,) = lab.load(PNPM + MISSING_SCRIPT, ago=100 * clock.DAY)
    for days, kinds in ((6, {"prompt", "command"}), (8, {"prompt"}), (61, set())):
        days_later(days)
        assert {event["kind"] for event in lab.json("show", session)["events"]} == kinds
    path = HOSTS["copilot"].home() / "session-state" / session / "events.jsonl"
    path.write_bytes(b"\n" + path.read_bytes())
    lab.run("import")
    assert lab.counts() == [(2, 2, 1)] and [len(p["evidence"]) for p in lab.json("list")] == [1, 1]


def test_a_better_detector_rescores_undecided_sessions_only(lab, monkeypatch, days_later):
    lab.load(rule("docs"), MISSING_SCRIPT)
    lab.run("reject", next(p["id"] for p in lab.json("list") if p["kind"] == "instruction"))
    with monkeypatch.context() as blind:
        blind.setattr(lessons, "signals_in", lambda *_: [])
        lab.load(PNPM)
    days_later(8)
    assert len(lab.json("list")) == 1
    for module in (catching_up, ingest, lessons):
        monkeypatch.setattr(module, "DETECTOR_VERSION", 99)
    assert sorted("pnpm" in text for text in lab.texts()) == [False, True]
    assert len(lab.json("history")) == 1


def test_no_planted_secret_is_stored_or_printed(lab):
    steps = [
        {"say": "From now on always run `make db` with DB_PASSWORD=made-up-Qq71z in this repo."},
        {
            "run": "mytool --token made-up-Tt90x4Lp --bad",
            "exit": 2,
            "out": "unknown option --bad in https://me:made-up-Uu55y@db.example/x",
        },
        {"run": "API_KEY=made-up-Kk18w7Rr mytool --good"},
    ]
    for host in HOSTS:
        lab.load(steps, host=host)
    lab.run("learn", "The password is made-up-Pp42v8Ee for staging.")
    assert b"made-up-" not in lab.stored() and b"REDACTED" in lab.stored()
