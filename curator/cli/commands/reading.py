"""`list`, `sessions`, `show`, `history` and `prime`."""

from argparse import Namespace

from curator.base import clock
from curator.base.checkout import shown
from curator.base.errors import CuratorError
from curator.base.records import Session
from curator.base.text import counted, one_line
from curator.cli import shapes
from curator.cli.opening import open_scope
from curator.cli.output import print_diff, print_json, print_table, say, warn
from curator.proposals import queue
from curator.review import cards
from curator.review.cards import Card
from curator.review.scope import Scope
from curator.scoring import rubric
from curator.store import decisions, events, evidence, proposals
from curator.store import sessions as stored

_EVIDENCE_SHOWN = 5


def list_(options: Namespace) -> None:
    with open_scope(options) as scope:
        if options.json:
            print_json([card_json(scope, card) for card in cards.cards_for(scope, cards.pending_items(scope))])
        else:
            print_queue(scope)


def card_json(scope: Scope, card: Card) -> dict[str, object]:
    return shapes.proposal(card, scope.workspace(card.proposal.project).project.root)


def print_queue(scope: Scope) -> bool:
    """Returns whether anything is pending."""
    found = cards.cards_for(scope, cards.pending_items(scope))
    rows = []
    for card in found:
        project = "" if scope.project_id else f"{scope.workspace(card.proposal.project).project.name}: "
        target = project + (card.plan.target if card.plan else "?") + " (!)" * bool(card.warnings)
        tier = "folded" if card.item.folded else card.item.tier
        rows.append(
            (
                card.proposal.id,
                tier,
                f"{card.item.probability:.0%}",
                card.proposal.sessions,
                target,
                card.proposal.shown_text,
            )
        )
    if rows:
        print_table(("ID", "TIER", "LIKELY", "SESSIONS", "TARGET", "RULE"), rows)
    else:
        warn(scope.why_empty())
    if automatic := decisions.unacknowledged(scope.store, scope.project_id):
        warn(f"{counted(len(automatic), 'rule')} written automatically since your last review; see `curator history`.")
    for root, count in scope.pending_elsewhere().items():
        warn(f"{count} pending in {shown(root)}; `--all` includes them.")
    return bool(rows)


def sessions(options: Namespace) -> None:
    with open_scope(options) as scope:
        summaries = stored.summaries(scope.store, scope.project_id)
        tiers = queue.session_tiers(
            scope.store, summaries, queue.queue(scope.store, scope.project_id, scope.config), scope.config
        )
        roots = {workspace.project.id: workspace.project.root for workspace in scope.workspaces()}
        pairs = zip(summaries, tiers, strict=True)
        if options.json:
            print_json([shapes.session(each, tier, roots[each.project]) for each, tier in pairs])
        elif summaries:
            print_table(
                ("ID", "HOST", "WHEN", "TIER", "SCORE", "PROMPTS", "COMMANDS", "FAILED", "KNOWLEDGE"),
                (
                    (
                        s.native_id,
                        s.host,
                        clock.local(s.updated),
                        tier,
                        s.score.total,
                        s.prompts,
                        s.commands,
                        s.failed_commands,
                        ", ".join(s.knowledge),
                    )
                    for s, tier in pairs
                ),
            )
        else:
            warn(scope.why_empty())


def show(options: Namespace) -> None:
    with open_scope(options) as scope:
        if options.id and proposals.starting_with(scope.store, options.id):
            print_card(scope, cards.card_of(scope, scope.proposal(options.id)), options.json)
        elif stored.starting_with(scope.store, options.id, limit=1):
            _print_session(scope, scope.session(options.id), options.json)
        else:
            raise CuratorError(
                f"No proposal or session has the id `{options.id}`. See `curator list` and `curator sessions`."
            )


def print_card(scope: Scope, card: Card, as_json: bool) -> None:
    if as_json:
        print_json(card_json(scope, card))
        return
    proposal, item = card.proposal, card.item
    standing = (
        f"{item.tier}, score {item.score.total}, {item.probability:.0%} likely" if proposal.status == "pending" else ""
    )
    say(f"{proposal.id}  {proposal.kind}, {standing or proposal.status}", proposal.shown_text, *card.notes)
    for each, session in card.evidence[:_EVIDENCE_SHOWN]:
        say("", f"{session.host} session {session.native_id}, {clock.local(each.time)}")
        say(*(f"  {label}: {one_line(text, 400)}" for label, text in cards.told(each)))
    if card.plan:
        say("")
        print_diff(card.plan.diff)
    for warning in card.warnings:
        warn(f"Warning: {warning}")


def _print_session(scope: Scope, session: Session, as_json: bool) -> None:
    store, summary = scope.store, stored.summaries_of(scope.store, [session.id])[session.id]
    (tier,) = queue.session_tiers(store, [summary], queue.queue(store, session.project, scope.config), scope.config)
    held = events.latest(store, session.id)
    lessons = proposals.several(store, {item.proposal for item in evidence.of_session(store, session.id)}).values()
    if as_json:
        record = shapes.session(summary, tier, scope.workspace(session.project).project.root)
        record |= {"reasons": rubric.reasons(session.score), "files": session.files, "skills": session.skills}
        record |= {"proposals": [{"id": p.id, "status": p.status, "text": p.shown_text} for p in lessons]}
        print_json(
            record
            | {
                "outcomes": session.imported_outcomes,
                "semantic": session.semantic,
                "events": list(map(shapes.event, held)),
            }
        )
        return
    parts = ", ".join(f"{name} {points}/{most}" for name, points, most in rubric.parts(session.score))
    say(f"{session.host} session {session.native_id}", f"{clock.local(session.updated)}  {session.branch}".rstrip())
    say(f"{tier}, score {session.score.total}: {parts}", f"Why: {'; '.join(rubric.reasons(session.score))}.")
    say(
        f"Knowledge: {', '.join(session.knowledge) or 'general'}",
        *(f"{p.id} ({p.status}) {p.shown_text}" for p in lessons),
        "",
    )
    number = 0
    for event in held:
        number += event.kind == "prompt"
        label = (
            f"prompt {number}" if event.kind == "prompt" else f"exit {event.exit_code}" if event.failed else event.kind
        )
        say(f"{label:>10}  {one_line(event.text, 200)}" + f"  → {one_line(event.output, 120)}" * bool(event.output))


def history(options: Namespace) -> None:
    with open_scope(options) as scope:
        made = decisions.standing(scope.store, scope.project_id)
        if options.json:
            print_json(list(map(shapes.decision, made)))
        elif made:
            rows = ((d.proposal, clock.local(d.time), d.described, d.target, d.text) for d in made)
            print_table(("ID", "WHEN", "DECISION", "TARGET", "RULE"), rows)
        else:
            warn("Nothing has been decided yet.")


def prime(options: Namespace) -> None:
    from curator.memory.prime import Prime

    with open_scope(options) as scope:
        workspace = scope.project()
        parts = Prime(workspace)
        say(parts.text(workspace.hosts, parts.last_session(str(workspace.root))).rstrip("\n"))
