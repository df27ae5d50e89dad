"""Where in a document a new rule goes, and how it is laid out there."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby

from curator.base.errors import CuratorError
from curator.guidance import headings
from curator.guidance.index import Rule
from curator.markdown import splice
from curator.markdown.blocks import CODE, Block
from curator.markdown.document import Document, Section
from curator.markdown.inline import BULLET, IMPORT
from curator.markdown.items import as_items, safe_lines, without_imports

# A topic: the words of a rule that show it, and the words of a heading that holds it.
_TOPICS = {
    "git": (
        "commit|branch|pull request|prs?\\b|rebase|push|merge|git\\b|changelog|sign-?off",
        "\\bgit\\b|commit|pull request|\\bprs?\\b|branch|version control|contribut",
    ),
    "testing": ("tests?\\b|pytest|jest|vitest|fixture|mock|coverage|e2e|snapshot|spec\\b", "test|\\bqa\\b"),
    "packages": (
        "p?npm|yarn|bun\\b|pip\\b|uv\\b|poetry|dependenc|package manager|lock ?file",
        r"dependenc|\bpackages?\b|tooling|set-?up|install",
    ),
    "database": ("migration|database|schema|sql", "database|migration|schema"),
    "docs": ("docs\\b|readme|document|docstring", "\\bdocs\\b|documentation"),
    "security": ("secret|credential|password|token", "security|secret"),
    "release": ("release|deploy|publish", "release|deploy|publish"),
    "style": (
        "import|naming|name[ds]?\\b|comment|type|indent|quotes|case\\b|lint|format|function|class",
        r"style|convention|standard|\bformat|lint",
    ),
    "commands": (
        "run `|set `|pass `|p?npm|yarn|bun\\b|pip\\b|uv\\b|make\\b|cargo|docker",
        r"command|\bscripts\b|build|develop|workflow|\btasks\b|usage|\brun",
    ),
}
_GENERAL = re.compile(r"convention|rule|guideline|instruction|practice|notes|gotcha|learn|important|general|preference")
_UNFIT = re.compile(
    r"overview|structure|layout|contents|licen[sc]e|reference|resources|example|links|about|further reading"
)
_LINKS = re.compile(r"further reading|see also|references|resources|\bdocs\b|documentation|links")
_HEADING_WORD = re.compile(r"[a-z]{3,}")
_EMPTY_WORDS = (
    r"^(?:and|the|for|with|cod(?:e|ing)|key|common|project|repo\w*|agents?|best|manag\w+|running|reminders?"
    r"|develop\w*)$"
)
_COMMAND = re.compile(r"(?:in `[^`]*`: )?(?:run|set|do not pass) `", re.IGNORECASE)
_NEXT_STEP = re.compile(r"\W*(?:then|next|finally|afterwards|after that|lastly)\b", re.IGNORECASE)
LINK_SECTION = "Further reading"
_TRIED = 8


def add_rule(
    document: Document, text: str, target: str, section: str = "", is_link: bool = False, relatives: Sequence[Rule] = ()
) -> tuple[splice.Splice, str]:
    """The insertion, and the title of its section."""
    for title, insertion in chain(_beside(document, text, relatives), _insertions(document, text, section, is_link)):
        splice.require_closed_above(document, insertion.start, target)
        if not splice.is_managed(document, insertion) and _is_safe(document, insertion, text):
            return insertion, title
    raise CuratorError(
        f"No place in {target} can take a list item safely. Look there for an unclosed fence or comment, "
        "or choose another file."
    )


def add_paragraph(document: Document, text: str, target: str) -> tuple[splice.Splice, str]:
    change = _apart(document, len(document.lines), safe_lines(text))
    splice.require_closed_above(document, change.start, target)
    splice.apply(document, change, target)
    return change, document.sections[-1].title


def open_sections(document: Document) -> list[Section]:
    return [section for section in document.sections if section.heading and section.start not in document.managed]


def is_named(name: str, wanted: str) -> bool:
    return f" › {name.casefold()}".endswith(f" › {wanted.lstrip('# ').rstrip().casefold()}")


def holds_any_rule(title: str) -> bool:
    """Whether a heading names a topic of guidance, as opposed to a part of the project."""
    return any(re.search(pattern, title.lower()) for pattern in (_GENERAL.pattern, *(h for _, h in _TOPICS.values())))


def _is_safe(document: Document, insertion: splice.Splice, text: str) -> bool:
    # Items are escaped so that they stay inside themselves, so one line of text is as safe as any other.
    if "\n" in text:
        return splice.is_contained(document, insertion)
    stand_in = re.sub(rf"(?m)^([ \t]*{BULLET}[ \t]+)[^\r\n]+", r"\1x", insertion.text)
    return _is_contained(document, splice.Splice(insertion.start, insertion.end, stand_in))


_is_contained = lru_cache(maxsize=256)(splice.is_contained)


def _beside(document: Document, text: str, relatives: Sequence[Rule]) -> Iterator[tuple[str, splice.Splice]]:
    """After each relative that is an item in a list of rules. Teammates' additions then seldom meet at one line."""
    from curator.language.comparing.rule_parser import only_describes  # slow to load

    for rule in relatives:
        section = document.section_at(rule.line - 1)
        lists = (items for items in _lists(section) if items[0].start < rule.line <= items[-1].end)
        is_apart = rule.is_forbidden or headings.is_for_another_folder(section.name, text) or only_describes(rule.text)
        parts = headings.parts_above(section)
        if is_apart or (parts and not _names_any(text.lower(), parts)):
            continue
        for items in lists:
            item = next(item for item in items if rule.line <= item.end)
            following = items[items.index(item) + 1 :][:1]
            is_a_step = any(_NEXT_STEP.match(document.lines[each.start]) for each in following)
            if item.start not in document.managed and not is_a_step and not _leads_on(document, item):
                yield section.name, _after_item(document, items, item, text)


