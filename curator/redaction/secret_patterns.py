"""Where secrets stand in text. Every pattern takes linear time, and a test checks each against its sample."""

from curator.redaction.assignments import ASSIGNMENTS
from curator.redaction.calls import CALLS
from curator.redaction.commands import COMMANDS
from curator.redaction.connections import CONNECTIONS
from curator.redaction.sentences import SENTENCES
from curator.redaction.vendor_tokens import VENDOR_TOKENS

PATTERNS = (*VENDOR_TOKENS, *ASSIGNMENTS, *CALLS, *CONNECTIONS, *COMMANDS, *SENTENCES)
