"""A commit or pull request message for what was accepted and is not committed yet."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from curator.base import clock, gate
from curator.base.checkout import git
from curator.base.machine_paths import without_machine_paths
from curator.base.records import CLEANUP, GUARD, Author, Decision, Edit, Evidence, GitState, Proposal
from curator.base.text import counted, one_line
from curator.guidance.discovery import is_private
from curator.markdown import journal
from curator.markdown.inline import without_supersedes
from curator.reports import outcomes
from curator.signals.kinds import DISCOVERY, INSTRUCTION, RECOVERY
from curator.store import decisions, evidence, proposals
from curator.workspace import Workspace

_QUOTES, _QUOTE_CHARS = 3, 300
_WHY = {
    INSTRUCTION.name: "a developer had to tell the agent",
    RECOVERY.name: "a command failed before the agent found the right way",
    DISCOVERY.name: "the agent had to find it out",
}


class Item(NamedTuple):
    text: str
    target: str
    # As opposed to a clean-up, or a guard alone.
    is_a_rule: bool
    why: str
    sessions: int
    others: int
    # Empty unless they were asked for.
    quotes: list[str]


def uncommitted(workspace: Workspace, with_quotes: bool) -> list[Item]:
    """Oldest first."""
    workspace.require_folder()
    outcomes.follow_git(workspace)
    store, root, items = workspace.store, workspace.root, []
    at_head = cache(lambda path: git(root, "show", f"HEAD:./{os.path.relpath(path, root)}"))
    for decision in reversed(decisions.active(store, workspace.project.id)):
        proposal = proposals.get(store, decision.proposal)
        is_here = decision.journal and workspace.checkout_of(decision) == root
        if proposal is None or not is_here or not Path(decision.journal[0]["path"]).is_relative_to(root):
            continue
        is_a_rule, entry = proposal.kind not in (CLEANUP, GUARD), decision.journal[0]
        if is_a_rule:
            is_waiting = decision.git_state == GitState.UNCOMMITTED
        else:
            now, then = gate.text_or_nothing(Path(entry["path"]), root), at_head(entry["path"])
            is_waiting = _holds(entry, now) and not _holds(entry, then)
        if is_waiting and not is_private(root, decision.target):
            items.append(_item(workspace, decision, proposal, is_a_rule, with_quotes))
    return items


def left_out_of_the_commit(workspace: Workspace, items: list[Item]) -> list[str]:
    """Their files that are not staged, though others are."""
    staged = (git(workspace.root, "diff", "--cached", "--name-only", "--relative", "-z") or "").split("\0")
    return sorted({item.target for item in items if item.is_a_rule} - set(staged)) if any(staged) else []


def _holds(entry: journal.Record, text: str | None) -> bool:
    return journal.is_written(entry, os.fsencode(text) if text else None)


def _item(workspace: Workspace, decision: Decision, proposal: Proposal, is_a_rule: bool, with_quotes: bool) -> Item:
    held = evidence.of_proposal(workspace.store, proposal.about or proposal.id)
    quotes = dict.fromkeys(one_line(item.quote, _QUOTE_CHARS) for item in held if with_quotes and item.quote)
    shown = [without_machine_paths(quote, str(workspace.root)) for quote in list(quotes)[:_QUOTES]]
    why = " ".join(_reasons(decision, proposal, held if is_a_rule else []))
    text, why = (
        without_machine_paths(one_line(each), str(workspace.root)) for each in (without_supersedes(decision.text), why)
    )
    changed = [os.path.relpath(entry["path"], workspace.root) for entry in decision.journal] if proposal.steps else []
    return Item(text, ", ".join(changed) or decision.target, is_a_rule, why, proposal.sessions, proposal.others, shown)


def _reasons(decision: Decision, proposal: Proposal, held: list[Evidence]) -> Iterator[str]:
    kinds = {item.kind for item in held}
    # Beside a correction or a failure, the agent's words are only its echo.
    if sources := [why for kind, why in _WHY.items() if kind in (kinds - {DISCOVERY.name} or kinds)]:
        yield f"{', and '.join(sources).capitalize()}."
    elif proposal.note and (proposal.kind in (CLEANUP, GUARD) or proposal.action != Edit.ADD):
        yield one_line(proposal.note)
    else:
        yield "An agent proposed it." if proposal.worded_by == Author.AGENT else "A developer asked for it."
    if proposal.sessions:
        days = " to ".join(dict.fromkeys(map(clock.date, (proposal.first_seen, proposal.last_seen))))
        yield f"It came up in {counted(proposal.sessions, 'session')} ({days})."
    if proposal.others:
        yield f"Also seen by {counted(proposal.others, 'other')}."
    if decision.text != without_supersedes(decision.text):
        yield "It replaces an older rule."
    if proposal.kind != GUARD and any(journal.GUARDS in entry for entry in decision.journal):
        yield "It has a guard."


def message(items: list[Item]) -> str:
    rules, targets = sum(item.is_a_rule for item in items), {item.target for item in items}
    place = targets.pop() if len(targets) == 1 and "," not in min(targets) else "the agents' guidance"
    lines = [f"Add {counted(rules, 'rule')} to {place}" if rules else f"Tidy {place}"]
    for item in sorted(items, key=lambda item: not item.is_a_rule):
        where = "" if item.target == place else f" ({item.target})"
        lines += ["", f"- {item.text}{where}", f"  Why: {item.why}", *(f"  > {quote}" for quote in item.quotes)]
    return "\n".join(lines)
