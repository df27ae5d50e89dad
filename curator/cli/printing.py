"""Printing proposals and what was written, which several commands do."""

from curator.base import clock
from curator.base.checkout import shown
from curator.base.records import Decision, Proposal, Status
from curator.base.text import counted, one_line
from curator.cli import shapes
from curator.cli.output import print_diff, print_json, print_table, say, warn
from curator.guidance.planning import Plan
from curator.reports import listings
from curator.review import cards
from curator.review.scope import Scope
from curator.workspace import Workspace

_EVIDENCE_SHOWN = 5


def print_queue(scope: Scope) -> bool:
    """Returns whether anything is pending."""
    rows = []
    for card in cards.pending_cards(scope):
        entry, proposal = card.entry, card.proposal
        target = card.plan.target if card.plan else "?"
        if scope.project_id is None:
            target = f"{card.workspace.project.name}: {target}"
        if card.warnings:
            target += " (!)"
        tier = "folded" if entry.is_hidden else entry.tier
        rows.append((proposal.id, tier, f"{entry.probability:.0%}", proposal.sessions, target, proposal.shown_text))
    if rows:
        print_table(("ID", "TIER", "LIKELY", "SESSIONS", "TARGET", "RULE"), rows)
    else:
        warn(scope.why_empty())
    if automatic := listings.unseen_automatic_writes(scope):
        warn(f"{counted(len(automatic), 'rule')} written automatically since your last review; see `curator history`.")
    for root, count in scope.pending_elsewhere().items():
        warn(f"{count} pending in {shown(root)}; `--all` includes them.")
    return bool(rows)


def print_proposal(scope: Scope, proposal: Proposal, as_json: bool) -> None:
    card = cards.card_of(scope, proposal)
    if as_json:
        print_json(shapes.proposal(card))
        return
    status: str = proposal.status
    if proposal.status == Status.PENDING:
        status = f"{card.entry.tier}, score {card.entry.score.total}, {card.entry.probability:.0%} likely"
    say(f"{proposal.id}  {proposal.kind}, {status}", proposal.shown_text, *card.notes)
    for item, session in card.evidence[:_EVIDENCE_SHOWN]:
        say("", f"{session.host} session {session.native_id}, {clock.local(item.time)}")
        say(*(f"  {label}: {one_line(text, 400)}" for label, text in cards.labelled_lines(item)))
    if card.plan:
        say("")
        print_diff(card.plan.diff)
    for warning in card.warnings:
        warn(f"Warning: {warning}")


def print_written(workspace: Workspace, decision: Decision, plan: Plan, as_json: bool) -> None:
    if as_json:
        print_json(shapes.decision(decision) | {"diff": plan.diff})
    else:
        print_diff(plan.diff)
    for warning in plan.warnings:
        warn(f"Warning: {warning}")
    place = workspace.describe(plan.target)
    warn(f"{decision.action.capitalize()} {decision.proposal} into {place}. `curator undo` takes it back.")
