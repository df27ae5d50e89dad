"""Checking where the drafter wants a lesson to go. What does not hold is left to routing."""

import re
from dataclasses import replace
from typing import NamedTuple

from curator.base.errors import CuratorError
from curator.base.records import Audience, Edit
from curator.conversations import quotes
from curator.drafter.replies import Lesson
from curator.guidance import placement, routing
from curator.guidance.index import Guidance, GuidanceFile, Rule
from curator.guidance.planning import plan
from curator.guidance.plans import Request
from curator.language.comparing.relation import similarity
from curator.language.sentences import sentences
from curator.redaction.redact import holds_secret

_NEW_HEADING = re.compile(r"[^\W_][\w ,&/.'-]{1,48}")


class Place(NamedTuple):
    target: str = ""
    section: str = ""
    # The line that the lesson is to stand in the place of.
    replaces: str = ""


def place_of(guidance: Guidance, lesson: Lesson) -> Place:
    if lesson.audience != Audience.TEAM:
        return Place()
    rule = rule_quoted(guidance, lesson.replaces, lesson.text)
    if rule and not quotes.holds(rule.text, lesson.replaces):
        rule = replace(rule, text=lesson.replaces)  # the quote runs over several rules, and all of it is meant
    if rule and _can_replace(guidance, rule, lesson.text):
        return Place(rule.target, rule.section, rule.text)
    main = routing.main_file(guidance)
    file = _allowed_file(guidance, lesson.file or main)
    if file is None:
        return Place()
    return Place("" if file.target == main else file.target, _section_in(file, lesson.section))


def rule_quoted(guidance: Guidance, quote: str, like: str) -> Rule | None:
    """Both a sentence and its paragraph may hold a quote. The one that is more `like` the new text is meant."""
    holders = [rule for rule in guidance.rules if quotes.holds(rule.text, quote)] if quotes.pieces_of(quote) else []
    found = holders or [r for r in guidance.rules if quotes.is_distinctive(r.text) and quotes.holds(quote, r.text)]
    return max(found, key=lambda rule: (similarity(rule.text, like), -len(rule.text)), default=None)


def as_an_addition(lesson: Lesson) -> str:
    """Where the line that it was to replace has to stay, that line's sentences are not said again."""
    said = [lesson.text[start:end] for start, end in sentences(lesson.text)]
    new = [sentence for sentence in said if not quotes.holds(lesson.replaces, sentence)]
    return " ".join(new) if 0 < len(new) < len(said) else lesson.text


def _can_replace(guidance: Guidance, rule: Rule, text: str) -> bool:
    if rule.target.startswith("~") or rule.is_forbidden or holds_secret(rule.text):
        return False
    try:
        plan(guidance, Request(text, rule.target, rule.section, rule.text, Edit.REWRITE))
    except CuratorError:
        return False
    return True


def _allowed_file(guidance: Guidance, name: str) -> GuidanceFile | None:
    """The main file, one that every host loads, or a page that is linked already or lies in the docs folder."""
    try:
        file = guidance.open(name)
    except CuratorError:
        return None
    if file.target == routing.main_file(guidance):
        return file
    if file.kind == "page":
        return (
            file if file in guidance.files or file.target.startswith(f"{guidance.layout.docs.rstrip('/')}/") else None
        )
    return file if file in guidance.files and file.kind != "personal" and routing.is_fit(guidance, file) else None


def _section_in(file: GuidanceFile, wanted: str) -> str:
    title = re.split(r" [>›] ", wanted)[-1].lstrip("# ")
    named = [s.name for s in placement.open_sections(file.document) if quotes.letters(s.title) == quotes.letters(title)]
    if title and named:
        return next((name for name in named if placement.is_named(name, wanted.replace(" > ", " › "))), named[0])
    return title if _NEW_HEADING.fullmatch(title) else ""
