"""One question to Claude Code."""

from pathlib import Path

from curator.base.asking import Answer, Question, failure
from curator.base.processes import output_of, run_bounded
from curator.hosts.drafting import NO_CAPTURE, SYSTEM_PROMPT, object_in, tokens_in

# Not `--json-schema`: it works through a tool, and a model that answers in text is then asked, and paid, twice.
_FLAGS = ("-p", "--safe-mode", "--tools", "", "--no-session-persistence", "--output-format", "json", "--effort", "low")
_ENV = {
    **NO_CAPTURE,
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # or an @path in the prompt sends that file
    "CLAUDE_CODE_MAX_RETRIES": "1",
    "CLAUDE_CODE_EFFORT_LEVEL": "low",
    "CLAUDECODE": "",  # a hook passes this on, and it marks a session as nested
}
_TOKENS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")


def ask(question: Question, scratch: Path) -> Answer:
    model = ["--model", question.model] if question.model else []
    command = ["claude", *_FLAGS, "--system-prompt", SYSTEM_PROMPT, *model]
    done = run_bounded(command, question.prompt, question.timeout, scratch, _ENV)
    reply = object_in(done.stdout)
    if reply.get("is_error"):
        raise failure("Claude Code reported", str(reply.get("result") or reply.get("errors") or ""))
    if "result" not in reply:
        return Answer(output_of(done))
    return Answer(str(reply["result"]), tokens_in(reply.get("usage"), *_TOKENS), reply.get("total_cost_usd") or 0.0)
