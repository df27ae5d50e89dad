"""Telling what a human typed from what hosts, hooks and other agents put in the user's place."""

import re

from curator.base.limits import PROMPT_CHARS
from curator.base.text import plain
from curator.redaction.redact import redact_bounded

REFLECTION_OPENING = "curator reflection:"
PRIME_OPENING = "# curator: context from earlier sessions"
DRAFT_OPENING = "curator drafting task"

# A block in one of these tags is cut out, and what stands around it is the user's.
_TAGS = (
    "system[-_](?:reminder|instructions?|notification|message)|task[-_]notification|teammate-message|hook_context|"
    "hook_prompt|session_context|environment_context|user_instructions|user_shell_command|turn_aborted|state_snapshot|"
    "local-command-(?:stdout|stderr|caveat)|bash-(?:input|stdout|stderr)|ide_(?:opened_file|selection|diagnostics)|"
    "user-prompt-submit-hook|current_datetime|subagent_notification|skill(?:-context)?|reminder|untrusted_context|"
    "loaded_context|tagged_files|codex_internal_context|goal_context"
)
_OPENING_TAG = re.compile(rf"<({_TAGS})(?:\s[^<>]{{0,400}}+)?>")
# A message that opens with one of these is the machine's to its end.
_NOTICES = ("<task-notification>", "<teammate-message", "<system_notification>", "<hook_prompt")
_MACHINE_OPENINGS = (
    REFLECTION_OPENING,
    PRIME_OPENING,
    DRAFT_OPENING,
    "[Request interrupted by user",
    "<command-name>",
    "<codex_delegation>",
    "## Code review guidelines:",
    "# AGENTS.md instructions",
    "Stop hook feedback:",
    "Caveat: The messages below were generated",
    "This session is being continued from a previous conversation",
    "Base directory for this skill:",
    "I ran the following shell command:",
    "System: Please continue.",
    "Another language model started to solve this problem",
    '{"task_id":',
)
_ATTACHED = ("\n--- Content from referenced files ---",)
_REQUEST = "## My request for Codex:"
_COMMAND = re.compile(r"<command-name>([^<>]{0,200}+)</command-name>")


def human_text(text: str) -> str:
    """What a human typed in `text`, redacted and bounded. Empty if nothing."""
    if text.lstrip().startswith(_NOTICES):
        return ""
    text = _without_blocks(text).strip()
    if text.startswith("<command-message>"):
        text = _typed_command(text)
    if text.startswith(_MACHINE_OPENINGS) or text == "Please continue." or _is_hook_pack_prompt(text):
        return ""
    if text.startswith("# ") and _REQUEST in text:  # an editor's context comes first
        text = text.partition(_REQUEST)[2]
    for mark in _ATTACHED:
        text = text.partition(mark)[0]
    # A rule usually stands before or after a long paste, so both ends are kept.
    return redact_bounded(_printable(text.strip()), PROMPT_CHARS, keep_end=True)


def _printable(text: str) -> str:
    ends = text if len(text) <= 4 * PROMPT_CHARS else f"{text[: 2 * PROMPT_CHARS]}\n{text[-2 * PROMPT_CHARS :]}"
    return plain(ends.replace("\r\n", "\n").replace("\r", "\n"))


def _without_blocks(text: str) -> str:
    kept, position = [], 0
    unclosed: set[str] = set()
    for opening in _OPENING_TAG.finditer(text):
        if opening.start() < position or opening[1] in unclosed:
            continue
        end = text.find(f"</{opening[1]}>", opening.end())
        if end >= 0:
            kept.append(text[position : opening.start()])
            position = end + len(opening[1]) + 3
        elif not text[position : opening.start()].strip():
            return "".join(kept)
        else:  # a person who mentions a tag does not close it
            unclosed.add(opening[1])
    return "".join(kept) + text[position:]


def _typed_command(text: str) -> str:
    name = _COMMAND.search(text)
    arguments = text.partition("<command-args>")[2].partition("</command-args>")[0]
    return f"{name[1] if name else ''} {arguments}".strip()


def _is_hook_pack_prompt(text: str) -> bool:
    """The markdown hook pack starts an agent on a prompt that tells it to fold sessions into the docs."""
    opening = text[:400].casefold()
    if "markdown self-learning session" in text[:PROMPT_CHARS].casefold():
        return True
    is_briefing = opening.startswith(("you are ", "# ")) and "session" in opening
    return is_briefing and "agents.md" in opening and any(word in opening for word in ("learning", "promot", "synthes"))
