"""Whether a text puts forward the code that it names, or only mentions it."""

import re

from curator.language.sentences import sentences
from curator.markdown.inline import CODE_SPAN, blanked, code_spans, without_supersedes

_AGAINST = re.compile(
    r"\b(?:not|never|no|avoid|instead of|rather than|without|e\.g|such as|for example|like)\b|n['’]t\b|"
    r"\b(?:nunca|não|pas|jamais|nicht|nie|statt|не|вместо)\b|不要|禁止|而不是|例",
    re.IGNORECASE,
)
# What is said of the code that stands just before it.
_FAILS = re.compile(
    r"\x00+ (?:\w+ly |always |now |will )?(?:fails?|breaks|hangs|crashes|is broken|(?:does|do|will|is) ?n[o'’]t)\b"
)
_ABOUT_THE_PAST = re.compile(
    r"\b(?:no longer|used to|formerly|previously|historical(?:ly)?|(?:moved|renamed|migrated) from|"
    r"(?:was|were|been|is|are) (?:removed|renamed|deleted|replaced|moved|gone|deprecated))\b",
    re.IGNORECASE,
)


def recommended(text: str) -> list[str]:
    """The code spans that a text puts forward, as opposed to those that it warns of or gives as examples."""
    found = []
    text = without_supersedes(text)
    for start, end in sentences(text):
        sentence = text[start:end]
        masked = blanked(CODE_SPAN, sentence)
        if _ABOUT_THE_PAST.search(masked):
            continue
        for clause in re.finditer(r"[^;:—]+", masked):
            against = filter(None, (each.search(masked, *clause.span()) for each in (_AGAINST, _FAILS)))
            found += code_spans(
                sentence[clause.start() : min((each.start() for each in against), default=clause.end())]
            )
    return found


def is_about_the_past(sentence: str) -> bool:
    return bool(_ABOUT_THE_PAST.search(blanked(CODE_SPAN, sentence)))
