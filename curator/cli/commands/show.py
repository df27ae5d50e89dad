from argparse import Namespace
from typing import Any

from curator.base import clock
from curator.base.events import EventKind
from curator.base.records import Proposal, Session
from curator.base.text import one_line
from curator.cli import shapes
from curator.cli.command import Parser, add_json, command, open_scope
from curator.cli.output import print_json, print_proposal, say
from curator.reports import listings
from curator.scoring import rubric


def add_arguments(parser: Parser) -> None:
    parser.add_argument("id", metavar="ID", help="a proposal's or a session's id, or its start")
    add_json(parser)


@command("show 4f9a1c", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Show a proposal, or a session's record."""
    with open_scope(options) as scope:
        found = scope.proposal_or_session(options.id)
        if isinstance(found, Proposal):
            print_proposal(scope, found, options.json)
        elif options.json:
            project = scope.workspace(found.project).project
            print_json(_session_json(found, listings.record_of(scope, found), project.root))
        else:
            _print_session(found, listings.record_of(scope, found))


def _session_json(session: Session, record: listings.SessionRecord, project: str) -> dict[str, Any]:
    return shapes.session(*record.rated, project) | {
        "reasons": rubric.reasons(session.score),
        "files": session.files,
        "skills": session.skills,
        "proposals": [{"id": each.id, "status": each.status, "text": each.shown_text} for each in record.lessons],
        "outcomes": session.imported_outcomes,
        "semantic": session.semantic,
        "events": list(map(shapes.event, record.events)),
    }


def _print_session(session: Session, record: listings.SessionRecord) -> None:
    parts = ", ".join(f"{name} {points}/{most}" for name, points, most in rubric.parts(session.score))
    say(f"{session.host} session {session.native_id}", f"{clock.local(session.updated)}  {session.branch}".rstrip())
    say(f"{record.rated.tier.label}, score {session.score.total}: {parts}")
    say(f"Why: {'; '.join(rubric.reasons(session.score))}.")
    say(f"Knowledge: {', '.join(session.knowledge) or 'general'}")
    say(*(f"{each.id} ({each.status.label}) {each.shown_text}" for each in record.lessons), "")
    prompts = 0
    for event in record.events:
        label = f"exit {event.exit_code}" if event.failed else event.kind
        if event.kind == EventKind.PROMPT:
            prompts += 1
            label = f"prompt {prompts}"
        output = f"  → {one_line(event.output, 120)}" if event.output else ""
        say(f"{label:>10}  {one_line(event.text, 200)}{output}")
