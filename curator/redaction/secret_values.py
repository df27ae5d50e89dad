"""Telling a secret from an ordinary value, once a pattern has found a place where a secret could stand.

The less the place says, the more the value must. From lax to strict, the tests are `is_literal`, `has_variety`,
`is_opaque`, and then `is_random` for what a machine made or `is_like_password` for what a person chose.
Those look at the value alone, and accept a match only so that a pattern can name them.
"""

import re
from collections.abc import Callable

from curator.redaction.ordinary_values import (
    is_code_or_location,
    is_hash_or_uuid,
    is_name,
    is_ordinary_word,
    is_placeholder,
    is_slug,
    is_term,
)

Match = re.Match[str]
Check = Callable[[str, Match], bool]

# An option of `fetch`, and the name of a script.
_SETTING = r"credentials\W++(?:include|omit|same-origin)|(?:secret|token|credential)s?:[a-z]{3,10}+"
# What may follow the telling word in a name that still means the secret itself, as in `SECRET_KEY_BASE`.
_SAME_THING = (
    r"(?i)(?:.*(?:password|secret|token|key))?(?:[_.-]*+(?:base64|base|b64|hex|value|string|plain|raw|old|new|admin"
    r"|root|production|prod|development|dev|staging|test|local|confirmation|confirm|\d++))*+[_.-]*+"
)
_VARIABLE = (
    r"(?i)(?:[a-z_]*_)?(?:password|token|key|pass|pwd?)|(?-i:[a-z]+(?:[A-Z][a-z]+)+|[A-Z]+_[A-Z_]+"
    r"|(?:[A-Z][a-z]+)+(?:Str|String|Field|Type|Token|Key|Secret|Array|Buffer))"
)
# Only with one of these is a key or a token surely a credential, and not a cache's key or a design token.
_CREDENTIAL = r"(?i)secret|credential|(?<![a-z])(?:api|access|auth|bearer|refresh|licen[cs]e|master|private|admin)"


def always(value: str, match: Match) -> bool:
    return True


def is_literal(value: str, match: Match | None = None) -> bool:
    """Anything but a reference to a secret that is kept elsewhere, or a stand-in for one."""
    starts_with_dollar = re.fullmatch(r"\$\w{8,}+", value) and is_encoded(value)
    return bool(starts_with_dollar) or not is_placeholder(value)


def has_variety(value: str, match: Match | None = None) -> bool:
    """Not a word, a term or a path: it mixes letters with digits or signs, or is a long number."""
    value = _unadorned(value)
    if len(value) < 5 or not is_literal(value) or is_code_or_location(value) or is_term(value):
        return False
    if not re.search(r"[A-Za-z]", value):
        return value.isdigit()
    if re.search(r"[\d@#$%^&*+]|!.", value):
        return True
    # A key may happen to have no digit, but its case still changes in ways that spell no words.
    return len(re.findall(r"[a-z][A-Z]", value)) >= 2 and not is_name(value)


def is_opaque(value: str, match: Match | None = None) -> bool:
    """It has variety, and cannot be read as a name."""
    return " " not in value and has_variety(value) and not is_name(_unadorned(value))


def is_random(value: str, match: Match | None = None) -> bool:
    return len(value) >= 16 and is_opaque(value)


def is_like_password(value: str, match: Match | None = None) -> bool:
    """A password by its looks alone: digits with both cases or a sign, and no name, hash or address."""
    value = _unadorned(value)
    if not re.fullmatch(r"(?a)(?=\D*+\d)[\w!@#$%^&*+?.-]{7,64}+", value) or is_hash_or_uuid(value):
        return False
    if re.fullmatch(r"[A-Z][A-Za-z]++[!@#]?\d{3,}+\W*+", value):
        return has_variety(value)
    is_mixed = value not in (value.lower(), value.upper()) or re.search(r"[!$%^&*]", value)
    return bool(is_mixed) and is_opaque(value)


def is_encoded(value: str, match: Match | None = None) -> bool:
    """Base64, as opposed to a hash, a path or a rule of repeated characters."""
    return all(re.search(kind, value) for kind in ("[g-z]", "[G-Z]", r"\d")) and value.count("/") < 6


