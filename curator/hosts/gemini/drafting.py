"""One question to Gemini CLI."""

import json
from pathlib import Path

from curator.base.asking import Answer, Question, failure
from curator.base.processes import output_of, run_bounded
from curator.hosts.drafting import NO_CAPTURE, SYSTEM_PROMPT, borrow, object_in, tokens_in

# By the preset that each generation of models extends.
_LOW_EFFORT = {"chat-base-3": {"thinkingLevel": "LOW"}, "chat-base-2.5": {"thinkingBudget": 1024}}
_SETTINGS = {
    "hooksConfig": {"enabled": False},
    "tools": {"core": []},
    "skills": {"enabled": False},
    "modelConfigs": {
        "customOverrides": [
            {"match": {"model": preset}, "modelConfig": {"generateContentConfig": {"thinkingConfig": thinking}}}
            for preset, thinking in _LOW_EFFORT.items()
        ]
    },
}
# An empty list of servers would allow them all. None is called "curator-none".
_FLAGS = ("-e", "none", "--allowed-mcp-server-names", "curator-none", "-o", "json", "-p", "Reply as asked above.")
_NOT_BORROWED = ("projects.json", "GEMINI.md")


def ask(question: Question, scratch: Path, home: Path) -> Answer:
    folder, system = scratch / "work", scratch / "system.md"
    (folder / ".gemini").mkdir(parents=True)
    (folder / ".gemini/settings.json").write_text(json.dumps(_SETTINGS))
    system.write_text(SYSTEM_PROMPT)
    # The CLI saves every run in its home.
    borrow((file for file in home.glob("*") if file.name not in _NOT_BORROWED), scratch / "home/.gemini")
    borrow([home.parent / ".env"], scratch / "home")
    env = {**NO_CAPTURE, "GEMINI_CLI_HOME": str(scratch / "home"), "GEMINI_SYSTEM_MD": str(system)}
    env["GEMINI_CLI_TRUST_WORKSPACE"] = "true"  # or the settings above are ignored
    command = ["gemini", *(["-m", question.model] if question.model else []), *_FLAGS]
    # An unescaped @path would send that file to the model.
    done = run_bounded(command, question.prompt.replace("@", "\\@"), question.timeout, folder, env)
    # An error comes last on stderr, after any warnings.
    reply = object_in(done.stdout) or object_in("{" + f"\n{done.stderr}".rpartition("\n{")[2])
    if isinstance(error := reply.get("error"), dict):
        raise failure("Gemini CLI reported", str(error.get("message", "")))
    if "response" not in reply:
        return Answer(output_of(done))
    tokens = sum(tokens_in(each.get("tokens"), "total") for each in reply.get("stats", {}).get("models", {}).values())
    return Answer(str(reply["response"]).replace("\\\\@", "@").replace("\\@", "@"), tokens)
