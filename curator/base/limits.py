"""Bounds on what curator reads and keeps. docs/limits.md says what happens past each."""

MIB = 1024 * 1024

TRANSCRIPT_BYTES = 2048 * MIB
# A transcript that is one JSON document has to be parsed whole.
DOCUMENT_BYTES = 64 * MIB
LINE_BYTES = 32 * MIB
GUIDANCE_BYTES = 2 * MIB
CONFIG_BYTES = 1 * MIB
REPLY_BYTES = 2 * MIB

PROMPT_CHARS = 20_000
COMMAND_CHARS = 2_000
OUTPUT_CHARS = 1_500
PROSE_CHARS = 4_000
MEMO_CHARS = 30_000
RULE_CHARS = 2_000
PRIME_CHARS = 4_000
# How many of the best learnings a repeat, and prime, are compared with.
LEARNINGS_CONSIDERED = 300
# In one file.
GUARDS = 1_000
# A guard is tried on so many of the latest sessions.
REPLAYED_SESSIONS = 200

# How far a detector may look back. It keeps a turn's cost independent of the session's length.
CONTEXT_EVENTS = 60

# Of .curator/team/: its files, and each one's size and lessons.
TEAMMATES = 100
SHARED_BYTES = MIB
SHARED_LESSONS = 500
