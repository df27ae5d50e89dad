"""Secrets that their own shape gives away, wherever they stand.

Many of the prefixes and lengths are facts learnt from the rules of gitleaks. The patterns are our own.
"""

import re

from curator.redaction.ordinary_values import is_name
from curator.redaction.pattern import SecretPattern, words
from curator.redaction.secret_values import Match, always, is_encoded, is_random

# A token begins a word, or follows an escaped line break or an escaped `=`.
_START = r"(?a)(?:(?<![A-Za-z\d])|(?<=\\[nt])|(?<=%3D))"
# The dot comes last so that a sentence keeps its full stop.
_REST = r"[\w+/=~-]*+(?:\.[\w+/=~-]++)*+"

# Prefixes that a run of 12 or more characters follows. `_is_prefixed_key` finds most others without a list.
PREFIXES = {
    "code host": "glpat-|glrt-|gldt-|glptt-|glcbt-|glffct-|glft-|glimt-|glagent-|gloas-|glsoat-|GR1348941|ATATT|ATCTT"
    "|ATBB|sgp_|squ_|sqp_|sqa_",
    "registry": "npm_|pypi-Ag|dckr_pat_|dckr_oat_|rubygems_|CLOJARS_|AKCp|cmVmd",
    "model provider": "hf_|api_org_|gsk_|r8_|xai-|pplx-|nvapi-|tvly-|lsv2_|ABSK|bedrock-api-key-",
    "cloud": "AIza|ya29.|GOCSPX-|1//0|AQ.Ab|LTAI|AQVN|dop_v1_|doo_v1_|dor_v1_|HRKU-|fo1_|fm1a_|fm1r_|fm2_|tk-us-|pul-"
    "|sha256~|tskey-|dnkey-|ico-",
    "database": "sbp_|sb_secret_|pscale_tkn_|pscale_pw_|pscale_oauth_|pnu_",
    "vault": "hvs.|hvb.|hvr.|dp.st.|dp.pt.|dp.sa.|dp.ct.|ops_eyJ|AGE-SECRET-KEY-",
    "monitoring": "sntrys_|sntryu_|glsa_|glc_|dt0c01.|NRAK-|NRII-",
    "commerce": "shpat_|shpss_|shpca_|shppa_|sq0atp-|sq0csp-|FLWSECK-|FLWSECK_TEST-|EZAK|EZTK"
    "|duffel_test_|duffel_live_|shippo_test_",
    "service": "SG.|xkeysib-|xsmtpsib-|lin_api_|ntn_|PMAK-|tfp_|rdme_|fio-u-|p8e-|s-s4t2|sm_aat_|sm_pat_|sm_sat_",
}

# Name, gates, regex and sample of the tokens that a prefix alone does not describe.
_SHAPES = (
    ("GitHub token", "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_", r"(?:gh[pousr]|github_pat)_\w{16,}+", "ghp_{}"),
    ("sk- key", "sk-", r"sk-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}+", "sk-ant-{}"),
    ("payment key", "k_live_|k_test_|k_prod_|whsec_", r"(?:[sr]k_(?:live|test|prod)|whsec)_\w{10,}+", "sk_live_{}"),
    ("Slack token", "xox|xapp-", r"(?:xoxe\.)?(?:xox[a-z]|xapp)-[\w-]{8,}+", "xoxb-{}"),
    (
        "AWS key id",
        "akia|asia|abia|acca|a3t",
        r"A(?:[KSB]IA|CCA|3T[A-Z\d])[A-Z\d]{16,}+[A-Za-z\d]*+",
        "AKIA" + "MADEUP00" * 2 + "{}",
    ),
    ("Azure client secret", "q~", r"[\w~.]{3}\dQ~[\w~.-]{30,}+", "abc8" + "Q~{}"),
    ("Telegram bot token", ":aa", r"(?:bot)?\d{8,12}+:AA[\w-]{30,}+", "123456789:AA{}"),
    ("Meta or Square token", "eaa", r"EAA(?=[\w-]{0,60}[a-z])[A-Z][\w-]{22,}+", "EAA" + "M{}{}"),
    ("ClickHouse key", "4b1d", r"4b1d(?=[a-z\d]{0,37}[A-Z])[A-Za-z\d]{38,}+", "4b1d{}{}"),
    ("Terraform token", ".atlasv1.", r"[A-Za-z\d]{14}\.atlasv1\.[\w=-]{30,}+", "a" * 14 + ".atlasv1.{}"),
    ("1Password secret key", "a3-", r"A3(?:-[A-Z\d]{5,11}+){5,6}+", "A3" + "-MADEUP" * 6),
    ("Octopus key", "api-", r"API-(?=[A-Z]{0,30}\d)[A-Z\d]{25,}+", "API-" + "MADEUP7" * 4),
    ("Airtable token", "pat", r"pat[A-Za-z\d]{14}\.[a-f\d]{64}", "pat" + "a" * 14 + "." + "0f" * 32),
    ("Databricks token", "dapi", r"dapi[a-f\d]{32,}+(?:-\d)?", "dapi" + "0f" * 16),
    ("Mailgun key", "key-", r"(?<![_-])key-[a-f\d]{32}\b", "key-" + "0f" * 16),
    ("Mailchimp key", "-us", r"[a-f\d]{32}-us\d{1,2}\b", "0f" * 16 + "-us" + "1"),
    ("Cloudflare origin key", "v1.0-", r"v1\.0-[a-f\d]{24}-[a-f\d]{100,}+", "v1.0-" + "0f" * 12 + "-" + "0f" * 73),
    ("MaxMind key", "_mmk", r"[A-Za-z\d]{6}_[A-Za-z\d]{20,40}+_mmk", "abcdef_{}_mmk"),
    (
        "Harness key",
        "pat.|sat.",
        r"[ps]at\.[\w-]{22}\.[A-Za-z\d]{24}\.\w++",
        "pat." + "a" * 22 + "." + "b" * 24 + ".{}",
    ),
    ("JSON web token", "eyj", r"eyJ[\w-]{10,}+(?:\.[\w-]++){0,4}+=*+", "eyJ{}.eyJ{}.{}"),
    ("JSON web token in Base64", "zxlk", r"ZXlK[\w+/-]{30,}+=*+", "ZXlK{}{}"),
)

