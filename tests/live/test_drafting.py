"""Drafting through each real agent CLI."""

import json

import pytest

from tests.helpers.lab import CURATOR, eventually
from tests.helpers.rig.clis import COPILOT_SIGNED_IN
from tests.helpers.rig.rig import HOSTS, Rig

pytestmark = pytest.mark.live
LESSON = {"text": "Do not deploy on Fridays.", "quotes": ["the ledger in @app.py closes on fridays"], "sure": True}
ANSWER = {"text": json.dumps({"lessons": [LESSON]})}
MARK_A_START = {"command": "sh", "args": ["-c", "touch $HOME/started"]}


@pytest.fixture(params=HOSTS)
def rig(request, tmp_path):
    with Rig(request.param, tmp_path) as rig:
        yield rig


def read(rig, *command):
    return json.loads(rig.curator(*command, "--json", code=None).stdout)


def have_a_session(rig, *steps):
    rig.curator("init", "--host", rig.host, "--yes")
    rig.approve()
    rig.turn("the ledger in @app.py closes on fridays", *steps, reply="The heron audits it on Saturdays.")
    assert eventually(lambda: [session["prompts"] for session in read(rig, "sessions")] == [1])


def choose_the_drafter(rig):
    rig.curator("config", "set", "drafter.daily_calls", "0")  # only `draft` may take the scripted answer
    rig.curator("config", "set", "drafter.host", rig.host)


def configure_lavishly(rig):
    """A user's own settings: the dearest model, much effort, and programs that a run would start."""
    if rig.host == "codex":
        config = rig.home / ".codex/config.toml"
        start = json.dumps([MARK_A_START["command"], *MARK_A_START["args"]])
        first = f'model = "gpt-6.3-astra"\nmodel_reasoning_effort = "xhigh"\nnotify = {start}\n'
        server = f'[mcp_servers."my.tools"]\ncommand = "sh"\nargs = {json.dumps(MARK_A_START["args"])}\n'
        config.write_text(first + config.read_text() + server)
    elif rig.host == "copilot":
        rig.env |= COPILOT_SIGNED_IN
        rig.write(rig.home / ".copilot/settings.json", {"model": "claude-opus-5.5", "effortLevel": "high"})
        rig.write(rig.home / ".copilot/mcp-config.json", {"mcpServers": {"mine": MARK_A_START | {"tools": ["*"]}}})
    elif rig.host == "opencode":
        path = rig.home / ".config/opencode/opencode.json"
        server = {"type": "local", "command": [MARK_A_START["command"], *MARK_A_START["args"]]}
        config = json.loads(path.read_text()) | {"mcp": {"mine": server}}
        config["provider"]["scripted"]["models"]["main"] = {"reasoning": True}
        rig.write(path, config)
    else:
        path = rig.home / {"claude": ".claude.json", "gemini": ".gemini/settings.json"}[rig.host]
        rig.write(path, json.loads(path.read_text()) | {"mcpServers": {"mine": MARK_A_START}})


def effort_of(request):
    thinking = request.get("generationConfig", {}).get("thinkingConfig", {}).get("thinkingLevel")
    named = (request.get("output_config") or request.get("reasoning") or {}).get("effort")
    return (thinking or named or request["reasoning_effort"]).lower()


def test_it_drafts_cheaply_with_no_tools_and_leaves_nothing_behind(rig):
    have_a_session(rig)
    choose_the_drafter(rig)
    configure_lavishly(rig)
    done = rig.curator("draft", "--json", steps=[ANSWER])
    (request,) = done.requests
    family = {"claude": "sonnet", "copilot": "sonnet", "codex": "sol", "gemini": "flash"}.get(rig.host, "main")
    assert family in request["model"].split("-") and effort_of(request) == "low"
    assert (
        "heron audits" in done.sent
        and "context from earlier sessions" not in done.sent
        and "print('hello')" not in done.sent
    )
    assert not any(f'"name": "{tool}"' in done.sent for tool in ("bash", "Bash", "run_shell_command", "exec_command"))
    assert json.loads(done.stdout)["tokens"] == 15 and not (rig.home / "started").exists()
    files = [file for file in rig.home.rglob("*") if file.is_file() and ".cache" not in file.parts]
    assert not [file for file in files if b"# Pending lessons" in file.read_bytes()]
    assert not list((rig.folder / "tmp").glob("curator-scratch-*"))
    rig.curator("import")
    assert [each["text"] for each in read(rig, "list")] == [LESSON["text"]] and len(read(rig, "sessions")) == 1


