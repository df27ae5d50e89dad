"""One question to Codex."""

import json
import subprocess
import tempfile
from pathlib import Path

from curator.base.asking import Answer, Question, failure
from curator.base.processes import output_of, run_bounded
from curator.hosts.codex.settings import user_settings
from curator.hosts.drafting import NO_CAPTURE, first_of_family, object_in, tokens_in

# Each is used only if this Codex knows it, since an unknown one is an error.
_FEATURES_OFF = (
    *("hooks", "codex_hooks", "plugins", "apps", "memories", "shell_snapshot", "unbounded_connection_retries"),
    *("shell_tool", "unified_exec", "multi_agent", "view_image", "sleep_tool", "goals", "tool_suggest"),
    *("image_generation", "browser_use", "computer_use", "fast_mode"),
)
_NEWER_SETTINGS = ("agents.enabled=false", 'web_search="disabled"')
_SETTINGS = ("notify=[]", "project_doc_max_bytes=0", 'approval_policy="never"', 'model_reasoning_effort="low"')
_LISTING_SECONDS = 20


def default_model(family: str, home: Path) -> str:
    """Empty if the user's own model is not in Codex's catalogue, and so is another provider's."""
    catalogue, own = _catalogue(), user_settings(home).get("model")
    newest = first_of_family(family, catalogue)
    return newest if newest in catalogue and own in (None, *catalogue) else ""


def ask(question: Question, scratch: Path, home: Path) -> Answer:
    (schema := scratch / "schema.json").write_text(json.dumps(question.schema))
    command = ["codex", "exec", "--json", "--ephemeral", "--skip-git-repo-check", "-s", "read-only"]
    command += ["--output-schema", str(schema), *_switches(home)]
    if model := question.model:
        command += ["-m", first_of_family(model, _catalogue()) if model.isalpha() else model]
    done = run_bounded([*command, "-"], question.prompt, question.timeout, scratch, NO_CAPTURE)
    text, tokens = "", 0
    for event in map(object_in, done.stdout.split("\n")):
        if event.get("type") == "turn.failed":
            raise failure("Codex reported", str(event.get("error", {}).get("message", "")))
        if event.get("item", {}).get("type") == "agent_message":
            text = str(event["item"].get("text", ""))
        tokens += tokens_in(event.get("usage"), "input_tokens", "output_tokens")
    return Answer(text, tokens) if text else Answer(output_of(done))


def _switches(home: Path) -> list[str]:
    known = {line.partition(" ")[0] for line in _run("features", "list").stdout.splitlines()}
    newer = [setting for setting in _NEWER_SETTINGS if not _run("-c", setting, "features", "list").returncode]
    # A table is merged with the user's, so an empty one would turn no server off.
    servers = ", ".join(f"{json.dumps(name)}={{enabled=false}}" for name in user_settings(home).get("mcp_servers", ()))
    settings = [*_SETTINGS, *newer, f"mcp_servers={{{servers}}}"]
    features = [feature for feature in _FEATURES_OFF if feature in known]
    return [*(f"--disable={feature}" for feature in features), *(f"--config={setting}" for setting in settings)]


def _catalogue() -> list[str]:
    """Newest first. Empty if this Codex is too old to say."""
    models = object_in(_run("debug", "models").stdout).get("models", [])
    return [model["slug"] for model in sorted(models, key=lambda model: model.get("priority", 0))]


def _run(*arguments: str) -> subprocess.CompletedProcess[str]:
    return run_bounded(["codex", *arguments], "", _LISTING_SECONDS, Path(tempfile.gettempdir()), NO_CAPTURE)
