"""Secrets that their own shape gives away, wherever they stand."""

from curator.redaction.pattern import SecretPattern, words
from curator.redaction.secret_values import always, is_encoded

_TOKENS = (
    ("GitHub token", "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_", r"(?:gh[pousr]|github_pat)_\w{16,}+", "ghp_{}"),
    ("GitLab token", "glpat-|glrt-|gldt-|glptt-", r"gl(?:pat|rt|dt|ptt)-[\w.-]{16,}+", "glpat-{}"),
    ("model provider key", "sk-", r"sk-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}+", "sk-ant-{}"),
    ("payment key", "k_live_|k_test_|whsec_", r"(?:[sr]k_(?:live|test)|whsec)_\w{10,}+", "sk_live_{}"),
    ("Slack token", "xox|xapp-", r"(?:xox[a-z]|xapp)-[\w-]{10,}+", "xoxb-{}"),
    ("AWS key id", "akia|asia", r"A[KS]IA[A-Z\d]{16,}+[A-Za-z\d]*+", "AKIA" + "MADEUP00" * 2 + "{}"),
    ("Google key", "aiza|ya29.|gocspx-", r"(?:AIza|ya29\.|GOCSPX-)[\w-]{20,}+(?:\.[\w-]++)*+", "AIza{}"),
    ("registry token", "npm_|hf_|gsk_|r8_|xai-", r"(?:npm_|hf_|gsk_|r8_|xai-)[A-Za-z\d]{30,}+", "npm_{}"),
    ("PyPI token", "pypi-", r"pypi-Ag[\w-]{20,}+", "pypi-Ag{}"),
    ("SendGrid key", "sg.", r"SG\.[\w-]{16,}+\.[\w-]{16,}+", "SG.{}.{}"),
    ("Telegram bot token", ":aa", r"(?:bot)?\d{8,12}+:AA[\w-]{30,}+", "123456789:AA{}"),
    (
        "service token",
        "_v1_|shpat_|shpss_|dckr_pat_|lin_api_|sbp_|hvs.|dp.st.|sntry|ntn_|pplx-|glsa_|tskey-|atatt|age-secret-key-",
        r"(?:do[por]_v1_|shp(?:at|ss)_|dckr_pat_|lin_api_|sbp_|hvs\.|dp\.st\.|sntry[su]_|ntn_|pplx-|glsa_|tskey-|ATATT"
        r"|AGE-SECRET-KEY-)[\w=.-]{20,}+",
        "dckr_pat_{}",
    ),
    ("JSON web token", "eyj", r"eyJ[\w-]{10,}+(?:\.[\w-]++){0,4}+=*+", "eyJ{}.eyJ{}.{}"),
)


VENDOR_TOKENS = (
    *(
        SecretPattern(name, words(gates), rf"(?a)(?:(?<![A-Za-z\d])|(?<=\\[nt])|(?<=%3D)){regex}", sample, always)
        for name, gates, regex, sample in _TOKENS
    ),
    SecretPattern(
        "private key",
        ("private key",),
        r"-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
        r"(?:(?:\s|\\++[nr])*+(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]++|[A-Za-z\d+/=]{16,}+"
        r"|[A-Za-z\d+/=]++(?=\s*+(?:-----|\\|\Z)|\r?\n)))*+(?:(?:\s|\\++[nr])*+-----END [A-Z\d ]{0,50}+-----)?",
        "-----BEGIN " + "PRIVATE KEY-----\n{}\n{}\n-----END PRIVATE KEY-----",
        always,
    ),
    SecretPattern(
        "end of a private key",
        ("private key",),
        r"(?<![A-Za-z\d+/=])([A-Za-z\d+/=]++)(?:\r?\n|\\n)-----END [A-Z\d ]{0,30}PRIVATE KEY",
        "{}\n-----END PRIVATE KEY-----",
    ),
    SecretPattern(
        "line of key material",
        ("\n",),
        r"(?m)^(?:[ \t\d]{0,12}[\t→:]|[ >+-]{0,12}+)([A-Za-z\d+/=]{60,}+)\r?$",
        "key.pem:\n{}{}\n",
        is_encoded,
    ),
)
