"""Printing the audit's findings: for a person, as JSON, or as annotations of a pull request."""

from collections.abc import Sequence

from curator.audit.finding import Finding
from curator.base.text import one_line, plain
from curator.cli.output import print_json, say

# Each with the id of the proposal that would fix it.
Shown = Sequence[tuple[Finding, str | None]]

_MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_A_MESSAGE = str.maketrans(_MESSAGE_ESCAPES)
_IN_A_PROPERTY = str.maketrans(_MESSAGE_ESCAPES | {":": "%3A", ",": "%2C"})


def _as_text(findings: Shown) -> None:
    for finding, proposal in sorted(findings, key=lambda pair: not pair[0].is_proven):
        fix = f" (proposal {proposal})" if proposal else ""
        kind = finding.kind if finding.is_proven else f"{finding.kind} (notice)"
        say(f"{finding.target}:{finding.line}: {kind}: {finding.message}{fix}")
        if finding.evidence:
            say(f"    {one_line(finding.evidence, 200)}")


def _as_json(findings: Shown) -> None:
    rows = []
    for each, proposal in findings:
        place = {"kind": each.kind, "level": each.level, "file": each.target, "line": each.line}
        rows.append(place | {"message": each.message, "evidence": each.evidence, "proposal": proposal})
    print_json(rows)


def _for_github(findings: Shown) -> None:
    for finding, _ in sorted(findings, key=lambda pair: not pair[0].is_proven):
        place = f"file={plain(finding.target).translate(_IN_A_PROPERTY)},line={finding.line}"
        say(f"::{finding.level} {place},title=curator {finding.kind}::{finding.message.translate(_IN_A_MESSAGE)}")


FORMATS = {"text": _as_text, "json": _as_json, "github": _for_github}
