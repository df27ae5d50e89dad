"""What a pattern is, and the pieces of regex that several kinds of pattern share."""

from typing import NamedTuple

from curator.redaction.secret_values import Check, is_literal

Span = tuple[int, int]


class SecretPattern(NamedTuple):
    name: str
    # The regex runs only on text that, in lower case, holds one of these.
    gates: tuple[str, ...]
    # The secret is the last group that matched, or else the whole match.
    regex: str
    # `{}` stands for a made-up run of letters and digits.
    sample: str
    is_secret: Check = is_literal
    # A second gate, for a costly regex whose first is a common word: the text must also hold one of these.
    marks: tuple[str, ...] = ()


def words(text: str) -> tuple[str, ...]:
    return tuple(text.split("|"))


QUOTED = (
    r'''"""([^"]++)"""|\\++"([^\s\\"](?:[^\\"\n]|\\++(?!"))*+)\\++"'''
    r"""|"((?![\s,;)])(?:[^"\\\n]|\\.)++)"|'((?![\s,;)])[^'\n]++)'"""
)
# A bare value runs to a space, or to a separator that another pair or a space follows.
_BARE = (
    r"""(?:\\*+["'])?((?:\[REDACTED\]|\$\{[^}\s]{0,80}+\}|[^\s"'`\\&;,)}\]\u3000-\u303f\uff00-\uffef]|\\(?![nrt"'\\])"""
    r"""|[&;,)}\]](?=[\w!@#$%^*+-])(?![\w. -]{1,40}+[=:]))++)"""
)
VALUE = rf"(?:{QUOTED}|(?![\[{{(=>|]){_BARE})"
ARGUMENT = rf"""(?:{QUOTED}|(?![-<>])["']?([^\s"'`;|]++))"""

WORD_START = r"(?-i:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
_WORD_END = r"(?-i:(?![a-z])(?!(?<=[A-Z])[A-Z]))"
# A name that ends so describes a secret and does not hold one.
_ABOUT = words(
    "file|path|dir|url|uri|endpoint|name|_id|-id|type|kind|count|length|len|size|limit|budget|usage|ttl|expiry|timeout"
    "|_at|_in|env|var|header|field|prefix|policy|mode|method|stdin|enabled|required|error|ref|arn|helper|pattern|regex"
    "|lifetime|encoding|strength|format|region"
    "|label|provider|command|index|minutes|seconds|days|rounds|algorithm|.py|.js|.ts|.tsx|.go|.rs|.rb|.java|.md|.txt"
)
NAME_END = _WORD_END + r"(?P<rest>[\w.-]{0,40}+)" + "".join(rf"(?<!{word.replace('.', '[.]')})" for word in _ABOUT)
SECRET_NAME = (
    r"(?:pass(?:word|wd|phrase|code)|secret|token|credentials?|(?<=[_.-])(?:pass|pwd|pw)(?![\w-])|_auth(?!\w)"
    r"|(?:ssh|db|pg|sql|smtp|ftp|mail|redis|admin|root|user|key|store)(?:pass|pwd)"
    r"|(?:api|access|private|secret|account|auth|app|client|master|signing|encryption|licen[cs]e|subscription)[_-]?key)"
    + NAME_END
)
SIGN = (
    r"""(?:\\*+["'])?\]?(?P<sign>[ \t]{0,40}+(?:(?:: ?)?&?(?:str|string) ?=|:=|=>|\?=|=(?!=)|:(?!:)|：)[ \t]{0,40}+)"""
)
# To be put right after "key" or "token". These kinds are no secret, however random their values look.
NOT_A_SECRET_KEY = (
    "".join(
        rf"(?<!{kind}.key)(?<!{kind}key)"
        for kind in words("public|pub|cache|partition|primary|foreign|sort|idempotency")
    )
    + "(?<!design.token)"
)
SIGN_MARKS = ("=", ":", "：")
NAME_GATES = words("pass|secret|token|credential|key|pw|_auth")
