# moved: what others still reach through `markdown.inline`. `clauses` and `as_sentence` go with the audit's surgery.
import re

from curator.language.mentions import is_about_the_past, recommended  # noqa: F401
from curator.language.sentences import _masked, _trimmed, sentences  # noqa: F401
from curator.markdown.inline import Span

_VERBS = (
    "always|never|don't|do not|use|run|keep|avoid|prefer|add|put|write|commit|make|install|update|check|test|build|"
    "start|format|lint|pin|set|read|ask|follow"
)
_CLAUSE_BREAK = re.compile(rf"[;；]\s*+|,?\s(?:and|but|then)\s(?=(?:{_VERBS})\s)|,\s(?:and|but)\s", re.IGNORECASE)


def clauses(sentence: str) -> list[Span]:
    """The parts of a sentence that could each stand as a rule."""
    breaks = list(_CLAUSE_BREAK.finditer(_masked(sentence)))
    starts, ends = [0, *(match.end() for match in breaks)], [*(match.start() for match in breaks), len(sentence)]
    spans = list(_trimmed(sentence, zip(starts, ends, strict=True)))
    is_short = any(len(part := sentence[start:end]) < 20 and len(part.split()) < 2 for start, end in spans)
    return [(0, len(sentence))] if is_short else spans


def as_sentence(text: str) -> str:
    text = text.strip()
    first = text.partition(" ")[0]
    text = text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
    return text + "." if text[-1:].isascii() and (text[-1:].isalnum() or text[-1:] in ("`", ")")) else text
