"""Secrets that are stated in prose."""

from curator.redaction.languages import (
    AS,
    BECOMES,
    FOR,
    FOREIGN_KEY,
    FOREIGN_PASSWORD,
    IS,
    KEY,
    NOW,
    OTHER_SCRIPT_KEY,
    OTHER_SCRIPT_PASSWORD,
    PASSWORD,
)
from curator.redaction.pattern import NOT_A_SECRET_KEY, SecretPattern, words
from curator.redaction.secret_values import (
    Check,
    has_variety,
    is_key,
    is_like_password,
    is_no_term,
    is_random,
    is_stated,
)

_SPOKEN = (
    r"""(?:["'`“‘«„「『] ?([^\s"'`“”’»」』][^\n"'`“”’»」』]{0,200}+)["'`“”’»」』]"""
    r"""|((?:[!#-&*+\--9=@-Z^_a-z~]|[,:;?()](?=[A-Za-z\d]))+)(?<![.!])(?<!\$(?=\{)))"""
)
# What may stand between a colon and a pasted value: the end of bold type, blank lines, a fence and indentation.
_BELOW = r"(?:\*\*)? ?(?:\r?\n){0,3}+(?:```\w{0,12}+\r?\n)?[ \t]{0,16}+"
_OWNER = rf"(?: (?:{FOR})(?: [^\s,;:]{{1,40}}+){{1,4}}?)?"
_IS = rf"(?:(?: (?:{IS})(?: (?:{NOW}))?\b(?: ?:)?|:| ?=| ?[-=]>| →) |(?: is)? ?:{_BELOW}| ?[是为為は은는] ?)"
_OTHER_SCRIPT_IS = r"(?:[^\n!-~。，、]{0,24}+(?:[:=-] {0,2}+)?)"


def _statements(thing: str, stems: str, ending: str, is_secret: Check) -> tuple[SecretPattern, ...]:
    """The ways to say what a `thing` is. `ending` is what may follow one of its `stems`."""
    gates, word, sample = words(stems), rf"(?:{stems}){ending}", words(stems)[0]
    return (
        SecretPattern(
            f"stated {thing}",
            gates,
            rf"(?i){word}{_OWNER}(?:\*\*)?{_IS}{_SPOKEN}",
            f"the {sample} for staging is {{}}",
            is_secret,
        ),
        SecretPattern(
            f"changed {thing}",
            gates,
            rf"(?i){word}(?: should| will| must| is set)? (?:{BECOMES}) {_SPOKEN}",
            f"I set the {sample} to {{}}",
            is_secret,
        ),
        # The lookahead keeps one telling word from being taken for the value of another, as in "secret key".
        SecretPattern(f"named {thing}", gates, rf"(?i){word} (?!{word}\b){_SPOKEN}", f"use {sample} {{}}", is_secret),
    )


