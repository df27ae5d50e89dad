"""The whole loop in each real agent CLI."""

import json
import shutil
from pathlib import Path

import pytest

from tests.helpers.lab import CURATOR, eventually
from tests.helpers.rig.rig import HOSTS, Rig

pytestmark = pytest.mark.live
REPOSITORY = Path(__file__).resolve().parents[2]
CHECK = 'if [ "$1" = --short ]; then echo fine; else echo "unknown option $1" >&2; exit 2; fi\n'
CORRECTION = "No, in this repo we always use ruff, never flake8."


@pytest.fixture(params=HOSTS)
def rig(request, tmp_path):
    with Rig(request.param, tmp_path) as rig:
        yield rig


def init(rig, *flags):
    rig.curator("init", "--host", rig.host, "--yes", *flags)
    rig.approve()


def read(rig, *command):
    return json.loads(rig.curator(*command, "--json", code=None).stdout)


def counts(rig):
    return [(s["prompts"], s["commands"], s["failed_commands"]) for s in read(rig, "sessions")]


def test_a_correction_and_a_fumble_reach_the_next_session(rig):
    rig.write("check.sh", CHECK)
    init(rig)
    steps = ("sh check.sh --brief", "sh check.sh --short", rig.create("notes.txt", "Notes"))
    assert rig.turn("From now on always use uv in this repo, never pip. Check the heron.", *steps).extra_turns == 0
    assert eventually(lambda: counts(rig) == [(1, 2, 1)]), counts(rig)
    proposals = {proposal["kind"]: proposal for proposal in read(rig, "list")}
    assert set(proposals) == {"instruction", "recovery"}
    rig.curator("accept", proposals["instruction"]["id"], "--text", "Install with uv, as otters do.")
    sent = rig.turn("Hello.").sent
    assert all(part in sent for part in ("as otters do", "Check the heron", "notes.txt"))
    rig.turn("And again.", resume=proposals["recovery"]["sessions"][0])
    assert eventually(lambda: sorted(counts(rig)) == [(1, 0, 0), (2, 2, 1)]), counts(rig)
    assert read(rig, "doctor")["ok"], read(rig, "doctor")

    rig.curator("uninstall")
    assert "Check the heron" not in rig.turn("Goodbye.").sent
    assert len(counts(rig)) == 2
    rig.curator("import")
    assert len(counts(rig)) == 3


def test_an_agent_may_learn_from_its_sandbox_but_not_decide(rig):
    init(rig, "--reflect")
    waiting = json.loads(rig.curator("learn", "Keep prices in cents.", "--json").stdout)["id"]
    assert (
        rig.turn("Decide.", f"{CURATOR} accept {waiting}", f"{CURATOR} config set policy auto").sent.count(
            "only a person"
        )
        >= 2
    )
    assert read(rig, "history") == [] and read(rig, "config", "policy") == "review"

    answer = rig.cli.shell(f"{CURATOR} learn --agent 'Lint with ruff, never flake8.'")
    turn = rig.turn(CORRECTION, {"text": "Understood."}, answer)
    assert "curator reflection:" in turn.sent and turn.extra_turns == 0
    assert eventually(lambda: "Lint with ruff, never flake8." in [p["text"] for p in read(rig, "list")]), read(
        rig, "list"
    )
    assert len(read(rig, "list")) == 2 and [prompts for prompts, *_ in counts(rig)] == [1, 1]
    assert "curator-reflect" in turn.sent


def test_a_disabled_run_is_never_recorded(rig):
    init(rig)
    rig.turn("Mention the walrus.", env={"CURATOR_DISABLE": "1"})
    assert eventually(lambda: list(rig.home.glob(".curator/excluded/*")))
    rig.curator("import")
    assert counts(rig) == []


@pytest.mark.parametrize(
    ("host", "name"), [("claude", "CLAUDE.md"), ("claude", "CLAUDE.local.md"), ("gemini", "GEMINI.md")]
)
def test_the_import_line_makes_the_host_load_agents_md(tmp_path, host, name):
    with Rig(host, tmp_path) as rig:
        rig.write(name, "Be brief.\n")
        rig.write("AGENTS.md", "- Feed the otters.\n")
        rig.approve()
        assert "otters" not in rig.turn("Hello.").sent
        init(rig)
        assert "otters" in rig.turn("Hello.").sent


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("codex", "CLAUDE.md"),
        ("codex", ".github/copilot-instructions.md"),
        ("gemini", "CLAUDE.md"),
        ("claude", ".github/copilot-instructions.md"),
        ("copilot", ".claude/CLAUDE.md"),
    ],
)
def test_init_has_a_host_load_another_hosts_file(tmp_path, host, name):
    with Rig(host, tmp_path) as rig:
        rig.write(name, "- Feed the otters.\n")
        init(rig)
        assert "otters" in rig.turn("Hello.").sent


def test_doctor_sees_that_codex_has_not_approved_the_hooks(tmp_path):
    with Rig("codex", tmp_path) as rig:
        rig.curator("init", "--host", "codex", "--yes")
        assert "not approved" in rig.curator("doctor", code=1).stdout


@pytest.mark.parametrize("host", ["copilot", "claude"])
def test_the_plugin_installs_and_with_init_captures_nothing_twice(tmp_path, host):
    with Rig(host, tmp_path) as rig:
        for name in ("hooks", ".claude-plugin", ".github/plugin"):
            shutil.copytree(REPOSITORY / name, rig.folder / "market" / name)
        rig.run([host, "plugin", "marketplace", "add", rig.folder / "market"])
        rig.run([host, "plugin", "install", "curator@curator"])
        assert "curator-reflect" in rig.turn("Hello.").sent and counts(rig) == []

        rig.curator("init", "--host", "codex", "--yes")
        assert rig.turn("Hello.").sent.count("context from earlier sessions") == 1
        assert eventually(lambda: counts(rig) == [(1, 0, 0)])
        init(rig)
        assert rig.turn("Hello again.").sent.count("context from earlier sessions") == 1
        assert eventually(lambda: counts(rig) == [(1, 0, 0)] * 2)