def _leads_on(document: Document, item: Block) -> bool:
    """Whether what follows belongs to the item, as a code block that is not indented under it may."""
    unit = next((unit for unit in document.units if unit.start >= item.end), None)
    return bool(unit and unit.kind in CODE) or document.lines[item.end - 1].rstrip().endswith((":", "："))


def _insertions(document: Document, text: str, wanted: str, is_link: bool) -> Iterator[tuple[str, splice.Splice]]:
    sections, wanted = open_sections(document), wanted.lstrip("# ").rstrip()
    if wanted:
        fitting = [section for section in sections if is_named(section.name, wanted)]
    elif is_link:
        fitting = [section for section in sections if _LINKS.search(section.title.lower()) and _last_list(section)]
    else:
        fitting = by_fit(sections, text)
    if not wanted and not fitting and len(sections) <= 1 and not is_link:
        # A file with no sections is one list.
        fitting = [section for section in sections or document.sections if not headings.forbids(section.title)]
    for section in fitting[:_TRIED]:
        yield section.name, _in_section(document, section, text)
    title = wanted or (LINK_SECTION if is_link else "Commands" if _COMMAND.match(text) else "Conventions")
    levels = [section.level for section in sections]
    level = min(levels[1:] if levels.count(1) == 1 and levels[0] == 1 else levels, default=2)
    lines = [f"{'#' * level} {without_imports(title)}", "", *as_items(text, _usual_prefix(document))]
    starts = [section.start for section in reversed(sections) if section.level <= level]
    for line in (len(document.lines), *starts[:_TRIED], *(unit.start for unit in document.units[-1:])):
        yield title, _apart(document, line, lines)


def by_fit(sections: list[Section], text: str) -> list[Section]:
    """Those whose heading suits the rule, the best first."""
    lowered = text.lower()
    topics = [heading for cue, heading in _TOPICS.values() if re.search(rf"\b(?:{cue})", lowered)]
    if _COMMAND.match(text) and len(topics) > 1:
        topics = [topic for topic in topics if topic != _TOPICS["style"][1]]

    scored = [(_fit(section, tuple(topics), lowered), section) for section in sections]
    return [section for points, section in sorted(scored, key=lambda pair: -pair[0]) if points > 0]