# Each group has patterns of its own, so that English text compiles and runs no others.
SENTENCES = (
    *_statements("password", PASSWORD, "(?:['’]?s|nya|et)?", has_variety),
    *_statements("password in another language", FOREIGN_PASSWORD, r"[^\W\d_]{0,5}+", has_variety),
    *_statements("key", KEY, rf"{NOT_A_SECRET_KEY}s?(?: d?'?api)?", is_key),
    *_statements("key in another language", FOREIGN_KEY, r"[^\W\d_]{0,3}+(?: d?'?api| secreta| secrète)?", is_key),
    SecretPattern(
        "plain word as a password",
        words(PASSWORD),
        rf"(?i)\b(?:{PASSWORD}){_OWNER} (?:is|was)(?: now| still| just)?:? {_SPOKEN}",
        "the password for staging is {}.",
        is_stated,
    ),
    # This one knows no grammar, so it serves every language whose word for a password is listed.
    SecretPattern(
        "password a few words on",
        words(f"{PASSWORD}|{FOREIGN_PASSWORD}|pw |pwd |pass is|mdp"),
        rf"(?i)(?:{PASSWORD}|{FOREIGN_PASSWORD}|\b(?:pwd?|mdp|pass(?= is))\b)[^\W\d_]{{0,5}}+[,:]?"
        rf"(?: (?:(?:[^\W\d]|['’()-]){{1,24}}+|\d)[,:]?(?= )){{0,7}}+[ \t]{{1,16}}+\(?{_SPOKEN}",
        "the password that we all use here: {}",
        is_like_password,
    ),
    SecretPattern(
        "password after a long label",
        words(PASSWORD),
        rf"(?i)(?:{PASSWORD}) [^\n.:]{{1,120}}+: {_SPOKEN}",
        "password for the 2nd account (ask if it has expired): {}",
        is_like_password,
    ),
    SecretPattern(
        "user, then pass",
        words(" pass| pw"),
        rf"(?i)\b(?:user(?:name)?|login):? \S{{1,80}}+(?: and| /)? (?:pass|pwd?):? {_SPOKEN}",
        "with user shop and pass {}",
        has_variety,
    ),
    SecretPattern(
        "PIN",
        words("pin |pin:"),
        rf"\bPIN(?: code)?{_OWNER}{_IS}(\d{{4,12}}+)\b",
        "the PIN for the card is 7391" + "84",
    ),
    SecretPattern(
        "seed of one-time passwords",
        words("2fa|mfa|otp"),
        rf"(?i:2fa|mfa|otp)[ _-](?i:seed|secret|key){_OWNER}{_IS}([A-Z2-7]{{16,}}+)",
        "my 2FA seed is " + "MADEUP23" * 3,
    ),
    SecretPattern(
        "recovery phrase",
        words("seed phrase|recovery phrase|mnemonic"),
        rf"(?i:seed phrase|recovery phrase|mnemonic){_OWNER}{_IS}"
        r"[\"'`]?([a-z]{3,8}+(?: [a-z]{3,8}+\b){11,23}+)",
        "seed phrase:" + " made upon" * 6,
    ),
    SecretPattern(
        "secret on the next line",
        words(f"{PASSWORD}|{KEY}"),
        rf"(?i)\b(?:{PASSWORD}|{KEY}){NOT_A_SECRET_KEY}(?: is)?(?= ?\r?\n){_BELOW}([\w+/=-]++)(?=\r?\n|\Z)",
        "here is my key\n\n{}",
        is_random,
    ),
    SecretPattern(
        "password before its name",
        words(f"{PASSWORD}|{FOREIGN_PASSWORD}"),
        rf"(?i)(?<!\S){_SPOKEN}!{{0,3}}+ (?:{AS}) (?:\w{{1,20}}+ ){{0,2}}?"
        rf"(?:{PASSWORD}|{FOREIGN_PASSWORD})\b(?![ -]hash)",
        "use {} as the password",
        has_variety,
    ),
    SecretPattern(
        "key before its name",
        words(" as the | as my | as a | is the | is my "),
        rf"(?i)(?<!\S){_SPOKEN} (?:as|is) (?:the |my |an? )?(?:\w{{1,20}}+ )?(?:token|key|secret)\b{NOT_A_SECRET_KEY}",
        "use {} as the token",
        is_key,
        marks=words(KEY),
    ),
    SecretPattern(
        "stated login",
        words("login|log in|sign in|cred"),
        rf"(?i)\b(?:log ?in|sign in|credentials|creds){_OWNER}(?: with| as| is| are|:) "
        rf"[\w.@+-]{{1,80}}+(?: / |[/:]){_SPOKEN}",
        "log in with admin / {}",
        has_variety,
    ),
    SecretPattern(
        "login of a usual account",
        words("admin/|admin:|admin /|root/|root:|root /"),
        rf"(?<![\w/.:-])(?:admin|root)(?: / |[/:]){_SPOKEN}",
        "try admin/{}",
        is_like_password,
    ),
    SecretPattern(
        "plain word as a password in another script",
        words(OTHER_SCRIPT_PASSWORD),
        rf"(?i)(?:{OTHER_SCRIPT_PASSWORD}) ?(?:是|为|為|は|은|는|：|:|ь:|ь —) ?{_SPOKEN}(?! ?[をでに中里])",
        "数据库密码是{}。",
        is_no_term,
    ),
    SecretPattern(
        "password in another script",
        words(OTHER_SCRIPT_PASSWORD),
        rf"(?i)(?:{OTHER_SCRIPT_PASSWORD}){_OTHER_SCRIPT_IS}{_SPOKEN}",
        "пароль от базы: {}",
        has_variety,
    ),
    SecretPattern(
        "key in another script",
        words(OTHER_SCRIPT_KEY),
        rf"(?i)(?:{OTHER_SCRIPT_KEY}){_OTHER_SCRIPT_IS}{_SPOKEN}",
        "мой токен — {}",
        is_key,
    ),
)
