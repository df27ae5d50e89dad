"""What the drafter is shown, and the checks on what it sends back."""

import json
from collections.abc import Sequence
from typing import Any

from curator.base.limits import RULE_CHARS
from curator.base.machine_paths import without_machine_paths
from curator.base.records import Evidence, Proposal
from curator.base.text import one_line
from curator.markdown import inline
from curator.signals.kinds import INSTRUCTION, KINDS
from curator.store import evidence
from curator.workspace import Workspace

_RULES_EACH, _RULES_IN_ALL, _FILES = 4, 40, 30
QUOTE_CHARS = 600


def lines_of(rows: Sequence[Any]) -> str:
    """One JSON value on each line, so that no captured text can pose as a part of the prompt."""
    return "\n".join(json.dumps(row, ensure_ascii=False) for row in rows) or "(none)"


def lesson_row(workspace: Workspace, proposal: Proposal) -> dict[str, Any]:
    items = evidence.of_proposal(workspace.store, proposal.id)[:3]
    return {
        "id": proposal.id,
        "rule": proposal.text,
        "sessions": proposal.sessions,
        "evidence": list(map(_evidence_row, items)),
    }


def _evidence_row(item: Evidence) -> dict[str, str]:
    # The drafter is not the user, whom a reviewer's labels call "you".
    lines = KINDS.get(item.kind, INSTRUCTION).labelled(item)
    return {"user" if label == "you" else label: one_line(text, QUOTE_CHARS) for label, text in lines}


def relevant_guidance(workspace: Workspace, texts: Sequence[str]) -> str:
    guidance = workspace.guidance
    files = [file for file in guidance.files if file.kind != "personal"][:_FILES]
    outline = [
        {"file": f.target, "lines": len(f.document.lines), "sections": [s.title for s in f.document.sections[1:16]]}
        for f in files
    ]
    rules = dict.fromkeys(rule for text in texts for rule in guidance.similar(text, _RULES_EACH))
    quoted = [{"file": rule.target, "rule": one_line(rule.text, 300)} for rule in list(rules)[:_RULES_IN_ALL]]
    return lines_of([*outline, *quoted])


def grounded_text(workspace: Workspace, text: Any, shown: str) -> str:
    """The drafter's wording, unless it names a command or path that it was not shown."""
    if not isinstance(text, str) or not 0 < len(text.strip()) <= RULE_CHARS:
        return ""
    shown = shown.replace("\\", "").casefold()
    code = " ".join(inline.code_spans(text)).casefold()
    words = (word.strip("\"'./").replace("\\", "") for word in code.split())
    return without_machine_paths(text.strip(), str(workspace.root)) if all(word in shown for word in words) else ""


def allowed_target(workspace: Workspace, target: Any) -> str:
    """A guidance file that every host loads, or a page in the docs folder. Else empty, which leaves it to routing."""
    guidance = workspace.guidance
    if not isinstance(target, str) or ".." in target or target == guidance.layout.root_file:
        return ""
    if any(file.target == target and file.kind in ("agents", "scoped", "skill") for file in guidance.files):
        return "" if guidance.unloaded_by(target) else target
    return target if target.startswith(f"{guidance.layout.docs.rstrip('/')}/") and target.endswith(".md") else ""