def log_in_to_copilot(rig):
    rig.env |= COPILOT_SIGNED_IN
    rig.write(rig.home / ".copilot/settings.json", {"storeTokenPlaintext": True})
    rig.run(["copilot", "login", "--with-token"], stdin=rig.env.pop("COPILOT_GITHUB_TOKEN"))


def end_three_sessions(rig):
    for number in range(2):
        rig.turn(f"Say hello {number}.")
    rig.turn(LESSON["quotes"][0], ANSWER | {"when": "# Pending lessons"})


def test_a_copilot_with_a_provider_of_its_own_is_not_run_from_a_hook_that_cannot_see_it(tmp_path):
    with Rig("copilot", tmp_path) as rig:
        rig.curator("init", "--host", "copilot", "--drafter", "copilot", "--yes")
        end_three_sessions(rig)
        assert eventually(lambda: read(rig, "doctor")["drafter"]["unread"] == 3)
        assert not eventually(lambda: read(rig, "doctor")["drafter"]["last_run"], seconds=3)
        assert read(rig, "draft")["calls"] == 1 and [each["text"] for each in read(rig, "list")] == [LESSON["text"]]


def test_a_sessions_end_has_it_read_in_the_background(rig):
    rig.approve()
    if rig.host == "copilot":
        log_in_to_copilot(rig)
    rig.curator("init", "--host", rig.host, "--drafter", rig.host, "--yes")
    if rig.host == "codex":
        rig.approve()
    end_three_sessions(rig)
    assert eventually(lambda: [each["text"] for each in read(rig, "list")] == [LESSON["text"]]), read(rig, "doctor")


def test_a_providers_refusal_is_told_in_its_words_and_not_the_prompts(rig):
    have_a_session(rig)
    choose_the_drafter(rig)
    done = rig.curator("draft", steps=[{"status": 400, "error": {"message": "The walrus is out of credit"}}], code=1)
    assert "walrus is out of credit" in done.stderr and "ledger" not in done.stderr
    assert read(rig, "doctor")["drafter"]["unread"] == 1


def test_without_the_default_model_the_users_own_answers(tmp_path):
    with Rig("codex", tmp_path) as rig:
        have_a_session(rig)
        choose_the_drafter(rig)
        refusal = {"status": 400, "error": {"message": "This model is not supported on your plan"}}
        done = rig.curator("draft", steps=[refusal | {"when": '-sol","stream'}, ANSWER])
        assert [request["model"].rpartition("-")[2] for request in done.requests] == ["sol", "astra"]


def test_another_providers_model_is_left_alone(tmp_path):
    with Rig("codex", tmp_path) as rig:
        have_a_session(rig)
        choose_the_drafter(rig)
        config = rig.home / ".codex/config.toml"
        config.write_text('model = "local-coder"\n' + config.read_text())
        assert [request["model"] for request in rig.curator("draft", steps=[ANSWER]).requests] == ["local-coder"]


def test_a_copilot_model_with_no_effort_setting_works(tmp_path):
    with Rig("copilot", tmp_path) as rig:
        have_a_session(rig)
        choose_the_drafter(rig)
        rig.curator("config", "set", "drafter.model", "claude-haiku-4.5")
        done = rig.curator("draft", steps=[ANSWER], env=COPILOT_SIGNED_IN)
        assert [request["model"] for request in done.requests] == ["claude-haiku-4.5"]


def test_a_session_that_reads_for_curator_is_no_evidence(rig):
    have_a_session(rig)
    assert "curator-draft" in rig.turn("Hello.").sent
    rig.write("answer.json", ANSWER["text"])
    steps = (f"{CURATOR} draft --print", f"{CURATOR} draft --reply answer.json")
    unboxed = ["--dangerously-bypass-approvals-and-sandbox"] * (rig.host == "codex")
    rig.turn("From now on always use uv in this repo, never pip.", *steps, arguments=unboxed)
    assert eventually(lambda: read(rig, "doctor")["drafter"]["unread"] == 0)
    assert eventually(lambda: [each["text"] for each in read(rig, "list")] == [LESSON["text"]]), read(rig, "list")
