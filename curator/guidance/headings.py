"""What a heading, or the line that introduces a list, says about the rules under it."""

import re
from collections.abc import Iterator

from curator.markdown.blocks import Block
from curator.markdown.document import Section

# "To avoid conflicts:" and "Do's and don'ts" forbid nothing in particular.
_FORBIDS = re.compile(
    r"(?<!and )(?<!& )(?<!/)(?<!/ )\b(?:don['’]?ts?|do not|never|avoid|not allowed|not to|must not)"
    r"(?: (?:do|use|run))?(?: (?:any of )?(?:the following|these|this))?\W*+$"
    r"|^\W*+(?:forbidden|prohibited|banned|anti-?patterns?|禁止)|^[\s#*_]*+[❌🚫]",
    re.IGNORECASE,
)
_NEGATED = re.compile(r"\W*+(?:don['’]?t|do not|never|avoid|no|not)\b", re.IGNORECASE)
_PART = re.compile(r"\b(?:front-?end|back-?end|client|server|mobile|web|api|legacy|ios|android)\b")
_FOLDER = re.compile(r"`([\w.-]++)/|\b(legacy)\b")


def forbids(title: str) -> bool:
    """Whether a heading, a label or a sentence introduces a list of what not to do."""
    return bool(_FORBIDS.search(title[-120:]))


def forbidden_items(section: Section) -> Iterator[Block]:
    """The items that say the opposite of their words, as "Use npm." does under "Never:"."""
    is_forbidding = forbids(section.title)
    for block in section.body:
        if block.kind == "paragraph":
            is_label = block.text.endswith((":", "：", "**"))
            is_forbidding = forbids(block.text if is_label else section.title)
        elif block.kind == "list_item" and is_forbidding:
            yield block


def as_ban(text: str) -> str:
    return text if _NEGATED.match(text) else f"Do not {text[:1].lower()}{text[1:]}"


def parts_above(section: Section) -> list[str]:
    """The words of which a rule must use one to belong here, as for "Testing" under "Frontend"."""
    if section.name != section.title:
        return re.findall(r"\w{3,}", " ".join(section.above[-1:]).lower())
    has_page_title = len(section.above) == section.level - 1
    return _PART.findall(" ".join(section.above[1:] if has_page_title else section.above).lower())


def is_for_another_folder(title: str, text: str) -> bool:
    names = [folder or word for folder, word in _FOLDER.findall(title.lower())]
    return bool(names) and not any(name in text.lower() for name in names)
