"""One rename is one fix, however many lines it touches."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from curator.audit.finding import Finding
from curator.base.records import Edit
from curator.base.text import counted
from curator.guidance.plans import Request


def what_moved(old: str, new: str) -> tuple[str, str]:
    """The folder, where a file went along with one."""
    before, after = old.split("/"), new.split("/")
    while len(before) > 1 and len(after) > 1 and before[-1] == after[-1]:
        before, after = before[:-1], after[:-1]
    return "/".join(before), "/".join(after)


def with_one_fix_each(findings: Sequence[Finding]) -> list[Finding]:
    """Renames that meet in a sentence share a fix too, since a second would no longer find its text."""
    groups: list[list[Finding]] = []
    for finding in (each for each in findings if each.rename and each.fix):
        joined = [group for group in groups if any(_go_together(finding, each) for each in group)]
        groups = [group for group in groups if not any(group is each for each in joined)]
        groups.append([*(each for group in joined for each in group), finding])
    fixes = {id(finding): fix for group in groups if (fix := _together(group)) for finding in group}
    return [replace(each, fix=fixes[id(each)]) if id(each) in fixes else each for each in findings]


def _go_together(one: Finding, other: Finding) -> bool:
    return one.rename == other.rename or one.fix == other.fix


def _together(group: list[Finding]) -> Request | None:
    """None for a single sentence, which keeps its own."""
    steps = tuple(dict.fromkeys(each.fix for each in sorted(group, key=attrgetter("target", "line")) if each.fix))
    if len(steps) < 2:
        return None
    names = " and ".join(f"`{old}` to `{new}`" for old, new in sorted({each.rename for each in group if each.rename}))
    text = f"Change {names}, in {counted(len(steps), 'place')}."
    return Request(text, steps[0].target, replaces=names, action=Edit.SEVERAL, steps=steps)
