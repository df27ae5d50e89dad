"""The shapes of what is no secret, although it stands where one could: stand-ins, code, paths, names and words."""

import re

_PLACEHOLDER = (
    r"(?is)\\?\$(?:[a-z_]\w*+|env:\w++|\d|[({].*)|%\w++%|%\(?\w*+\)?s|[<{].*[>}]|<<?[\w-]*+|\{\{.*|`.*|\W*+|x{3,}+"
    r"|\W?redacted\W?|your[_ -][a-z_ -]*+|(?:true|false|null|none|nil|undefined|yes|no|on|off|[01]"
    r"|always|never|auto|required|optional|enabled|disabled|placeholder)\.?"
)
_CODE = (
    r"[A-Za-z_][\w.:?!-]*+(?:[(\[<][^\d].*|[(\[](?:\d++[)\]]?)?)|[A-Za-z_]++(?:(?:\??\.|::|->)[A-Za-z_]++)++!?"
    r"|.*\$\{[\w.]++\}.*"
)
_LOCATION = r"(?:~|\.\.?|\$\w++)/.*|(?:/[a-z_.-][a-z\d_.-]*+)++/?|[a-z]++://.*|[\w@./-]+\.[a-z]{1,5}(?::\d++)*+"
# Algorithms, formats, types and versions: words whose digits are part of their spelling.
_TERM = (
    r"(?:(?<![A-Za-z\d])|(?<=[a-z])(?=[A-Z]))(?i:"
    r"(?:base|sha3?|utf|md|argon|blake|oauth|aes|rsa|[hrep]s|ed|curve|secp|x?chacha|poly|u?int|float|pbkdf|pkcs|uuid"
    r"|iso|rfc|ipv|tls|http|fido|web|python|ec|v|x|p)[-_]?v?\d++(?:\.\d++)*+(?:id|url|[kr]1|[bdis](?![a-z]))?"
    r"|(?:lib)?(?:e2e|p2p|k8s|i18n|a11y)|[23]fa|s3|(?:cl|o)\d++k|auth0|1password)(?![a-z\d])"
)
_QUANTITY = r"(?i)~?\d++(?:\+?-[a-z-]++|\+?(?:bits?|bytes?|chars?|characters?|digits?|days?|hours?|min|ms|[smhdk]))"
_TICKET_OR_COLOUR = r"[A-Z]{2,10}+-\d{1,5}+|#[a-fA-F\d]{6}"
_HASH_OR_UUID = r"(?i)(?:0x)?[a-f\d]{7,}+|[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}"
# What follows "password:" or "the password is" when it is not the password.
_ORDINARY_WORD = (
    r"(?i)[a-z]+(?:ed|ing|ly|ble|ive|ent|ant|al|ous|[ao]ry|less|ion|ful|[eimt]ric|[mt]ic|case|where|crypt)"
    r"|(?:in)?(?:valid|correct|secure|complete|active)|wrong|empty|blank"
    r"|weak|strong|long|short|bad|good|fine|ok|okay|right|set|unset|reset|hidden|shown|known|unknown|gone|lost|old|new"
    r"|stale|safe|unsafe|secret|private|public|there|here|below|above|same|not|it|this|that|what|plain|plaintext|text"
    r"|str|string|bytes|int|number|bool|boolean|any|object|varchar|read|write|kept|broken|random|unique|ready|the|an?"
    r"|enough|simple|complex|opaque|separate|obsolete|ascii|unicode|forgotten|stolen|given|chosen|written|yours|mine"
)
# Words of identifiers that are too short, or too poor in vowels, to be told from random letters.
_SHORT_WORDS = frozenset(
    "id by to of is in on db ui my ctrl cmd ctx cfg src msg tmp html http https css sql jwt".split()
)


def is_placeholder(value: str) -> bool:
    return bool(re.fullmatch(_PLACEHOLDER, value))


def is_code_or_location(value: str) -> bool:
    return bool(re.fullmatch(_CODE, value) or re.fullmatch(_LOCATION, value))


def is_hash_or_uuid(value: str) -> bool:
    return bool(re.fullmatch(_HASH_OR_UUID, value))


def is_ordinary_word(value: str) -> bool:
    """A word that describes, such as `mandatory` or `write-only`. Four words in a row are a passphrase."""
    return bool(re.fullmatch(_ORDINARY_WORD, value) or re.fullmatch(r"[A-Za-z]++(?:-[A-Za-z]++){1,2}", value))


def is_term(value: str) -> bool:
    """Its digits have a meaning of their own: `24-word`, `SHOP-12`, `pbkdf2_sha256`, `Uint8Array`."""
    if re.fullmatch(_QUANTITY, value) or re.fullmatch(_TICKET_OR_COLOUR, value):
        return True
    rest, terms = re.subn(_TERM, "-", value)
    if not terms or re.search(r"\d", rest):
        return False
    return is_name(rest) or bool(re.fullmatch(r"(?:[A-Za-z]{0,4}+[-_/+])++[A-Za-z]{0,4}+", rest))


def is_name(value: str) -> bool:
    """Made of words that can be read, as an identifier or a slug is: `tenant42`, `color-primary-500`."""
    if not re.fullmatch(r"[\w.:/#+*@{}()\[\]-]++", value):
        return False
    parts = re.findall(r"[^\W_]++", re.sub(_TERM, "-", value))
    if any(len(re.findall(r"\d++", part)) > 1 for part in parts):
        return False
    # Abbreviations such as `db` say nothing either way.
    pieces = re.findall(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])", " ".join(part for part in parts if len(part) > 3))
    readable = sum(len(piece) for piece in pieces if _is_readable(piece.lower()))
    return readable * 4 >= sum(map(len, pieces)) * 3 and (
        readable > 0 or len(value) < 12 or all(len(part) < 4 for part in parts)
    )


def is_slug(value: str) -> bool:
    return bool(re.search(r"[_.:/-]", value)) and is_name(value)


def _is_readable(word: str) -> bool:
    if word in _SHORT_WORDS or len(word) < 3:
        return word in _SHORT_WORDS
    return len(re.findall("[aeiouy]", word)) * 6 >= len(word) and not re.search("[^aeiouy]{5}|q[^ul]", word)
