"""Secrets that code, a setting or a header gives a name."""

from curator.redaction.pattern import NAME_END, NAME_GATES, SECRET_NAME, SIGN, VALUE, WORD_START, SecretPattern, words
from curator.redaction.secret_values import has_variety, is_assigned, is_random

_KEY_NAME = rf"{WORD_START}(?:key|auth|sig|signature|salt|session(?:_?id)?|sid|pat|jwt|dsn|bearer|secrets){NAME_END}"

ASSIGNMENTS = (
    SecretPattern(
        "assignment", NAME_GATES, rf"(?i)(?P<name>{SECRET_NAME}){SIGN}{VALUE}", "DB_PASSWORD={}", is_assigned
    ),
    SecretPattern(
        "short name for a password",
        ("pass", "pw"),
        rf"(?<![\w.$-])(?!PASS:)(?i:pass|pwd|pw){SIGN}{VALUE}",
        "Server=db;Uid=shop;Pwd={};",
        has_variety,
    ),
    SecretPattern(
        "key in the environment",
        ("_key", "_pat", "_salt"),
        rf"_(?:KEY|PAT|SALT){NAME_END}{SIGN}{VALUE}",
        "STRIPE_KEY={}",
        has_variety,
    ),
    SecretPattern(
        "random value of a key",
        words("key|auth|sig|salt|session|sid|pat=|jwt|dsn|bearer|secrets"),
        rf"(?i){_KEY_NAME}{SIGN}{VALUE}",
        "https://files.example/a?sv=1&sig={}",
        is_random,
    ),
    SecretPattern(
        "name and value on their own",
        NAME_GATES,
        rf"""(?i)(?P<name>{SECRET_NAME})(?:\\*+["'])?,?\s{{1,40}}+(?:\\*+["'])?value{SIGN}{VALUE}""",
        "- name: API_TOKEN\n  value: {}",
    ),
    SecretPattern("XML element", NAME_GATES, rf"(?i){SECRET_NAME}>([^<>\n]{{1,400}}+)</", "<password>{}</password>"),
    SecretPattern(
        "default of a variable",
        NAME_GATES,
        rf"""(?i){SECRET_NAME}(?::-|["'], ?(?=["'])| (?:\|\||\?\?) (?=["'])){VALUE}""",
        "os.getenv('API_KEY', '{}')",
        has_variety,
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
)
