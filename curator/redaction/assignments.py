"""Secrets that code, a setting or a header gives a name."""

import re

from curator.redaction.languages import FOREIGN_PASSWORD
from curator.redaction.pattern import (
    ARGUMENT,
    NAME_END,
    NAME_GATES,
    NOT_A_SECRET_KEY,
    SECRET_NAME,
    SIGN,
    SIGN_MARKS,
    VALUE,
    WORD_START,
    SecretPattern,
    words,
)
from curator.redaction.secret_values import Match, has_variety, is_assigned, is_key, is_named, is_random

_KEY_NAME = (
    rf"{WORD_START}(?:key{NOT_A_SECRET_KEY}|auth|sig|signature|salt|session(?:_?id)?|sid|pat|jwt|dsn|bearer|secrets)"
    + NAME_END
)
# The lines below, for as long as they keep the first one's indentation.
_BLOCK = r"\r?\n(?P<indent>[ \t]++)([^\r\n]++(?:\r?\n(?P=indent)[^\r\n]++)*+)"


def _is_in_a_secret(value: str, match: Match) -> bool:
    """`kind` may stand before or after `data`, anywhere in the same YAML document."""
    before = match.string[max(match.start() - 2000, 0) : match.start()].rpartition("\n---")[2]
    after = match.string[match.end() : match.end() + 200].partition("\n---")[0]
    return bool(re.search(r"kind: Secret\b", before + after))


def _is_random_key(value: str, match: Match) -> bool:
    """Coding agents name their sessions by UUID, and people quote those all the time."""
    names_a_session = match[0].lower().startswith("session") and re.search(r"-[a-f\d]{4}-[a-f\d]{12}", value)
    return is_random(value) and not names_a_session


ASSIGNMENTS = (
    SecretPattern(
        "assignment",
        NAME_GATES,
        rf"(?i)(?P<name>{SECRET_NAME}){SIGN}{VALUE}",
        "DB_PASSWORD={}",
        is_assigned,
        marks=SIGN_MARKS,
    ),
    SecretPattern(
        "assignment in another language",
        words(FOREIGN_PASSWORD),
        rf"(?i)(?:{FOREIGN_PASSWORD})\w{{0,20}}+{SIGN}{VALUE}",
        "DB_SENHA={}",
        has_variety,
    ),
    SecretPattern(
        "short name for a password",
        ("pass", "pw", "psk"),
        rf"(?<![\w.$-])(?!PASS:)(?i:pass|pwd|pw|psk){SIGN}{VALUE}",
        "Server=db;Uid=shop;Pwd={};",
        has_variety,
        marks=SIGN_MARKS,
    ),
    SecretPattern(
        "key in the environment",
        ("_key", "_pat", "_salt"),
        rf"_(?:KEY|PAT|SALT)(?i:{NOT_A_SECRET_KEY}){NAME_END}{SIGN}{VALUE}",
        "STRIPE_KEY={}",
        is_key,
    ),
    SecretPattern(
        "random value of a key",
        words("key|auth|sig|salt|session|sid|pat=|jwt|dsn|bearer|secrets"),
        rf"(?i){_KEY_NAME}{SIGN}{VALUE}",
        "https://files.example/a?sv=1&sig={}",
        _is_random_key,
        marks=SIGN_MARKS,
    ),
    SecretPattern(
        "name and value on their own",
        NAME_GATES,
        rf"""(?i)(?P<name>{SECRET_NAME})(?:\\*+["'])?,?\s{{1,40}}+(?:\\*+["'])?value{SIGN}{VALUE}""",
        "- name: API_TOKEN\n  value: {}",
        is_named,
        marks=("value",),
    ),
    SecretPattern(
        "XML element",
        NAME_GATES,
        rf"(?i){SECRET_NAME}>([^<>\n]{{1,400}}+)</",
        "<password>{}</password>",
        is_named,
        marks=("</",),
    ),
    SecretPattern(
        "default or comparison",
        NAME_GATES,
        rf"""(?i){SECRET_NAME}(?::-|["'], ?(?=["'])| (?:\|\||\?\?|[=!]==?|<-) (?=["'])){VALUE}""",
        "os.getenv('API_KEY', '{}')",
        has_variety,
        marks=(":-", '",', "',", " || ", " ?? ", "== ", "!= ", " <- "),
    ),
    SecretPattern(
        "authorization header",
        ("authorization",),
        rf"""(?i)authorization{SIGN}(?:\\*+["'`])?(?:bearer|basic|token|bot|digest|negotiate|api-?key) {VALUE}""",
        "Authorization: Basic {}",
    ),
    SecretPattern(
        "bearer",
        ("bearer", "authorization"),
        rf"(?i)\b(?:bearer |authorization{SIGN}){VALUE}",
        "send Bearer {}",
        has_variety,
    ),
    SecretPattern(
        "cookie",
        ("cookie",),
        r"""(?i)cookie(?:\\*+["'])?(?::[ ]?|[ =])(?:\\*+["'])?[\w.-]{1,80}+="""
        r"""([^\s"'\\;]++(?:; ?[\w.-]{1,80}+=[^\s"'\\;]*+)*+)""",
        "Cookie: id={}; theme={}",
    ),
    SecretPattern(
        "YAML block",
        NAME_GATES,
        rf"(?i)(?P<name>{SECRET_NAME})[\"']?: {{1,8}}+[|>][+\d-]{{0,2}}+ *+{_BLOCK}",
        "password: |\n  {}\n  {}\nport: 1",
        is_named,
        marks=(" |", " >"),
    ),
    SecretPattern(
        "data of a Kubernetes secret",
        ("kind: secret",),
        rf"\b(?:data|stringData):{_BLOCK}",
        "kind: Secret\ndata:\n  url: {}",
        _is_in_a_secret,
    ),
    SecretPattern(
        "directive",
        words("requirepass|masterauth|rootpw|bindpw|auth_pass|env |arg "),
        rf"(?i)(?:\b(?:requirepass|masterauth|rootpw|bindpw|auth_pass)|(?<![^\s])(?:ENV|ARG) \w{{0,40}}?{SECRET_NAME})"
        rf"[ \t]{{1,40}}+{ARGUMENT}",
        "requirepass {}",
        has_variety,
        marks=(*NAME_GATES, "masterauth"),
    ),
    SecretPattern(
        "property list",
        ("</key>",),
        rf"(?i){SECRET_NAME}</key>\s{{0,40}}+<string>([^<\n]++)",
        "<key>Password</key><string>{}</string>",
        is_named,
    ),
)