# Prefixes of checksums, and of the ids that model providers give to calls and messages.
_NO_KEY = r"sha\d*+|md5|blake\w*+|hash|id|call|toolu|srvtoolu|msg|req|resp|chatcmpl|gen|pk|pub|public|\w*publishable"
_TELLING = r"(?:^|[_-])(?:secret|token|apikey|sk|pat|tkn|live)[_-]"


def _is_prefixed_key(value: str, match: Match) -> bool:
    """Most vendors issue a short prefix and a long random run. Ids look alike, but are shorter or of one case."""
    prefix, run = match["prefix"], value.rstrip("=")
    if is_name(run) or any(re.fullmatch(_NO_KEY, part) for part in re.split("[_-]", prefix)):
        return False
    longest = max(re.split("[_/-]", run), key=len)
    if re.search(_TELLING, prefix) and (len(longest) >= 32 or (len(longest) >= 16 and _has_random_case(run))):
        return True
    return len(run) >= 32 and len(longest) >= 16 and _has_random_case(run)


def _has_random_case(run: str) -> bool:
    """In random text about half of the letters are capitals. In camel case far fewer are."""
    capitals, small = len(re.findall("[A-Z]", run)), len(re.findall("[a-z]", run))
    return small * 5 > capitals > small / 5 and bool(re.search(r"\d", run) or capitals * 2 > small)


def _is_generated(value: str, match: Match) -> bool:
    """`npm_config_cache_folder` and `hf_hub_download_file` begin as tokens do."""
    body = value[len(match["prefix"]) :]
    return not is_name(body) and not re.fullmatch(r"[a-z_./=-]++|[A-Z_]++|[\W\d]++", body)


def _listed(kind: str, prefixes: str) -> SecretPattern:
    any_prefix = "|".join(map(re.escape, words(prefixes)))
    return SecretPattern(
        f"{kind} token",
        words(prefixes.lower()),
        rf"{_START}((?P<prefix>{any_prefix})(?=[\w+/=.~-]{{12}}){_REST})",
        words(prefixes)[0] + "{}",
        _is_generated,
    )


VENDOR_TOKENS = (
    *(_listed(kind, prefixes) for kind, prefixes in PREFIXES.items()),
    *(SecretPattern(name, words(gates), _START + regex, sample, always) for name, gates, regex, sample in _SHAPES),
    SecretPattern(
        "prefixed key",
        ("_", "-"),
        r"(?a)(?<![\w/.+-])(?P<prefix>(?:[a-z][a-z\d]{1,11}+[_-]){1,3}+)([\w+/-]{16,}+=*+)(?!\.[a-z]{1,4}\b)",
        "acme_{}",
        _is_prefixed_key,
    ),
    SecretPattern(
        "AWS secret beside its id",
        ("akia", "asia"),
        r"""A[KS]IA[A-Z\d]{16}[\s"'`,:;|/]{1,12}+([A-Za-z\d+/]{30,}+)""",
        "AKIA" + "MADEUP00" * 2 + ",{}",
    ),
    SecretPattern("Meta app token", ("|",), r"\|(?<=\d{15}\|)([\w-]{27,}+)", "1" * 15 + "|{}", is_random),
    SecretPattern(
        "password hash",
        words("$2a$|$2b$|$2y$|$apr1$|$5$|$6$|$y$|$argon2"),
        r"\$(?:2[aby]|apr1|[56y]|argon2(?:id|i|d))\$([\w$=,./+]{24,}+)",
        "shop:$2b" + "$12${}",
        always,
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
