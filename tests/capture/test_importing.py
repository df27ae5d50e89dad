import resource
import sys

from curator.base import clock, limits
from curator.capture import catching_up, detection, ingest, taking_in
from curator.hosts.registry import HOSTS
from tests.helpers.lab import MISSING_SCRIPT, PNPM, Lab, rule

RULE = "Keep zebras out of the cart."


def test_a_bare_import_finds_this_projects_sessions_in_every_host(lab, home):
    lab.git("worktree", "add", "-qb", "side", str(tree := home / "tree"))
    (inner := lab.root / "web").mkdir()
    for host, cwd in zip(HOSTS, (lab.root, tree, inner, lab.root, tree, inner), strict=True):
        lab.transcript(rule(host), host, cwd=cwd)
    lab.transcript(PNPM, "claude", cwd=Lab(home / "other").root)
    assert "Read 6 sessions; found 6 proposals" in lab.run("import").out
    assert "6 already up to date" in lab.run("import").out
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
        file.truncate(limits.TRANSCRIPT_BYTES + 1)
    assert "limit" in lab.run("import", tmp_path / "huge.jsonl", code=1).err
    _, path = lab.transcript([{"say": "x" * (limits.LINE_BYTES + 1)}, {"say": "word " * 100_000}])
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


def test_a_better_detector_rescores_undecided_sessions_only(lab, monkeypatch, days_later):
    lab.load(rule("docs"), MISSING_SCRIPT)
    lab.run("reject", next(p["id"] for p in lab.json("list") if p["kind"] == "instruction"))
    with monkeypatch.context() as blind:
        blind.setattr(detection, "signals_in", lambda *_: [])
        lab.load(PNPM)
    days_later(8)
    assert len(lab.json("list")) == 1
    for module in (catching_up, ingest, taking_in):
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
