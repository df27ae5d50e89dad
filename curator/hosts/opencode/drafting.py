"""One question to OpenCode."""

import json
import os
from pathlib import Path

from curator.base.asking import Answer, Question, failure
from curator.base.processes import output_of, run_bounded
from curator.hosts.drafting import NO_CAPTURE, SYSTEM_PROMPT, object_in, tokens_in

_AGENT = {"mode": "primary", "prompt": SYSTEM_PROMPT, "permission": {"*": "deny"}}
# With a title given, it does not ask the model for one.
_FLAGS = ("run", "--pure", "--format", "json", "--agent", "curator", "--title", "curator", "--variant", "low")
_ENV = {**NO_CAPTURE, "OPENCODE_DB": ":memory:", "OPENCODE_DISABLE_PROJECT_CONFIG": "1"}


def ask(question: Question, scratch: Path) -> Answer:
    env = {**_ENV, "PWD": str(scratch)}
    # Each of the user's servers would be started, and only its name turns it off.
    listed = run_bounded(["opencode", "--pure", "debug", "config"], "", question.timeout, scratch, env)
    servers = {server: {"enabled": False} for server in object_in(listed.stdout).get("mcp") or ()}
    config = object_in(os.environ.get("OPENCODE_CONFIG_CONTENT", ""))
    config |= {"share": "disabled", "snapshot": False, "agent": {"curator": _AGENT}, "mcp": servers}
    command = ["opencode", *_FLAGS, *(["-m", question.model] if question.model else [])]
    env["OPENCODE_CONFIG_CONTENT"] = json.dumps(config)
    done = run_bounded(command, question.prompt, question.timeout, scratch, env)
    events = [object_in(line) for line in done.stdout.split("\n")]
    if error := next((event["error"] for event in events if event.get("type") == "error"), None):
        raise failure("OpenCode reported", str((error.get("data") or {}).get("message") or error.get("name")))
    texts = [event["part"]["text"] for event in events if event.get("type") == "text"]
    if not texts:
        return Answer(output_of(done))
    steps = [event["part"] for event in events if event.get("type") == "step_finish"]
    tokens = sum(tokens_in(step.get("tokens"), "total") for step in steps)
    return Answer(texts[-1], tokens, sum(step.get("cost") or 0.0 for step in steps))
