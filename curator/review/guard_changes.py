"""Adding and removing a guard outright. Each is a decision, so History lists it and undo takes it back."""

from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.guard import Guard
from curator.base.records import MANUAL, Audience, Author, Decision, Edit, Guarding, Proposal, Status, Strength
from curator.guards import files, rules
from curator.guidance.plans import Plan
from curator.proposals import guard_offers, lifecycle
from curator.proposals.preview import preview
from curator.review import deciding
from curator.store import proposals
from curator.workspace import Workspace


def add(workspace: Workspace, guard: Guard, is_personal: bool, target: str) -> tuple[Decision, Plan]:
    """The rule is written too, unless the guidance has it."""
    rule = rules.rule_saying(workspace.guidance, guard.rule)
    if rule or any(entry.guard.rule == guard.rule for entry in files.in_force(workspace.root)):
        proposal = guard_offers.proposal_for(
            workspace, Edit.GUARD, guard, "~" if is_personal else rule.target if rule else ""
        )
    else:
        proposal = Proposal(workspace.project.id, MANUAL, guard.rule, wording=guard.rule, target=target)
        proposal.audience = Audience.PERSONAL if is_personal else Audience.TEAM
        proposal.trigger, proposal.guarding, proposal.strength = guard.described, Guarding.ON, Strength.CLEAR
        proposal.first_seen = proposal.last_seen = clock.now()
    return _carry_out(workspace, proposal)


def remove(workspace: Workspace, entry: files.Entry) -> tuple[Decision, Plan]:
    return _carry_out(workspace, guard_offers.removal_of(workspace, entry))


def named(workspace: Workspace, name: str) -> files.Entry:
    """By the start of its id, or by its whole trigger or rule."""
    entries = {(each.guard, each.file): each for each in files.in_force(workspace.root)}.values()
    found = [each for each in entries if name in (each.guard.command, each.guard.path, each.guard.rule)]
    found = [each for each in found or (e for e in entries if e.guard.id.startswith(name)) if name]
    if len({each.guard.id for each in found}) > 1:
        raise CuratorError(f"`{name}` fits several guards. Name one by its id, which `curator guards` lists.")
    if not found:
        raise CuratorError(
            next(iter(files.problems(workspace.root)), f"There is no guard `{name}`. `curator guards` lists them.")
        )
    return found[0]


def _carry_out(workspace: Workspace, proposal: Proposal) -> tuple[Decision, Plan]:
    proposal.worded_by = Author.PERSON
    preview(workspace, proposal)
    with workspace.store.transaction():
        lifecycle.add(workspace, proposal)
    try:
        return deciding.accept(workspace, proposal.id)
    except CuratorError:
        with workspace.store.transaction():
            if (left := proposals.get(workspace.store, proposal.id)) and left.status == Status.PENDING:
                lifecycle.withdraw(workspace.store, left)
        raise
