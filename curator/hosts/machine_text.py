"""Telling what a human typed from what hosts, hooks and other agents put in the user's place."""

import re

from curator.base.limits import PROMPT_CHARS
from curator.base.text import plain
from curator.hosts.tool_calls import GUARD_OPENING
from curator.redaction.redact import redact_bounded

REFLECTION_OPENING = "curator reflection:"
PRIME_OPENING = "# curator: context from earlier sessions"
DRAFT_OPENING = "curator drafting task"

# A message that opens with one of these tags is the machine's to its end.
_NOTICE_TAGS = (
    "(?:task|(?:sub)?agent|system|bash|shell)[-_]notification|(?:teammate|agent|cross-session)-message|hook_prompt|"
    "heartbeat|scheduled-task|ci-monitor-event|codex_delegation|user_action"
)
# A block in one of these is cut out, and what stands around it is the user's.
_TAGS = (
    f"{_NOTICE_TAGS}|system[-_](?:reminder|instructions?|message)|hook_context|tools-used-before-summary|"
    "session_context|environment_context|user_instructions|user_shell_command|turn_aborted|state_snapshot|"
    "local-command-(?:stdout|stderr|caveat)|bash-(?:input|stdout|stderr)|ide_(?:opened_file|selection|diagnostics)|"
    "user-prompt-submit-hook|current_datetime|skill(?:-context)?|reminder|untrusted_context|loaded_context|"
    "tagged_files|codex_internal_context|goal_context|pasted_content|attached_files|attachments|code_selection"
)
_ATTRIBUTES = r"(?:\s[^<>]{0,400}+)?"
_NOTICE = re.compile(rf"\s*<(?:{_NOTICE_TAGS}){_ATTRIBUTES}>|\[Terminal \S{{1,80}} notification: ")
_OPENING_TAG = re.compile(rf"<({_TAGS}){_ATTRIBUTES}>")

_OUR_OPENINGS = (REFLECTION_OPENING, PRIME_OPENING, DRAFT_OPENING, GUARD_OPENING)
_HOSTS_OPENINGS = (
    "[Request interrupted by user",
    "<command-name>",
    "# AGENTS.md instructions",
    "Stop hook feedback:",
    "Operation stopped by hook",
    "Caveat: The messages below were generated",
    "This session is being continued from a previous conversation",
    "Base directory for this skill:",
    "I ran the following shell command:",
    "System: Please continue.",
    "Another language model started to solve this problem",
    "Another Claude session sent a message",
    "A peer session sent a message",
    "Activity was observed in the bound conversation",
    '{"task_id":',
)
# What a key press or a command such as /init or /review sends. No host marks these, so their words must tell.
_CANNED_OPENINGS = (
    "## Code review guidelines:",
    "Generate a file named AGENTS.md that serves as",
    "Please analyze this codebase and create a CLAUDE.md file",
    "Please analyze this codebase and create a .github/copilot-instructions.md",
    "You are an AI agent that brings the power of Gemini",
    "Create or update `AGENTS.md` for this repository.",
    "Analyze this codebase to generate or update",
    "A previous agent produced the plan below",
    "PLEASE IMPLEMENT THIS PLAN:",
    "Briefly inform the user about the task result and perform",
    "Perform any necessary follow-up actions in response to",
    "@agent Try Again",
    '@agent Continue: "',
    "The user wants to clarify these questions.",
)
_CANNED_WHOLE = re.compile(
    r"Please continue\.|Implement the plan\.|Continue from where you left off\.|"
    r"Review the (?:current )?code changes .{0,1000} prioritized(?:, actionable)? findings\.|"
    r".{0,300}Implement the plan as specified, it is attached for your reference\..*",
    re.DOTALL,
)
# Hosts put the user's words into a frame of their own: how it opens, and what stands before and after the words.
_FRAMES = (
    ("Implement the following plan:\n\n", "\nUser feedback on this plan:", ""),
    ("User steering update:\n", "<user_input>", "</user_input>"),
    ("User hints:\n", "<user_input>", "</user_input>"),
)
_EDITOR_REQUEST = re.compile(r"^## My request(?: for Codex)?:", re.MULTILINE)
_ATTACHED = "\n--- Content from referenced files ---"
_COMMAND = re.compile(r"<command-name>([^<>]{0,200}+)</command-name>")


def human_text(text: str) -> str:
    """What a human typed in `text`, redacted and bounded. Empty if nothing."""
    if _NOTICE.match(text):
        return ""
    text = without_blocks(text).strip()
    if text.startswith("<command-message>"):
        text = _typed_command(text)
    text = _unframed(text).partition(_ATTACHED)[0].strip()
    if text.startswith(_OUR_OPENINGS + _HOSTS_OPENINGS + _CANNED_OPENINGS):
        return ""
    if _CANNED_WHOLE.fullmatch(text) or _is_hook_pack_prompt(text):
        return ""
    # A rule usually stands before or after a long paste, so both ends are kept.
    return redact_bounded(_printable(text), PROMPT_CHARS, keep_end=True)


def _printable(text: str) -> str:
    ends = text if len(text) <= 4 * PROMPT_CHARS else f"{text[: 2 * PROMPT_CHARS]}\n{text[-2 * PROMPT_CHARS :]}"
    return plain(ends.replace("\r\n", "\n").replace("\r", "\n"))


def _unframed(text: str) -> str:
    for opening, before, after in _FRAMES:
        if text.startswith(opening):
            words = text.rpartition(before)[2] if before in text else ""
            return words.partition(after)[0] if after else words
    if text.startswith("# ") and not text.startswith(_OUR_OPENINGS):  # an editor's tabs and selection come first
        return _EDITOR_REQUEST.split(text)[-1]
    return text


def without_blocks(text: str) -> str:
    kept, position = [], 0
    unclosed: set[str] = set()
    for opening in _OPENING_TAG.finditer(text):
        if opening.start() < position or opening[1] in unclosed:
            continue
        # A paste's closing tag repeats its id, so that a tag inside the paste cannot close it.
        closings = (f"</{opening[0][1:]}", f"</{opening[1]}>")
        if closing := next((closing for closing in closings if text.find(closing, opening.end()) >= 0), ""):
            kept.append(text[position : opening.start()])
            position = text.index(closing, opening.end()) + len(closing)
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
