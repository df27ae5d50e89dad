"""Secrets that are known by their position in an address, a connect string or a file of logins."""

from curator.redaction.pattern import ARGUMENT, SecretPattern, words
from curator.redaction.secret_values import (
    Match,
    has_variety,
    is_like_password,
    is_plain_password,
    is_random,
)


def _is_pgpass_password(value: str, match: Match) -> bool:
    """Output of `grep -n` has the same colons, so a plain word counts only after a port that PostgreSQL uses."""
    if match["port"] == "*" or "543" in match["port"] or match["port"] == "6432":
        return is_plain_password(value, match)
    return has_variety(value)


CONNECTIONS = (
    SecretPattern(
        "password in a URL",
        ("://",),
        r"""://[^\s/:"']{0,200}+:(?!\d{1,5}+[/?])((?:[^\s@"':]|:(?!//)|@(?=[^\s@/"']{0,200}+@))++)@""",
        "postgres://shop:{}@db.example/shop",
    ),
    SecretPattern(
        "token in a URL", ("://",), r"://([\w.%-]{16,}+)(?::[\w-]{0,20}+)?@", "https://{}@git.example/a", is_random
    ),
    SecretPattern("password in a data source", ("@tcp(",), r":([^\s:@]++)@tcp\(", "shop:{}@tcp(db.example:3306)/shop"),
    SecretPattern(
        "webhook",
        ("hook",),
        r"(?:hooks\.slack\.com/\w++|discord(?:app)?\.com/api/webhooks|webhook\.office\.com/\w++|hooks\.zapier\.com/hooks"
        r"|open-apis/bot/v2/hook)/([\w@/-]++)",
        "https://hooks.slack.com" + "/services/T0/B0/{}",
    ),
    SecretPattern(
        "login before a host",
        ("@",),
        r"(?<![\w./:@-])[\w.-]{1,64}+[:/]([^\s\"'`@/:]{7,64}+)@(?!sha\d|v?\d++(?:\.\d++){0,2}+(?!\.?\d))[\w(/]",
        "shop:{}@db.example",
        is_like_password,
    ),
    SecretPattern(
        "ODBC password in braces",
        ("pwd={", "password={"),
        r"(?i)(?:pwd|password)=\{([^{}\n]++)\}",
        "PWD={{}};",
        has_variety,
    ),
    SecretPattern(
        "Oracle login",
        words("sqlplus|sqlldr|expdp|impdp|rman |userid=|jdbc:oracle"),
        r"(?i)(?:\b(?:sqlplus|sqlldr|expdp|impdp|rman)(?: -\w{1,12}+| target)*+ |userid=|jdbc:oracle:\w{1,8}+:)"
        r"[\"']?[\w$#]{1,64}+/(?:\\?\"([^\"\\\n]++)|([^\s\"'`@/]++)(?!/))",
        "sqlplus shop/{}@db",
        is_plain_password,
    ),
    SecretPattern(
        "CONNECT statement",
        ("conn",),
        r"(?i)\bconn(?:ect)? (?:[\w$#]{1,64}+/(?=[^\s@]{1,64}+(?:@| as sys))|to \w{1,64}+ user \w{1,64}+ using )"
        r"([^\s\"'`@;]++)",
        "connect shop/{}@db",
        is_plain_password,
    ),
    SecretPattern(
        "line of .pgpass",
        (":",),
        r":(?P<port>\d{4,5}+|\*):(?:[A-Za-z_][\w-]{0,62}+|\*):(?:[A-Za-z_][\w.@-]{0,80}+|\*):"
        r"((?:[^\s:\\\"'`]|\\[:\\])++)(?!:)",
        "db.example:5432:shop:app:{}",
        _is_pgpass_password,
    ),
    SecretPattern(
        "entry of .netrc",
        ("machine", "default"),
        rf"\b(?:machine\s++\S{{1,200}}+|default)\s++(?:(?:login|user|port|account)\s++\S{{1,200}}+\s++){{1,3}}+"
        rf"password\s++{ARGUMENT}",
        "machine git.example\n  login shop\n  password {}",
        is_plain_password,
        marks=("password",),
    ),
)
