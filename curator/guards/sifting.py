"""Telling, without parsing it, that a call cannot concern a guard. It errs towards parsing, and imports nothing."""

_SPACED = {**dict.fromkeys(map(ord, "\"'\\")), **dict.fromkeys(map(ord, ";&|(){}<>/`\n\r\t"), " ")}
_NO_FILE = (">&", ">/dev/null", "> /dev/null")


def searchable(text: str) -> str:
    """Without quotes, and with a space before anything that may be a program's name."""
    return f" {text.translate(_SPACED)}"


def may_edit(script: str) -> bool:
    text = searchable(script)
    is_redirected = script.count(">") > sum(map(script.count, _NO_FILE))
    if is_redirected and (" cat" in text or " echo" in text or " printf" in text):
        return True
    is_in_place = (" sed " in text or " perl " in text) and any(w[0] == "-" and "i" in w for w in text.split())
    return is_in_place or " tee " in text
