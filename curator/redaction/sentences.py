"""Secrets that are stated in prose."""

from curator.redaction.languages import FOREIGN_PASSWORD, KEY, OTHER_SCRIPT_KEY, OTHER_SCRIPT_PASSWORD, PASSWORD
from curator.redaction.pattern import (
    SecretPattern,
    words,
)
from curator.redaction.secret_values import (
    has_variety,
    is_random,
    is_stated,
)

_SPOKEN = (
    r"""(?:["'`“‘«„「『] ?([^\s"'`“”’»」』][^\n"'`“”’»」』]{0,200}+)["'`“”’»」』]"""
    r"""|((?:[!#-&*+\--9=@-Z^_a-z~]|[,:;?()](?=[A-Za-z\d]))+)(?<![.!]))"""
)
_IS = r"(?:(?: (?:is|was|es|é|est|ist|lautet)(?: now| still| just)?\b(?: ?:)?|:| =) )"
# What may stand between a colon and a pasted value: the end of bold type, blank lines and a fence.
_BELOW = r"(?:\*\*)? ?(?:\r?\n){0,3}+(?:```\w{0,12}+\r?\n)?"
_BECOMES = r"(?: (?:to|as|of|be|a|por|para|par|auf|-|—) )"
_OWNER = r"(?: (?:for|of|to|on|de|del|do|da|du|para|pour|für|von|zum?)(?: [^\s,;:]{1,40}+){1,4}?)?"
_OTHER_SCRIPT_IS = r"(?:[^\n!-~。，、]{0,24}+(?:[:=-] {0,2}+)?)"


SENTENCES = (
    SecretPattern(
        "stated password",
        words(PASSWORD),
        rf"(?i)\b(?:{PASSWORD}){_OWNER} (?:is|was)(?: now| still| just)?:? {_SPOKEN}",
        "the password for staging is {}.",
        is_stated,
    ),
    SecretPattern(
        "stated secret",
        words(f"{PASSWORD}|{FOREIGN_PASSWORD}|{KEY}"),
        rf"(?i)(?:{PASSWORD}|{FOREIGN_PASSWORD}|{KEY})s?(?: d?'?api| secreta| secrète)?{_OWNER}(?:\*\*)?"
        rf"(?:{_IS}|(?: is)? ?:{_BELOW}| ?[是为為は은는] ?){_SPOKEN}",
        "la contraseña de prueba es {}",
        has_variety,
    ),
    SecretPattern(
        "secret on the next line",
        words(f"{PASSWORD}|{KEY}"),
        rf"(?i)\b(?:{PASSWORD}|{KEY})(?: is)?(?= ?\r?\n){_BELOW}([\w+/=-]++)(?=\r?\n|\Z)",
        "here is my key\n\n{}",
        is_random,
    ),
    SecretPattern(
        "changed secret",
        words(f"{PASSWORD}|{FOREIGN_PASSWORD}|{KEY}"),
        rf"(?i)(?:{PASSWORD}|{FOREIGN_PASSWORD}|{KEY})(?: should| will| must| is set)?{_BECOMES}{_SPOKEN}",
        "I set the password to {}",
        has_variety,
    ),
    SecretPattern(
        "named secret",
        words(f"{PASSWORD}|{FOREIGN_PASSWORD}|{KEY}"),
        rf"(?i)(?:{PASSWORD}|{FOREIGN_PASSWORD}|(?:api|access|secret|licen[cs]e)[ _-]?key"
        rf"|(?<!design )(?:{KEY})(?= .?[\w+/=-]{{12}})) {_SPOKEN}",
        "log in with password {}",
        has_variety,
    ),
    SecretPattern(
        "secret before its name",
        words(" as the | as my | as a | as password| is the | is my "),
        rf"(?i)(?<!\S){_SPOKEN} (?:as|is) (?:the |my |an? )?(?:\w{{1,20}}+ )?(?:{PASSWORD}|token|key|secret)\b",
        "use {} as the password",
        has_variety,
    ),
    SecretPattern(
        "stated login",
        words("login|log in|sign in|cred"),
        rf"(?i)\b(?:log ?in|sign in|credentials|creds)(?: with| as| is| are|:) [\w.@+-]{{1,80}}+(?: / |[/:]){_SPOKEN}",
        "log in with admin / {}",
        has_variety,
    ),
    SecretPattern(
        "password stated in another script",
        words(OTHER_SCRIPT_PASSWORD),
        rf"(?i)(?:{OTHER_SCRIPT_PASSWORD}) ?(?:是|为|為|は|은|는|：|:|ь:|ь —) ?{_SPOKEN}(?! ?[をでに中里])",
        "数据库密码是{}。",
    ),
    SecretPattern(
        "secret stated in another script",
        words(f"{OTHER_SCRIPT_PASSWORD}|{OTHER_SCRIPT_KEY}"),
        rf"(?i)(?:{OTHER_SCRIPT_PASSWORD}|{OTHER_SCRIPT_KEY}){_OTHER_SCRIPT_IS}{_SPOKEN}",
        "пароль от базы: {}",
        has_variety,
    ),
)
