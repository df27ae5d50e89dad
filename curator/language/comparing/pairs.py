"""Whether one parsed rule says all that another does, or its opposite."""

import re

from curator.language.comparing.agreement import contradicts, entails
from curator.language.comparing.parsed_rule import ParsedRule, parse_rule
from curator.language.comparing.vocabulary import is_exact
from curator.markdown.inline import CODE_SPAN

# "Run pyright too" adds to a rule about its rival.
_BESIDES = re.compile(r"(?im)\b(?:too|first|as well)\W*$|\b(?:as well as|in addition|alongside)\b|\balso (?:run|use)\b")
_CODE = re.compile(f"({CODE_SPAN.pattern})")


def says_all(known: ParsedRule, new: ParsedRule) -> bool:
    return known.wording == new.wording or (_makes_every_claim(known, new) and not _asides_differ(known, new))


def are_opposed(a: ParsedRule, b: ParsedRule) -> bool:
    return _overturns(a, b) and _overturns(b, a) and not _BESIDES.search(f"{a.text}\n{b.text}")


def _makes_every_claim(known: ParsedRule, new: ParsedRule) -> bool:
    return bool(new.claims) and all(any(entails(ours, claim) for ours in known.claims) for claim in new.claims)


def _asides_differ(a: ParsedRule, b: ParsedRule) -> bool:
    """Reasons may differ freely, unless each names something of its own."""
    ours, theirs = (
        {term for term in x.aside - y.aside if is_exact(term) and term.key not in y.terms} for x, y in ((a, b), (b, a))
    )
    return bool(ours and theirs)


def _overturns(new: ParsedRule, old: ParsedRule) -> bool:
    """Whether `new` contradicts `old` and leaves none of it standing that it does not say itself."""
    opposed = [any(contradicts(ours, claim) for ours in new.claims) for claim in old.claims]
    unopposed = [claim for claim, is_opposed in zip(old.claims, opposed, strict=True) if not is_opposed]
    return any(opposed) and all(any(entails(ours, claim) for ours in new.claims) for claim in unopposed)


def readings(a: ParsedRule, b: ParsedRule) -> list[tuple[ParsedRule, ParsedRule]]:
    """The pair as typed and, where one leaves the other's names without backticks, with those put in."""
    quoted = _quoted_like(a, b), _quoted_like(b, a)
    return [(a, b)] if quoted[0] is a and quoted[1] is b else [(a, b), quoted]


def _quoted_like(rule: ParsedRule, model: ParsedRule) -> ParsedRule:
    own = {term for term, _ in rule.content}
    names = {shown for term, shown in model.content if term.is_name and term not in own}
    text = rule.text
    for name in sorted(names, key=lambda name: (-len(name), name)):
        bare = name.rstrip("/")
        if bare and bare.casefold() in text.casefold():
            pattern = re.compile(rf"(?<![\w/.:-]){re.escape(bare)}(?![\w/-]|[.:]\w)", re.IGNORECASE | re.ASCII)
            parts = _CODE.split(text)
            parts[::2] = [pattern.sub(r"`\g<0>`", prose) for prose in parts[::2]]
            text = "".join(parts)
    return rule if text == rule.text else parse_rule(text)
