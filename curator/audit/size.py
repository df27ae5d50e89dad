"""Files that have outgrown their budget of lines, or what a host reads."""

import re
from collections.abc import Iterator
from dataclasses import replace

from curator.audit.finding import Finding, FindingKind
from curator.base.records import Edit
from curator.guidance import cautions, extraction, routing
from curator.guidance.index import Guidance, GuidanceFile
from curator.guidance.plans import Request
from curator.hosts.base import Host, Loading
from curator.hosts.registry import all_hosts
from curator.markdown.document import Section

_LINES_LEFT_BEHIND = 4
# What every session needs stays in the file that every session loads.
_EVERYDAY = re.compile(r"command|convention|rule|critical|important|quick|boundar", re.IGNORECASE)


def over_budget(guidance: Guidance) -> Iterator[Finding]:
    """Of each file that a host loads by itself, as opposed to one that an agent may choose to read."""
    if not guidance.files or guidance.layout.root_file in guidance.problems:
        return
    main, hosts = routing.main_file(guidance), guidance.hosts or all_hosts()
    for file in (each for each in guidance.files if each.kind not in ("personal", "skill")):
        loading = {host: guidance.loading(host, file.target) for host in hosts}
        if file.target != main and not any(each.is_dependable for each in loading.values()):
            continue
        cutting = [host for host in hosts if cautions.is_cut(guidance, host, file.target, len(file.content or b""))]
        # Where the files above it use up all that a host reads, their finding says so.
        reaching = [h for h in cutting if not cautions.is_cut(guidance, h, file.target, 0)]
        findings = [_in_bytes(guidance, file, host) for host in reaching[:1]]
        lines, budget = len(file.document.lines), guidance.layout.line_budget
        if lines > budget:
            is_always_read = file.target == main or Loading.ALWAYS in loading.values()
            finding = Finding(
                FindingKind.SIZE, file.target, budget + 1, f"It has {lines} lines, and its budget is {budget}.", ""
            )
            findings.append(replace(finding, is_proven=is_always_read, subject="lines"))
        if findings and file.target == main:
            findings[-1] = _with_a_move(guidance, file, findings[-1], lines - findings[-1].line + 1)
        yield from findings


def _in_bytes(guidance: Guidance, file: GuidanceFile, host: Host) -> Finding:
    content, limit = file.content or b"", host.guidance_limit(guidance.root) or 0
    above = host.loaded_before(guidance.root, file.target)
    line = content.count(b"\n", 0, max(0, limit - above)) + 1
    size = f"It has {len(content):,} bytes" + (f", after {above:,} of the files above it" if above else "")
    message = f"{size}, and {host.title} reads {limit:,} unless it is set otherwise, so it stops at line {line}."
    return Finding(FindingKind.SIZE, file.target, line, message, "", is_proven=not above, subject="bytes")


def _with_a_move(guidance: Guidance, main: GuidanceFile, finding: Finding, excess: int) -> Finding:
    candidates = filter(extraction.is_worth_a_page, extraction.movable(main.document))
    section = max(candidates, key=lambda section: _fitness(main, section, excess), default=None)
    if section is None:
        return finding
    name = re.sub(r"\W+", "-", section.title.lower()).strip("-")[:50] or "details"
    names = (f"{guidance.layout.docs.rstrip('/')}/{name}{suffix}.md" for suffix in ("", "-guide", *range(2, 99)))
    page = next(each for each in names if not (guidance.root / each).exists())
    text = f'Move the section "{section.title}" to {page}, and leave a link.'
    fix = Request(text, page, "", section.title, Edit.EXTRACT)
    message = f'{finding.message} The section "{section.title}" has {section.end - section.start} lines.'
    return replace(finding, line=section.start + 1, message=message, evidence=section.title, fix=fix)


def _fitness(main: GuidanceFile, section: Section, excess: int) -> tuple[int, float]:
    """One that is enough by itself comes first, and the deepest of those. Failing that, the largest."""
    saved = section.end - section.start - _LINES_LEFT_BEHIND
    within = [each for each in main.document.sections if section.start <= each.start < section.end]
    is_everyday = any(_EVERYDAY.search(each.title) for each in within)
    if saved >= excess and not is_everyday:
        return section.level, saved
    return 0, saved * (0.1 if is_everyday else 1)
