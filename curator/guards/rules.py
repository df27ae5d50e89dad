"""Where the guidance says a guard's rule."""

from curator.guidance.index import Guidance, Rule
from curator.language.sentences import sentences


def rule_saying(guidance: Guidance, text: str) -> Rule | None:
    """A long rule is known by its first sentence."""
    first = next((text[start:end] for start, end in sentences(text)), text)
    return guidance.covering(text) or guidance.covering(first)
