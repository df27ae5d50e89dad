"""The smallest change that takes a stale part out of a passage."""

import re

from curator.audit.passages import LINK, Passage
from curator.guidance.planning import Request
from curator.markdown import inline
from curator.markdown.document import item_of

_POINTER_WORDS = 20
_NAMED = re.compile(
    rf"{LINK.pattern}|{inline.CODE_SPAN.pattern}|@?[\w.-]{{1,100}}+/[\w./-]{{0,200}}\w|@[\w.-]{{1,100}}\w"
)
# In the patterns below, \x02 is what is gone and \x03 is anything else that the passage names.
_REFERS = r"(?:see|cf\.|refer to|as (?:described|explained|documented|shown) in|(?:more |the )?details (?:are )?in)"
_ASIDE = re.compile(
    rf" ?\((?:{_REFERS} [^()\x03]{{0,30}})?\x02[^()\x03]{{0,30}}\)|"
    rf"(?:[,:]| [-–—]+| ?—) ?{_REFERS} [^,;\x03]{{0,30}}\x02[^,;.\x03]{{0,30}}|"
    r" as (?:described|explained|documented|shown) in [^,;\x03]{0,30}\x02",
    re.IGNORECASE,
)
_SAYS_MORE = re.compile(
    r"\b(?:never|not|don't|because|since|only|unless|so that)\b|, (?!which|see|run|use|read|\w+(?:,|\.?$| and| or))|"
    r"(?:[:—–]| -) (?:always|keep|must|use|prefer|avoid)\b(?! \x02)",
    re.IGNORECASE,
)
_POINTS = re.compile(
    r"^\W*\x02|: ?\W*\x02|"
    r"\b(?:see|read|consult|refer to|check|follow|look (?:at|in)|run|use|start (?:at|with))\b[^,]{0,40}\x02|"
    r"\b(?:is|are|lives?|go|goes|sits?|found|kept|documented|described|defined|located)(?: \w+){0,2} ?\x02|"
    r"^(?:\S+ ){1,3}(?:with|via|in|at|under) \x02|^[^ ]* ?\(?\x02[^ ]*(?: [^ ]*)?$",
    re.IGNORECASE,
)
_LEANS = re.compile(r"\b(?:it|its|they|them|there|this|that|these)\b", re.IGNORECASE)


def corrected(passage: Passage, old: str, new: str) -> Request:
    # Whole names only: `test` is no part of `test:unit`.
    pattern = rf"(?<![\w-])(?<![\w-][/.:]){re.escape(old)}(?![\w-]|[.:]\w)"
    return _rewritten(passage, re.sub(pattern, lambda _: new, passage.text, flags=re.ASCII))


def removed(passage: Passage) -> Request:
    return Request(f"Remove: {passage.text}", passage.file.target, passage.section, passage.text, "remove")


def without(passage: Passage, stale: str, is_command: bool = False) -> Request | None:
    """Drop the code span or link that holds `stale`. What else the passage says, stays."""
    named = list(_NAMED.finditer(passage.text))
    gone = next((match for match in named if _holds(match[0], stale)), None)
    if passage.block.kind != "paragraph" or gone is None:
        return None
    before, after = (_NAMED.sub("\x03", part) for part in (passage.text[: gone.start()], passage.text[gone.end() :]))
    others = [match[0] for match in named if match is not gone]
    shape = f"{before}\x02{after}"
    kept = _without_item(shape) or _without_aside(shape) or _without_clause(shape, is_command)
    if kept and kept.count("\x03") == len(others):
        for other in others:
            kept = kept.replace("\x03", other, 1)
        return _rewritten(passage, kept)
    if _only_points(shape, is_command):
        return removed(passage) if _stands_apart(passage) else None
    label = gone[1] or ""
    if label and not re.search(r"[/`]|\.\w|^(?:here|this|link)$", label) and not gone[0].startswith("!"):
        return _rewritten(passage, passage.text.replace(gone[0], label))
    return None


def _holds(named: str, stale: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(stale)}(?![\w-]|[.:/]\w)", named, re.ASCII))


def _without_item(shape: str) -> str:
    """One of several things in a row."""
    row = re.search(r"(?:\x03(?:,? (?:and|or) |, ))*+\x02(?:(?:,? (?:and|or) |, )\x03)*+", shape)
    if not row or not (count := row[0].count("\x03")):
        return ""
    joint = found[0] if (found := re.search(r",? (?:and|or) ", row[0])) else ", "
    joint = joint.removeprefix(",") if count == 2 and found else joint
    # In "`a` and `b` to deploy", the purpose may be that of the last alone.
    if re.match(r" (?:to|for) ", shape[row.end() :]) and re.search(r"\x03 (?:to|for) ", shape[: row.start()]):
        return ""
    listed = ", ".join("\x03" * (count - 1)) + joint * (count > 1) + "\x03"
    return re.sub(r"\b(?:both|either) $", "", shape[: row.start()]) + listed + shape[row.end() :]


def _without_aside(shape: str) -> str:
    """A pointer beside a rule, as in "(see …)"."""
    kept = _ASIDE.sub("", shape, 1)
    return kept if "\x02" not in kept and (len(kept.split()) > 2 or (len(kept) > 8 and not kept.isascii())) else ""


def _without_clause(shape: str, is_command: bool) -> str:
    parts = inline.clauses(shape)
    at = next((at for at, (start, end) in enumerate(parts) if "\x02" in shape[start:end]), None)
    if at is None or len(parts) == 1 or not _only_points(shape[slice(*parts[at])], is_command):
        return ""
    if at == len(parts) - 1:
        return shape[: parts[at - 1][1]] + shape[len(shape.rstrip(".。")) :]
    rest = shape[parts[at + 1][0] :]
    if _LEANS.search(" ".join(rest.split()[:4])):
        return ""
    return shape[: parts[at][0]] + rest if at else inline.as_sentence(rest)


def _only_points(shape: str, is_command: bool) -> bool:
    if "\x03" in shape or len(shape.split()) > _POINTER_WORDS or _SAYS_MORE.search(shape):
        return False
    rest = shape.replace("\x02", "X")
    has_more = any("X" not in rest[a:b] and not _LEANS.match(rest, a) for a, b in inline.clauses(rest))
    return not has_more and (is_command or bool(_POINTS.search(shape)))


def _stands_apart(passage: Passage) -> bool:
    """Whether nothing after it or under it takes its sense from it."""
    block = passage.block
    _, _, rest = inline.flat(block.text).partition(passage.text)
    if passage.text.startswith("@"):
        return passage.text == inline.flat(block.text)
    if passage.text != inline.flat(block.text):
        return not _LEANS.search(rest[:80])
    item = item_of(block)
    return item is not None and item.end <= block.end


def _rewritten(passage: Passage, text: str) -> Request:
    return Request(text, passage.file.target, passage.section, passage.text, "rewrite")
