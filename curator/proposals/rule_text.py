"""Text that a person or an agent hands to curator."""

from curator.base.errors import CuratorError
from curator.base.limits import RULE_CHARS
from curator.base.text import plain
from curator.redaction.redact import redact


def validate_rule_text(text: str, what: str = "The text") -> str:
    if len(text) > RULE_CHARS:
        raise CuratorError(f"{what} has {len(text):,} characters, and the limit is {RULE_CHARS:,}. Shorten it.")
    text = redact(plain(text)).strip()
    if not text:
        raise CuratorError(f"{what} is empty. Say what the rule is.")
    return text
