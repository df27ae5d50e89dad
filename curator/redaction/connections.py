"""Secrets that are known by their position in an address, a connect string or a file of logins."""

from curator.redaction.pattern import SecretPattern
from curator.redaction.secret_values import is_random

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
)
