"""What a rule is made of: terms, which say what it is about, and roles, which say how they go together."""

from enum import StrEnum, auto
from typing import NamedTuple


class Role(StrEnum):
    """`meaning.toml` lists the phrases for each, but for punctuation."""

    MUST = auto()
    ONLY = auto()
    MAY = auto()
    NEVER = auto()
    NOT = auto()
    NO = auto()
    INSTEAD = auto()
    INSTEAD_OF = auto()
    BEFORE = auto()
    AFTER = auto()
    WHEN = auto()
    UNLESS = auto()
    WITHOUT = auto()
    BECAUSE = auto()
    EXAMPLE = auto()
    IN = auto()
    FOR = auto()
    TO = auto()
    FROM = auto()
    WITH = auto()
    IS = auto()
    IT = auto()
    USE = auto()
    RUN = auto()
    WRITE = auto()
    PUT = auto()
    AND = auto()
    OR = auto()
    BUT = auto()
    SO = auto()
    THEN = auto()
    FILLER = auto()
    FOLDER = auto()
    # Punctuation.
    STOP = auto()
    COMMA = auto()
    DASH = auto()
    COLON = auto()
    OPEN = auto()
    CLOSE = auto()


class Kind(StrEnum):
    """Each value is the prefix of such a term's key. Stores hold those keys, so none may change."""

    WORD = ""  # a concept, a known tool, or the stem of an unknown word
    NAME = "`"  # a command, a path or an identifier
    NUMBER = "#"
    FAMILY = "~"  # a family of rivals
    WORDING = "="  # the opening of a text that makes no claims


class Term(NamedTuple):
    text: str
    kind: Kind = Kind.WORD
    # BEFORE, for the "commit" of "before you commit".
    occasion: Role | None = None

    def on(self, occasion: Role | None) -> "Term":
        return Term(self.text, self.kind, occasion)

    @property
    def key(self) -> str:
        return self.kind + self.text

    @property
    def is_name(self) -> bool:
        return self.kind is Kind.NAME and not self.occasion

    @property
    def is_number(self) -> bool:
        return self.kind is Kind.NUMBER and not self.occasion


Terms = frozenset[Term]
Sense = Role | Term
