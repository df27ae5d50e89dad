"""Printing. Data goes to stdout, the rest to stderr, and no captured text reaches a terminal as a control code."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from curator.base import clock
from curator.base.checkout import shown
from curator.base.errors import CuratorError
from curator.base.records import Decision, Proposal, Status
from curator.base.text import counted, one_line, plain
from curator.cli import shapes, streams
from curator.guards.replay import Replay
from curator.guidance.plans import Plan
from curator.reports import listings
from curator.review import cards, passing_over
from curator.review.scope import Scope
from curator.workspace import Workspace

_COLOURS = {"+": "32", "-": "31", "@": "36"}


def print_as_is(text: str) -> None:
    streams.write(sys.stdout, text + "\n")


def say(*lines: str) -> None:
    print_as_is(plain("\n".join(lines)))


def warn(*lines: str) -> None:
    streams.write(sys.stderr, plain("\n".join(lines)) + "\n")


def print_json(value: Any) -> None:
    # Indenting is several times slower, and only a person needs it.
    print_as_is(json.dumps(value, indent=2 if sys.stdout.isatty() else None))


def print_diff(diff: str) -> None:
    is_coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for line in plain(diff).splitlines():
        print_as_is(f"\x1b[{_COLOURS[line[0]]}m{line}\x1b[0m" if is_coloured and line[:1] in _COLOURS else line)


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Free text belongs in the last column, which is not padded."""
    cells = [list(heads), *([str(cell) for cell in row] for row in rows)]
    widths = [max(len(row[column]) for row in cells) for column in range(len(heads) - 1)]
    layout = "".join(f"{{:{width}}}  " for width in widths)
    say(*((layout.format(*row) + one_line(row[-1])).rstrip() for row in cells))


@contextmanager
def progress_bar(doing: str, total: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    # Loading these would be most of a short command's time.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.advance(task, done)


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask(question: str, default: bool) -> bool:
    try:
        answer = input(f"{question} [{'Y/n' if default else 'y/N'}] ").strip().lower()
    except EOFError:
        return False
    return answer.startswith("y") if answer else default


def confirm(question: str, is_confirmed: bool, default: bool = True) -> None:
    if not is_confirmed and not is_interactive():
        raise CuratorError("Nothing was changed, since there is no terminal to ask in. Add --yes to confirm.")
    if not is_confirmed and not ask(question, default):
        raise CuratorError("Nothing was changed.")


_EVIDENCE_SHOWN = 5
_WARNED = " (!)"


def print_queue(scope: Scope) -> bool:
    """Returns whether anything is pending."""
    rows = []
    for card in cards.pending_cards(scope):
        entry, proposal = card.entry, card.proposal
        target = card.plan.place if card.plan else "?"
        if scope.project_id is None:
            target = f"{card.workspace.project.name}: {target}"
        if card.warnings:
            target += _WARNED
        others = [f"also seen by {counted(proposal.others, 'other')}"] * bool(proposal.others)
        team = "; ".join([*others, *(each.rstrip(".") for each in proposal.objections)])
        text = f"{proposal.headline} ({team})" if team else proposal.headline
        rows.append((proposal.id, entry.label, f"{entry.probability:.0%}", proposal.sessions, target, text))
    if rows:
        print_table(("ID", "TIER", "LIKELY", "SESSIONS", "TARGET", "RULE"), rows)
        if any(target.endswith(_WARNED) for *_, target, _ in rows):
            warn(f"{_WARNED.strip()} has a warning, which `curator show ID` gives.")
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
    from curator.conversations.exchange import exchange_of  # every command loads this module

    status = proposal.status.label
    if proposal.status == Status.PENDING:
        status = f"{card.entry.label}, {card.entry.probability:.0%} likely"
    source = f" from {card.source}" if card.source else ""
    say(f"{proposal.id}  {proposal.kind}{source}, {status}", proposal.headline, *card.notes)
    if proposal.status in (Status.COVERED, Status.SUPERSEDED):
        say(passing_over.explanation(card.workspace, proposal))
    for item, session in card.evidence[:_EVIDENCE_SHOWN]:
        say("", f"{session.host} session {session.native_id}, {clock.local(item.time)}")
        for label, text, quote in exchange_of(card.workspace, item):
            marked = text.replace(quote, f"«{quote}»", 1) if quote and quote != text else text
            say(f"  {label}: {one_line(marked, 1_000)}")
    if card.plan:
        say("")
        print_diff(card.plan.diff)
        if card.plan.related:
            say(card.plan.related_note)
    if card.plan and card.guard:
        from curator.guards.attempts import try_out  # slow to load

        how = "" if card.plan.guard else f" `curator accept {proposal.id} --guard` adds it."
        say("", f"{'Suggested guard' if how else 'Guard'}: {card.guard.described}.{how}")
        print_replay(try_out(card.workspace, card.guard))
    for warning in card.warnings:
        warn(f"Warning: {warning}")


def print_replay(replay: Replay) -> None:
    say(replay.summary, *(f"  {clock.date(hit.call.time)}  {hit.part}" for hit in replay.samples))
    if replay.warning:
        warn(f"Warning: {replay.warning}")


def print_written(workspace: Workspace, decision: Decision, plan: Plan, as_json: bool) -> None:
    if as_json:
        print_json(shapes.decision(decision) | {"diff": plan.diff})
    else:
        print_diff(plan.diff)
    for warning in plan.warnings:
        warn(f"Warning: {warning}")
    if plan.related:
        warn(plan.related_note)
    place = workspace.describe(plan.place)
    warn(f"{decision.action.capitalize()} {decision.proposal} into {place}. `curator undo` takes it back.")
