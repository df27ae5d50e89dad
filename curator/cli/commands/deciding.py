"""`accept`, `edit`, `reject`, `merge`, `keep` and `undo`."""

from argparse import Namespace

from curator.base.errors import UsageError
from curator.base.records import Proposal
from curator.base.text import one_line
from curator.cli import shapes
from curator.cli.commands.reading import print_card
from curator.cli.opening import open_to_change, target_named
from curator.cli.output import print_diff, print_json, say, warn
from curator.proposals.preview import preview
from curator.review import cards, deciding, merging, undoing
from curator.review.deciding import Revision
from curator.review.scope import Scope
from curator.workspace import Workspace


def accept(options: Namespace) -> None:
    with open_to_change(options, "accept a proposal") as scope:
        batch = deciding.new_batch()
        for workspace, proposal in _named(scope, options.ids):
            _write(workspace, proposal, _revision(workspace, proposal, options), options.json, batch)


def _write(workspace: Workspace, proposal: Proposal, revision: Revision, as_json: bool, batch: str = "") -> None:
    decision, plan = deciding.accept(workspace, proposal.id, revision, batch=batch)
    if as_json:
        print_json(shapes.decision(decision) | {"diff": plan.diff})
    else:
        print_diff(plan.diff)
    for warning in plan.warnings:
        warn(f"Warning: {warning}")
    warn(
        f"{decision.action.capitalize()} {proposal.id} into {workspace.describe(plan.target)}. "
        "`curator undo` takes it back."
    )


def edit(options: Namespace) -> None:
    if options.text is None and options.target is None and options.section is None:
        raise UsageError("Say what to change, with --text, --target or --section.")
    with open_to_change(options, "edit a proposal") as scope:
        for workspace, proposal in _named(scope, options.ids):
            revision = _revision(workspace, proposal, options)
            preview(workspace, revision.applied_to(proposal))
            print_card(scope, cards.card_of(scope, deciding.revise(workspace, proposal.id, revision)), options.json)


def reject(options: Namespace) -> None:
    with open_to_change(options, "reject a proposal") as scope:
        batch = deciding.new_batch()
        for workspace, proposal in _named(scope, options.ids):
            deciding.reject(workspace, proposal.id, options.reason, batch)
            say(f"Rejected {proposal.id}: {one_line(proposal.shown_text, 100)}")


def keep(options: Namespace) -> None:
    with open_to_change(options, "keep a proposal") as scope:
        batch = deciding.new_batch()
        for workspace, proposal in _named(scope, options.ids):
            deciding.keep(workspace, proposal.id, batch)
            say(f"Kept {proposal.id} in memory: {one_line(proposal.shown_text, 100)}")


def merge(options: Namespace) -> None:
    name, _, line = (options.into or "").rpartition(":")
    if options.into is not None and (not name or not line.isdecimal() or len(options.ids) > 1):
        raise UsageError("--into takes one proposal and FILE:LINE, such as AGENTS.md:12.")
    if options.into is None and len(options.ids) < 2:
        raise UsageError("Name two or more proposals, or one with --into FILE:LINE.")
    with open_to_change(options, "merge proposals") as scope:
        named = _named(scope, options.ids)
        workspace, first = named[0]
        if options.into:
            rule = workspace.guidance.rule_at(target_named(workspace, name), int(line))
            _write(workspace, first, merging.into_rule(first, rule, options.text), options.json)
        else:
            merged = merging.merge(workspace, [proposal.id for _, proposal in named], options.text)
            print_card(scope, cards.card_of(scope, merged), options.json)


def undo(options: Namespace) -> None:
    with open_to_change(options, "undo a decision") as scope:
        for decision in [undoing.undo_on(scope, options.id)] if options.id else undoing.undo_last(scope):
            say(f"Undone: {decision.described} {decision.proposal}: {one_line(decision.text, 100)}")


def _named(scope: Scope, ids: list[str]) -> list[tuple[Workspace, Proposal]]:
    """All are looked up before any is decided."""
    found = {proposal.id: deciding.pending(scope.store, proposal.id) for proposal in map(scope.proposal, ids)}
    return [(scope.workspace(proposal.project), proposal) for proposal in found.values()]


def _revision(workspace: Workspace, proposal: Proposal, options: Namespace) -> Revision:
    if options.text is not None and len(options.ids) > 1:
        raise UsageError("--text takes one proposal.")
    target = target_named(workspace, options.target) if options.target else None
    return Revision(options.text, proposal.target if options.section and not target else target, options.section)
