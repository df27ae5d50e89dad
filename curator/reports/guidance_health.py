"""How a project's guidance is doing: whether each rule worked, what has gone stale, and each file's size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from curator.audit import cleanup
from curator.audit.finding import Finding
from curator.base.errors import CuratorError
from curator.base.records import Proposal, Status
from curator.reports.effect import RuleEffect, queue_offer, rule_effects
from curator.store.database import Store
from curator.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Size:
    target: str
    lines: int
    budget: int


Observation = RuleEffect | Finding | Size


def examine(workspaces: Sequence[Workspace]) -> Iterator[tuple[int, Observation]]:
    """Each with its project. It can take seconds, so it has a connection of its own, for any thread to use."""
    with Store() as store:
        for workspace in (Workspace(store, each.project, each.root) for each in workspaces if each.root.is_dir()):
            budget, files = workspace.guidance.layout.line_budget, workspace.guidance.files
            found: list[Observation] = [*rule_effects(workspace), *cleanup.findings_of(workspace).findings]
            found += [Size(file.target, len(file.document.lines), budget) for file in files if file.kind == "agents"]
            yield from ((workspace.project.id, each) for each in found)


def queue_fix(workspace: Workspace, observation: Observation) -> Proposal:
    if isinstance(observation, RuleEffect):
        return queue_offer(workspace, observation)
    proposal = cleanup.queue_fix(workspace, observation) if isinstance(observation, Finding) else None
    if proposal is None:
        raise CuratorError("There is no clear fix for this. Edit the file by hand.")
    if proposal.status != Status.PENDING:
        raise CuratorError("You rejected this fix before.")
    return proposal