def _fit(section: Section, topics: tuple[str, ...], text: str) -> float:
    points = _title_points(section.title.lower(), topics)
    if points is None or any(_UNFIT.search(title.lower()) for title in section.above[1:]):
        return 0
    parts = headings.parts_above(section)
    if parts:
        if not _names_any(text, parts):
            return 0
        points += 2
    if _last_list(section):
        points += 0.7
    elif not section.body:
        points -= 0.3
    return points - 0.7 * abs(section.level - 2)


def _names_any(text: str, parts: Sequence[str]) -> bool:
    return any(re.search(rf"\b{re.escape(part)}", text) for part in parts)


@lru_cache(maxsize=4096)
def _title_points(title: str, topics: tuple[str, ...]) -> float | None:
    """A heading fits by its topic. Each further word in it narrows it to something that the rule may not be about."""
    if _UNFIT.search(title) or re.match(r"step \d|no ", title) or headings.forbids(title):
        return None
    rank = next((rank for rank, topic in enumerate(topics) if re.search(topic, title)), None)
    if rank is None and not _GENERAL.search(title):
        return None
    rest = " ".join(_HEADING_WORD.findall(re.sub("pull request|version control", "", title)))
    known = "|".join([*topics, _GENERAL.pattern, _EMPTY_WORDS])
    others = sum(not re.search(known, word) for word in rest.split())
    return 2.5 - 3.5 * others if rank is None else 5 - rank * 0.5 - 2.6 * others


def _last_list(section: Section) -> list[Block]:
    """The section's last bullet list, if that is a list of rules."""
    last = next((block for block in reversed(section.body) if block.is_bullet), None)
    return next((items for items in _lists(section) if items[-1] is last), [])


def _lists(section: Section) -> Iterator[list[Block]]:
    """Its bullet lists, but for those that a sentence introduces as a list of something else."""
    before = ""
    for is_list, run in groupby(section.body, key=lambda block: block.is_bullet):
        blocks = list(run)
        is_other = before.rstrip("*_ ").endswith((":", "：")) and not _GENERAL.search(before.lower())
        if is_list and not is_other and not headings.forbids(before):
            yield blocks
        before = blocks[-1].text


def _in_section(document: Document, section: Section, text: str) -> splice.Splice:
    items = _last_list(section)
    if items and items[-1].start not in document.managed and not _leads_on(document, items[-1]):
        return _after_item(document, items, items[-1], text)
    body = list(section.body)
    while body and (body[-1].kind == "hr" or body[-1].start in document.managed or IMPORT.fullmatch(body[-1].text)):
        body.pop()
    end = body[-1].end if body else section.heading.end if section.heading else len(document.lines)
    if body and body[-1].is_bullet:  # a list of something else, which a new item would join
        opening = next(block for block in reversed(body) if not block.is_bullet or block is body[0])
        end = opening.start
    return _apart(document, end, as_items(text, _usual_prefix(document)))


def _after_item(document: Document, items: list[Block], item: Block, text: str) -> splice.Splice:
    is_loose, lines = len(items) > 1 and items[-1].start > items[-2].end, as_items(text, _prefix(document, item))
    if item is items[-1]:
        return _apart(document, item.end, lines, joins_above=not is_loose)
    return splice.insertion(document, item.end, ["", *lines] if document.is_blank(item.end) else lines)


def _apart(document: Document, line: int, lines: list[str], joins_above: bool = False) -> splice.Splice:
    if not joins_above and not document.is_blank(line - 1):
        lines = ["", *lines]
    if not document.is_blank(line):
        lines = [*lines, ""]
    return splice.insertion(document, line, lines)


def _prefix(document: Document, item: Block) -> str:
    found = re.match(rf"[ \t]*{BULLET}[ \t]{{1,4}}(?=\S)", document.lines[item.start])
    return found[0] if found else f"{item.mark} "


def _usual_prefix(document: Document) -> str:
    item = next((unit for unit in document.units if unit.is_bullet and unit.start not in document.managed), None)
    return _prefix(document, item).lstrip() if item else "- "
