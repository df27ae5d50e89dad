"""The whole loop in each real agent CLI."""

import json
import shutil
from pathlib import Path

import pytest

from curator.base.guard import Guard
from tests.helpers.guards import toml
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


def test_an_agent_may_not_decide(rig):
    init(rig)
    waiting = json.loads(rig.curator("learn", "Keep prices in cents.", "--json").stdout)["id"]
    assert (
        rig.turn("Decide.", f"{CURATOR} accept {waiting}", f"{CURATOR} config set policy auto").sent.count(
            "only a person"
        )
        >= 2
    )
    assert read(rig, "history") == [] and read(rig, "config", "policy") == "review"


@pytest.mark.parametrize("rig", [host for host in HOSTS if host != "opencode"], indirect=True)
def test_an_agent_reflects_and_may_learn_from_its_sandbox(rig):
    init(rig, "--reflect")
    answer = rig.cli.shell(f"{CURATOR} learn --agent 'Lint with ruff, never flake8.'")
    turn = rig.turn(CORRECTION, {"text": "Understood."}, answer)
    assert "curator reflection:" in turn.sent and turn.extra_turns == 0
    assert eventually(lambda: "Lint with ruff, never flake8." in [p["text"] for p in read(rig, "list")]), read(
        rig, "list"
    )
    assert len(read(rig, "list")) == 1 and [prompts for prompts, *_ in counts(rig)] == [1]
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
        ("opencode", "GEMINI.md"),
    ],
)
def test_init_has_a_host_load_another_hosts_file(tmp_path, host, name):
    with Rig(host, tmp_path) as rig:
        rig.write(name, "- Feed the otters.\n")
        init(rig)
        assert "otters" in rig.turn("Hello.").sent


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"CLAUDE.md": "Be brief.\n"},
        {"CLAUDE.md": "@AGENTS.md\n"},
        {"../CLAUDE.md": "Be brief.\n"},
    ],
)
def test_claude_loads_the_guidance_once_wherever_it_is_started(tmp_path, files):
    with Rig("claude", tmp_path) as rig:
        for name, text in {"AGENTS.md": "- Feed the otters.\n", "src/cart.py": "", **files}.items():
            rig.write(name, text)
        init(rig)
        assert [rig.turn("Hello.", cwd=folder).sent.count("otters") for folder in (".", "src")] == [1, 1]


@pytest.mark.parametrize(
    ("host", "name", "text"),
    [
        ("claude", "../CLAUDE.md", "Be brief.\n"),
        ("claude", ".claude/settings.json", '{"claudeMdExcludes": ["**/AGENTS.md"]}'),
        ("claude", ".claude/settings.json", '{"claudeMdExcludes": ["AGENTS.md"]}'),
        ("codex", "AGENTS.override.md", "Be brief.\n"),
        ("codex", ".codex/config.toml", "project_doc_max_bytes = 10\n"),
        ("opencode", "CLAUDE.md", "Be brief.\n"),
    ],
)
def test_doctor_agrees_with_the_host_on_what_loads(tmp_path, host, name, text):
    with Rig(host, tmp_path) as rig:
        rig.write("AGENTS.md", "- Every morning, feed the otters.\n")
        init(rig)
        rig.write(name, text)
        (report,) = read(rig, "doctor")["hosts"]
        assert (report["guidance"].get("AGENTS.md") == "always") == ("otters" in rig.turn("Hello.").sent)


def test_opencodes_subagents_and_commands_are_not_the_user(tmp_path):
    with Rig("opencode", tmp_path) as rig:
        rig.write(".opencode/commands/tidy.md", "---\nagent: build\n---\nNever use yarn in this repo. $ARGUMENTS\n")
        init(rig)
        task = {"description": "Look", "prompt": "Never use make in this repo.", "subagent_type": "general"}
        rig.turn("", {"tool": "task", "input": task}, {"text": "Looked."}, arguments=[CORRECTION])
        rig.turn("", arguments=["--command", "tidy", "now"])
        assert eventually(lambda: counts(rig) == [(1, 0, 0)]), counts(rig)
        rig.curator("import")
        assert [proposal["text"] for proposal in read(rig, "list")] == ["Always use ruff, never flake8."]


def test_runs_of_one_script_count_once(rig):
    init(rig)
    for number in (400, 401):
        rig.turn(f"Review pull request {number}. From now on always answer in JSON in this repo, never in prose.")
    assert eventually(lambda: counts(rig) == [(1, 0, 0)] * 2)
    rig.curator("import")
    is_marked = rig.host in ("claude", "codex", "opencode")
    assert [len(proposal["sessions"]) for proposal in read(rig, "list")] == [1 if is_marked else 2]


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


def test_guards_stop_calls_and_their_refusals_teach_nothing(rig):
    for name in ("wipe", "sweep", "keep"):
        rig.write(f"{name}.sh", f"echo ran >> {name}.log\n")
    guards = (
        Guard("Ask the numbat before wiping.", "sh wipe.sh", mode="block"),
        Guard("From now on always ask the quoll first.", "sweep.sh"),
        Guard("The bilby writes gen/.", path="gen/**", mode="block"),
    )
    rig.write(".curator/guards.toml", toml(*guards))
    init(rig, "--guards")
    edits = (rig.create("gen/a.txt", "By hand"), rig.create("notes.txt", "Notes"))
    sent = rig.turn("Tidy up.", "sh wipe.sh", "sh sweep.sh", "sh sweep.sh", "sh wipe.sh", *edits, "sh keep.sh").sent
    assert {path.stem: path.read_text() for path in rig.project.glob("*.log")} == {"sweep": "ran\n", "keep": "ran\n"}
    assert [(rig.project / name).exists() for name in ("gen/a.txt", "notes.txt")] == [False, True]
    assert all(guard.rule in sent for guard in guards)
    assert eventually(lambda: counts(rig) == [(1, 2, 0)]), counts(rig)
    events = read(rig, "show", read(rig, "sessions")[0]["id"])["events"]
    assert {event["kind"] for event in events} == {"prompt", "command", "edit"}
    assert read(rig, "list") == []
    assert [(each["fired"], each["overridden"]) for each in read(rig, "guards")] == [(2, 0), (1, 1), (1, 0)]

    rig.write(".curator/guards.toml", "<<<<<<< HEAD\n")
    rig.turn("Tidy up again.", "sh wipe.sh")
    assert (rig.project / "wipe.log").exists()
