"""Characters that take no room on screen. Some scripts need a few of them; the rest can only hide text."""

import re
import unicodedata

# Unicode's default-ignorable code points, and the marks of an annotation.
_RUN = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]+"
)
_JOINERS, _WORD_BREAK = ("\u200c", "\u200d"), "\u200b"
_DIRECTION_MARKS = tuple("\u200e\u200f\u061c\u2066\u2067\u2068\u2069")
# A choice of emoji or text style, a joiner between emoji, or both.
_AFTER_EMOJI = ("\ufe0e", "\ufe0f", "\u200d", "\ufe0f\u200d")
_KEYCAP, _BLACK_FLAG = "\u20e3", "\U0001f3f4"
_FLAGS_OF_REGIONS = ("gbeng", "gbsct", "gbwls")
_TAGS = 0xE0000
# From Hebrew to Mongolian, scripts join their letters, stack them, or write words without spaces.
_SHAPED = re.compile("[\u0590-\u109f\u1780-\u18af\ua840-\uaaff\ufb1d-\ufdff\ufe70-\ufefc]")
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff]")
_GLYPH_CHOICE = re.compile("[\u180b-\u180f\ufe00-\ufe0d\U000e0100-\U000e01ef]")


def removed(text: str) -> str:
    return text if text.isascii() else _RUN.sub(lambda run: run[0] if _is_needed(run) else "", text)


def hidden_in(text: str) -> str:
    """What `removed` takes out."""
    return "" if text.isascii() else "".join(run[0] for run in _RUN.finditer(text) if not _is_needed(run))


def spelled(hidden: str) -> str:
    """Each tag character stands for one of ASCII."""
    return "".join(chr(ord(each) - _TAGS) for each in hidden if _TAGS + 32 <= ord(each) < _TAGS + 127)


def _is_needed(run: re.Match[str]) -> bool:
    """Judged by its neighbours. No script needs a long run, which is what hidden text takes."""
    marks, before, after = run[0], run.string[run.start() - 1 : run.start()], run.string[run.end() : run.end() + 1]
    if before == _BLACK_FLAG and len(marks) == 6 and spelled(marks) in _FLAGS_OF_REGIONS:
        return True
    if marks in _JOINERS and _SHAPED.search(before + after):
        return True
    if marks in _AFTER_EMOJI and (_is_symbol(before) or after == _KEYCAP):
        return not marks.endswith("\u200d") or _is_symbol(after)
    if marks in _DIRECTION_MARKS:
        nearby = run.string[max(0, run.start() - 40) : run.end() + 40]
        return any(unicodedata.bidirectional(each) in ("R", "AL") for each in nearby if each.isalpha())
    if marks == _WORD_BREAK:
        return bool(_UNSPACED.search(before + after))
    has_variants = bool(before) and unicodedata.name(before, "").startswith(("CJK", "MONGOLIAN", "MYANMAR"))
    return has_variants and bool(_GLYPH_CHOICE.fullmatch(marks))


def _is_symbol(character: str) -> bool:
    """Anything past ASCII that is no letter of a word. One newer than Python's tables is most likely an emoji."""
    return not character.isascii() and (character == "ℹ" or not character.isalpha())
