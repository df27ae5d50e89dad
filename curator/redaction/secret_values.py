"""Telling a secret from an ordinary value, once a pattern has found a place where a secret could stand."""

import re

Match = re.Match[str]

_PLACEHOLDER = (
    r"(?is)\\?\$(?:[a-z_]\w*+|env:\w++|\d|[({].*)|%\w++%|%\(?\w*+\)?s|[<{].*[>}]|<<?[\w-]*+|\{\{.*|`.*|\W*+|x{3,}+"
    r"|true|false|null|none|nil|undefined|yes|no|on|off|[01]|\W?redacted\W?|your[_ -][a-z_ -]*+"
)
_CODE = r"[A-Za-z_][\w.:?!]*+[(\[<][^\d].*|[A-Za-z_][\w.]*+[(\[]|[A-Za-z_]++(?:(?:\??\.|::|->)[A-Za-z_]++)++!?"
_LOCATION = r"(?:~|\.\.?|\$\w++)/.*|(?:/[a-z_.-][a-z\d_.-]*+)++/?|[a-z]++://.*|[\w@./-]+\.[a-z]{1,5}(?::\d++)*+"
_TERM = (
    r"(?i)(?:base|sha|utf|md|argon|oauth|aes|rsa|hs|rs|es|ed|u?int|pbkdf|pkcs|uuid|v|x|iso|rfc|ipv|python|ec)"
    r"-?v?\d[\d.]*+(?:id|url|-\w++)?|\d++-?(?:bits?|bytes?|chars?|characters?|digits?|days?|hours?|min|ms|[smhdk])"
)
# An option of `fetch`, and the name of a script.
_SETTING = r"credentials\W++(?:include|omit|same-origin)|(?:secret|token|credential)s?:[a-z]{3,10}+"
# What follows "password:" or "the password is" when it is not the password.
_ORDINARY_WORD = (
    r"(?i)[a-z]+(?:ed|ing|ly|ble|ive|ent|ant|al|ous|ory|less|ion)|(?:in)?(?:valid|correct|secure)|wrong|empty|blank"
    r"|weak|strong|long|short|bad|good|fine|ok|okay|right|set|unset|reset|hidden|shown|known|unknown|gone|lost|old|new"
    r"|stale|safe|unsafe|secret|private|public|there|here|below|above|same|not|it|this|that|what|plain|plaintext|text"
    r"|str|string|bytes|int|number|bool|boolean|any|object|varchar|read|write|kept|broken|random|unique|ready|the|an?"
)


def always(value: str, match: Match) -> bool:
    return True


def is_literal(value: str, match: Match) -> bool:
    """Anything but a reference to a secret that is kept elsewhere, or a stand-in for one."""
    starts_with_dollar = re.fullmatch(r"\$\w{8,}+", value) and is_encoded(value, match)
    return bool(starts_with_dollar) or not re.fullmatch(_PLACEHOLDER, value)


def has_variety(value: str, match: Match) -> bool:
    """Not a word, a name or a path: it mixes letters with digits or signs, or is a long number."""
    if len(value) < 5 or not is_literal(value, match):
        return False
    if any(re.fullmatch(shape, value) for shape in (_CODE, _LOCATION, _TERM)):
        return False
    if re.search(r"[A-Za-z]", value):
        return bool(re.search(r"[\d@#$%^&*+]|!.", value)) or len(re.findall(r"[a-z][A-Z]", value)) * 5 > len(value)
    return value.isdigit()


def is_random(value: str, match: Match) -> bool:
    return len(value) >= 16 and " " not in value and has_variety(value, match)


def is_encoded(value: str, match: Match) -> bool:
    """Base64, as opposed to a hash, a path or a rule of repeated characters."""
    return all(re.search(kind, value) for kind in ("[g-z]", "[G-Z]", r"\d")) and value.count("/") < 6


def is_assigned(value: str, match: Match) -> bool:
    """The value of a name such as `password` or `token`, which may also be code, a type or the start of a sentence."""
    if not is_literal(value, match) or re.fullmatch(_SETTING, f"{match['name']}{match['sign']}{value}"):
        return False
    if _is_quoted(match) or has_variety(value, match):
        return True
    name = match["name"]
    if match["sign"] == "=" and name.isupper():
        return not re.fullmatch(r"[~.]*+/.*|(?:process|os)\.env.*", value)
    if re.fullmatch(_CODE, value) or re.fullmatch(_LOCATION, value) or re.fullmatch(_ORDINARY_WORD, value):
        return False
    if re.fullmatch(r"(?i)(?:[a-z_]*_)?(?:password|token|key|pwd?)|(?-i:[a-z]+(?:[A-Z][a-z]+)+|[A-Z]+_[A-Z_]+)", value):
        return False
    if match["sign"] == "=":
        return True
    return (name.isupper() or len(value) >= 12 or "token" not in name.lower()) and _ends_statement(match)


def is_stated(value: str, match: Match) -> bool:
    """What follows "the password is": a plain word counts when it is quoted or ends the sentence."""
    if has_variety(value, match):
        return True
    if not is_literal(value, match) or re.fullmatch(_ORDINARY_WORD, value) or re.fullmatch(_LOCATION, value):
        return False
    return _is_quoted(match) or (len(value) >= 4 and not re.fullmatch(_CODE, value) and _ends_statement(match))


def is_login(value: str, match: Match) -> bool:
    """The second half of `user:password`, but not of `1000:1000`."""
    return is_literal(value, match) and not (value.isdigit() and match["user"].isdigit())


def _is_quoted(match: Match) -> bool:
    return match.end() > match.end(match.lastindex or 0)


def _ends_statement(match: Match) -> bool:
    following = match.string[match.end() : match.end() + 8].lstrip(" \t")
    return not following or following.startswith(("\n", "\r", "\\n", "#", ".", ",", ";", "}", '"', "'", "`", "and "))
