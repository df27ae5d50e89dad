"""Proposing, for the repository, the lessons that an agent keeps in its own memory."""

from collections.abc import Iterable
from pathlib import Path

from curator.base import project_flags
from curator.base.events import Event
from curator.base.machine_paths import names_a_home, without_machine_paths
from curator.base.records import Audience, Author, Evidence, Proposal, Session, Status, Strength
from curator.base.state_files import digest
from curator.config.keys import Policy
from curator.hosts.base import Host
from curator.hosts.registry import HOSTS
from curator.language.comparing.parsed_rule import terms
from curator.language.comparing.relation import Relation, relate
from curator.proposals import folding, lifecycle
from curator.signals.kinds import DISCOVERY, INSTRUCTION, NOTE_KEY
from curator.signals.notes import Lesson, lessons_in
from curator.store import decisions, evidence, proposals
from curator.workspace import Workspace

# A note restates a rule of the user's, from the same session, if it has this share of the rule's terms.
_RESTATES_FROM = 0.75


def take_from_transcript(workspace: Workspace, session: Session, memo: Event) -> None:
    """Call it inside a transaction."""
    for lesson in lessons_in(memo):
        _propose(workspace, HOSTS[session.host], lesson, memo, session)


def take_from_files(workspace: Workspace, host: Host, notes: Iterable[tuple[Path, Event]]) -> None:
    """A note outlives its transcript, and only its file shows it whole after an edit."""
    erased = project_flags.since(workspace.project.path, project_flags.Flag.ERASED)
    for _, memo in notes:
        for lesson in lessons_in(memo) if memo.time > erased else ():
            if not project_flags.is_excluded("session", host.name, lesson.session):
                with workspace.store.transaction():
                    _propose(workspace, host, lesson, memo, None)


def _propose(workspace: Workspace, host: Host, lesson: Lesson, memo: Event, session: Session | None) -> None:
    store, checkout = workspace.store, session.checkout if session else str(workspace.root)
    wanted = _proposal_for(workspace, host, lesson, memo, checkout)
    if workspace.config.policy == Policy.HUMANS or project_flags.is_excluded(
        "note", workspace.project.root, wanted.key
    ):
        return
    item = None
    if session:
        quote, origin = without_machine_paths(lesson.quote, checkout), digest(wanted.key)
        item = Evidence(session.id, DISCOVERY.name, wanted.strength, memo.key, memo.time, origin, wanted.text, quote)
        held = evidence.of_event(store, session.id, memo.key)
        if any(each.rule == item.rule for each in held) or evidence.is_copy(store, session.project, item, False):
            return
    holder = _holder(workspace, wanted, session)
    if holder is None:
        lifecycle.add(workspace, wanted, item)
        return
    if _is_outdated(workspace, holder, wanted):
        holder.text, holder.wording, holder.last_seen = wanted.text, wanted.text, wanted.last_seen
        lifecycle.requeue(workspace, holder)
    elif not holder.key:  # so that the note finds it again
        holder.key = wanted.key
        lifecycle.update(workspace, holder)
    if item:
        lifecycle.attach(workspace, holder, item)


def _proposal_for(workspace: Workspace, host: Host, lesson: Lesson, memo: Event, checkout: str) -> Proposal:
    text = without_machine_paths(lesson.text, checkout)
    is_of_machine = lesson.audience == Audience.TEAM and names_a_home(lesson.text, checkout)
    return Proposal(
        workspace.project.id,
        DISCOVERY.name,
        text,
        wording=text,
        key=NOTE_KEY + digest(host.name, lesson.name),
        worded_by=Author.AGENT,
        audience=Audience.MACHINE if is_of_machine else lesson.audience,
        note=f"It is from {host.title}'s own memory{f', in {memo.text}' if memo.text else ''}.",
        strength=Strength.BORDERLINE,
        first_seen=memo.time,
        last_seen=memo.time,
    )


def _holder(workspace: Workspace, wanted: Proposal, session: Session | None) -> Proposal | None:
    known = next(iter(proposals.with_key(workspace.store, wanted.project, wanted.key)), None)
    found = known or folding.holder_of(workspace, wanted.text, wanted.last_seen)
    if found and not known and found.status == Status.CANDIDATE:
        return None  # the note's wording can be read alone, where that one may not
    said = proposals.of_session(workspace.store, session.id) if session and not found else ()
    return found or next((each for each in said if _restates(wanted.text, each)), None)


def _restates(note: str, proposal: Proposal) -> bool:
    """Agents mostly write a note just after a correction, which may be in the queue already."""
    own = terms(proposal.shown_text)
    is_in_note = len(own) > 1 and len(own & terms(note)) >= _RESTATES_FROM * len(own)
    is_the_users = proposal.kind == INSTRUCTION.name and proposal.status in (Status.PENDING, Status.ACCEPTED)
    return is_the_users and is_in_note and relate(note, proposal.shown_text) is not Relation.CONTRADICTS


def _is_outdated(workspace: Workspace, holder: Proposal, wanted: Proposal) -> bool:
    """Whether the note was rewritten, and nobody has worked on its proposal or decided."""
    is_the_notes = (holder.key, holder.kind, holder.worded_by) == (wanted.key, wanted.kind, wanted.worded_by)
    is_open = holder.status in lifecycle.UNDECIDED and not holder.touched and not holder.edited_text
    is_newer = holder.text != wanted.text and wanted.last_seen >= holder.last_seen
    return is_the_notes and is_open and is_newer and not decisions.any_on(workspace.store, holder.id)
