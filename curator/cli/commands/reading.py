"""`list`, `sessions`, `show`, `history` and `prime`."""

from argparse import Namespace

from curator import clock
from curator.checkout import shown
from curator.cli import shapes
from curator.cli.opening import open_desk
from curator.cli.output import print_diff, print_json, print_table, say, warn
from curator.errors import CuratorError
from curator.proposals import queue
from curator.records import Session
from curator.review import cards
from curator.review.cards import Card
from curator.review.desk import Desk
from curator.scoring import rubric
from curator.store import decisions, events, evidence, proposals
from curator.store import sessions as stored
from curator.text import counted, one_line

_EVIDENCE_SHOWN = 5


def list_(options: Namespace) -> None:
    with open_desk(options) as desk:
        if options.json:
            print_json([card_json(desk, card) for card in cards.cards_for(desk, cards.pending_items(desk))])
        else:
            print_queue(desk)


def card_json(desk: Desk, card: Card) -> dict[str, object]:
    return shapes.proposal(card, desk.workspace(card.proposal.project).project.root)


def print_queue(desk: Desk) -> bool:
    """Returns whether anything is pending."""
    found = cards.cards_for(desk, cards.pending_items(desk))
    rows = []
    for card in found:
        project = "" if desk.scope else f"{desk.workspace(card.proposal.project).project.name}: "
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
        warn(desk.why_empty())
    if automatic := decisions.unacknowledged(desk.store, desk.scope):
        warn(f"{counted(len(automatic), 'rule')} written automatically since your last review; see `curator history`.")
    for root, count in desk.pending_elsewhere().items():
        warn(f"{count} pending in {shown(root)}; `--all` includes them.")
    return bool(rows)


def sessions(options: Namespace) -> None:
    with open_desk(options) as desk:
        summaries = stored.summaries(desk.store, desk.scope)
        tiers = queue.session_tiers(
            desk.store, summaries, queue.queue(desk.store, desk.scope, desk.config), desk.config
        )
        roots = {workspace.project.id: workspace.project.root for workspace in desk.workspaces()}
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
            warn(desk.why_empty())


def show(options: Namespace) -> None:
    with open_desk(options) as desk:
        if options.id and proposals.starting_with(desk.store, options.id):
            print_card(desk, cards.card_of(desk, desk.proposal(options.id)), options.json)
        elif stored.starting_with(desk.store, options.id, limit=1):
            _print_session(desk, desk.session(options.id), options.json)
        else:
            raise CuratorError(
                f"No proposal or session has the id `{options.id}`. See `curator list` and `curator sessions`."
            )


def print_card(desk: Desk, card: Card, as_json: bool) -> None:
    if as_json:
        print_json(card_json(desk, card))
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


def _print_session(desk: Desk, session: Session, as_json: bool) -> None:
    store, summary = desk.store, stored.summaries_of(desk.store, [session.id])[session.id]
    (tier,) = queue.session_tiers(store, [summary], queue.queue(store, session.project, desk.config), desk.config)
    held = events.latest(store, session.id)
    lessons = proposals.several(store, {item.proposal for item in evidence.of_session(store, session.id)}).values()
    if as_json:
        record = shapes.session(summary, tier, desk.workspace(session.project).project.root)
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
    with open_desk(options) as desk:
        made = decisions.standing(desk.store, desk.scope)
        if options.json:
            print_json(list(map(shapes.decision, made)))
        elif made:
            rows = ((d.proposal, clock.local(d.time), d.described, d.target, d.text) for d in made)
            print_table(("ID", "WHEN", "DECISION", "TARGET", "RULE"), rows)
        else:
            warn("Nothing has been decided yet.")


def prime(options: Namespace) -> None:
    from curator.capture.prime import Prime

    with open_desk(options) as desk:
        workspace = desk.project()
        parts = Prime(workspace)
        say(parts.text(workspace.hosts, parts.last_session(str(workspace.root))).rstrip("\n"))
