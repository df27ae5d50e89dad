"""How two rules stand to each other."""

import re
from enum import Enum

from curator.language.comparing.agreement import entails
from curator.language.comparing.contradiction import contradicts
from curator.language.comparing.gist import Gist, gist
from curator.language.comparing.names import is_exact, is_name

_SIMILAR_FROM = 0.4
_CODE = re.compile(r"(`[^`]*+`)")


class Relation(Enum):
    SAME = "same"
    CONTRADICTS = "contradicts"
    SIMILAR = "similar"
    UNRELATED = "unrelated"


def relate(a: str, b: str) -> Relation:
    one, other = gist(a), gist(b)
    if one.terms.isdisjoint(other.terms):
        return Relation.UNRELATED
    for x, y in _readings(one, other):
        if x.text == y.text or (_says_all(x, y) and _says_all(y, x) and not _asides_differ(x, y)):
            return Relation.SAME
        if _overturns(x, y) and _overturns(y, x):
            return Relation.CONTRADICTS
    return Relation.SIMILAR if _overlap(one, other) >= _SIMILAR_FROM else Relation.UNRELATED


def covers(existing: str, new: str) -> bool:
    """Whether `existing` already says all that `new` says. It may say more."""
    one, other = gist(existing), gist(new)
    if one.terms.isdisjoint(other.terms):
        return False
    return any(x.text == y.text or (_says_all(x, y) and not _asides_differ(x, y)) for x, y in _readings(one, other))


def similarity(a: str, b: str) -> float:
    """From 0 to 1. Opposite rules score high, so it serves only to suggest a merge."""
    return 1.0 if relate(a, b) is Relation.SAME else min(0.95, _overlap(gist(a), gist(b)))


def _overlap(a: Gist, b: Gist) -> float:
    return 2 * len(a.terms & b.terms) / (len(a.terms) + len(b.terms) or 1)


def _says_all(known: Gist, new: Gist) -> bool:
    return bool(new.claims) and all(any(entails(ours, claim) for ours in known.claims) for claim in new.claims)


def _asides_differ(a: Gist, b: Gist) -> bool:
    """Reasons may differ freely, unless each names something of its own."""
    ours, theirs = ({term for term in x.aside - y.aside - y.terms if is_exact(term)} for x, y in ((a, b), (b, a)))
    return bool(ours and theirs)


def _overturns(new: Gist, old: Gist) -> bool:
    """Whether `new` contradicts `old` and leaves none of it standing that it does not say itself."""
    opposed = [any(contradicts(ours, claim) for ours in new.claims) for claim in old.claims]
    return any(opposed) and all(
        is_opposed or any(entails(ours, claim) for ours in new.claims)
        for claim, is_opposed in zip(old.claims, opposed, strict=True)
    )


def _readings(a: Gist, b: Gist) -> list[tuple[Gist, Gist]]:
    """The pair as typed and, where one leaves the other's names without backticks, with those put in."""
    quoted = _quoted_like(a, b), _quoted_like(b, a)
    return [(a, b)] if quoted[0] is a and quoted[1] is b else [(a, b), quoted]


def _quoted_like(rule: Gist, model: Gist) -> Gist:
    own = {token.sense for token in rule.content}
    names = {token.shown for token in model.content if is_name(token.sense) and token.sense not in own}
    text = rule.text
    for name in sorted(names, key=lambda name: (-len(name), name)):
        bare = name.rstrip("/")
        if bare and bare.casefold() in text.casefold():
            pattern = re.compile(rf"(?<![\w/.:-]){re.escape(bare)}(?![\w/-]|[.:]\w)", re.IGNORECASE | re.ASCII)
            parts = _CODE.split(text)
            parts[::2] = [pattern.sub(r"`\g<0>`", prose) for prose in parts[::2]]
            text = "".join(parts)
    return rule if text == rule.text else gist(text)