def is_key(value: str, match: Match) -> bool:
    """What is said to be a key, a token or a secret. Programs have many of those that are only names."""
    if is_opaque(value):
        return True
    is_credential = re.search(_CREDENTIAL, match.string[max(match.start() - 10, 0) : match.end()])
    return bool(is_credential) and " " not in value and has_variety(value) and not is_slug(_unadorned(value))


def is_named(value: str, match: Match) -> bool:
    """The value of a name that holds a telling word. `PASSWORD_HASHER` is a hasher, so its value has to convince."""
    if re.fullmatch(_SAME_THING, match["rest"]):
        return is_literal(value)
    bare = _unadorned(value)
    return has_variety(value) and len(bare) > 6 and not (bare.isdigit() or is_slug(bare))


def is_assigned(value: str, match: Match) -> bool:
    """The value of a name such as `password` or `token`, which may also be code, a type or the start of a sentence."""
    name, sign, bare = match["name"], match["sign"], _unadorned(value)
    if not is_named(value, match) or re.fullmatch(_SETTING, f"{name}{sign}{value}"):
        return False
    if _is_quoted(match):
        return True
    if sign == "=" and name.isupper():
        return not re.fullmatch(r"[~.]*+/.*|(?:process|os)\.env.*", value)
    if name.lower() == "token" and sign != "=" and (_follows_a_word(match) or is_slug(bare)):
        return is_key(value, match)
    if has_variety(value):
        return True
    if is_code_or_location(bare) or is_term(bare) or re.fullmatch(_VARIABLE, bare):
        return False
    # In a settings file, `password: top-secret` is meant literally.
    if is_ordinary_word(bare) and ("-" not in bare or _follows_a_word(match) or value.endswith(".")):
        return False
    if sign == "=":
        return True
    return (name.isupper() or len(value) >= 12 or "token" not in name.lower()) and _ends_statement(match)


def is_stated(value: str, match: Match) -> bool:
    """What follows "the password is": a plain word counts when it is quoted or ends the sentence."""
    if has_variety(value):
        return True
    bare = _unadorned(value)
    if not is_literal(value) or is_code_or_location(bare) or is_term(bare):
        return False
    if _is_quoted(match):
        return "-" in bare or not (is_ordinary_word(bare) or re.fullmatch(r"[A-Z]++_[A-Z_]++", bare))
    is_ordinary = is_ordinary_word(bare) or re.fullmatch(r"[A-Z]++_[A-Z_]++", bare)
    return len(bare) >= 4 and not is_ordinary and _ends_statement(match)


def is_no_term(value: str, match: Match) -> bool:
    """In another script a plain word in Latin letters is the password, unless it is a term such as `bcrypt`."""
    return is_literal(value) and not (is_term(value) or re.fullmatch(r"[bs]crypt", value))


def is_plain_password(value: str, match: Match) -> bool:
    """In a place that only a password takes, any word counts but those that an example would use."""
    return is_literal(value) and not re.fullmatch(_VARIABLE, value)


def is_login(value: str, match: Match) -> bool:
    """The second half of `user:password`, but not of `1000:1000`."""
    return is_literal(value) and not (value.isdigit() and match["user"].isdigit())


def _unadorned(value: str) -> str:
    """Without Markdown's bold type and the sentence's punctuation."""
    return value.rstrip(".").removeprefix("(").removeprefix("**").removesuffix("**")


def _is_quoted(match: Match) -> bool:
    return match.end() > match.end(match.lastindex or 0)


def _follows_a_word(match: Match) -> bool:
    return bool(re.fullmatch(r"[A-Za-z] ", match.string[max(match.start() - 2, 0) : match.start()]))


def _ends_statement(match: Match) -> bool:
    following = match.string[match.end() : match.end() + 8].lstrip(" \t")
    return not following or following.startswith(("\n", "\r", "\\n", "#", ".", ",", ";", "}", '"', "'", "`", "and "))
