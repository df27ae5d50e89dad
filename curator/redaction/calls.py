"""Secrets that code passes as arguments, where only the function's name says what they are."""

import re

from curator.redaction.ordinary_values import is_slug
from curator.redaction.pattern import QUOTED, SECRET_NAME, SecretPattern, words
from curator.redaction.secret_values import Match, has_variety, is_key, is_like_password, is_plain_password

_LOGS_IN = "auth|login|log_in|signin|sign_in|cred|connect|bind|pdo|ftp|createuser|create_user"
_QUOTES = ('"', "'")
_OPEN_CALL = rf"(?i)(?:{_LOGS_IN})\w*+[\"']?(?: ?[=:] ?[(\[]| ?\()(?:[^()\[\]]|\([^()]*+\))*+\Z"


def _is_argument_of_a_login(value: str, match: Match) -> bool:
    """Hosts, users and databases stand in the same list, so the value has to look like a password."""
    before = match.string[max(match.start() - 200, 0) : match.start()]
    return is_like_password(value) and bool(re.search(_OPEN_CALL, before))


def _is_sole_argument(value: str, match: Match) -> bool:
    """`getSecret("db-2")` takes the name of a secret, and `setPassword("...")` the thing itself."""
    if "pass" in match["name"].lower():
        return has_variety(value) and not is_slug(value)
    return is_key(value, match) and not re.search(r"(?i)(?:get|read|fetch|load)_?\Z", _before(match))


def _before(match: Match) -> str:
    return match.string[max(match.start() - 8, 0) : match.start()]


CALLS = (
    SecretPattern(
        "pair of user and password",
        words("auth|login|cred"),
        r"""(?i)(?:(?:\bauth|credentials|creds)["']? ?[=:] ?[(\[]|(?:(?:basic|digest)_?auth|\blogin|credentials?)\()"""
        rf"""\s*+(?:\\?["'][^"'\n]{{0,80}}+["']|\w++(?:\.\w++)*+),\s*+(?:{QUOTED})(?=\s*+[)\]])""",
        "get(url, auth=('shop', '{}'))",
        is_plain_password,
        marks=_QUOTES,
    ),
    SecretPattern(
        "argument of a login",
        words(_LOGS_IN),
        rf",\s{{0,40}}+b?(?:{QUOTED})",
        "connect('db', 'shop', '{}', 'orders')",
        _is_argument_of_a_login,
        marks=_QUOTES,
    ),
    SecretPattern(
        "user and password in one string",
        words("auth|cred|btoa|base64|b64|userpwd"),
        r"""(?i)(?:auth|cred|btoa|base64|b64|userpwd)[^\n]{0,30}?["'][\w.@-]{1,64}+:([^\s"']{1,64}+)["']""",
        "btoa('shop:{}')",
        is_like_password,
        marks=_QUOTES,
    ),
    SecretPattern(
        "sole argument",
        words("pass|secret|token|key"),
        rf"""(?i)(?P<name>{SECRET_NAME})(?:["'\]]{{1,3}}+\)\.(?:fill|type|send_?keys))?\((?:{QUOTED})""",
        "client.setPassword('{}')",
        _is_sole_argument,
        marks=('("', "('", "(\\"),
    ),
)
