"""One question to Copilot CLI."""

import re
from pathlib import Path

from curator.base.asking import Answer, Question
from curator.base.files import read_if_present
from curator.base.processes import output_of, run_bounded
from curator.hosts.drafting import NO_CAPTURE, borrow, first_of_family, object_in, tokens_in

# An empty list of tools would leave them all on. No tool is called "none".
_FLAGS = (
    *("-s", "--trust-folder", "--available-tools=none", "--no-custom-instructions", "--disable-builtin-mcps"),
    *("--no-ask-user", "--no-auto-update", "--no-color", "--no-remote-export"),
)
_LISTED_MODEL = re.compile(r'^ +- "([\w.-]+)"$', re.MULTILINE)
_LISTING_SECONDS = 30


def ask(question: Question, scratch: Path, home: Path) -> Answer:
    folder, usage = scratch / "work", scratch / "usage.json"
    (settings := folder / ".github/copilot/settings.json").parent.mkdir(parents=True)
    settings.write_text('{"disableAllHooks": true}')
    # The CLI saves every run in its home, and starts the MCP servers that are named there.
    borrow((file for file in home.glob("*.json") if file.name != "mcp-config.json"), scratch / "home")
    env = {**NO_CAPTURE, "COPILOT_HOME": str(scratch / "home")}

    def listing(*arguments: str) -> str:
        return run_bounded(["copilot", *arguments], "", _LISTING_SECONDS, folder, env).stdout

    command = ["copilot", *_FLAGS, f"--usage-output-file={usage}"]
    plugins_servers = object_in(listing("mcp", "list", "--json")).get("mcpServers", ())
    command += [f"--disable-mcp-server={name}" for name in plugins_servers]
    if model := question.model:
        models = _LISTED_MODEL.findall(listing("help", "config")) if model.isalpha() else []
        command.append(f"--model={first_of_family(model, models)}")
    done = run_bounded([*command, "--reasoning-effort=low"], question.prompt, question.timeout, folder, env)
    if done.returncode and re.search("reasoning.effort", done.stderr):  # some models have no such setting
        done = run_bounded(command, question.prompt, question.timeout, folder, env)
    used = object_in((read_if_present(usage) or b"").decode(errors="replace")).get("modelMetrics", {}).values()
    return Answer(output_of(done), sum(tokens_in(each.get("usage"), "inputTokens", "outputTokens") for each in used))
