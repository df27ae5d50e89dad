"""Proposing, for the repository, the lessons that an agent keeps in its own memory."""

from collections.abc import Iterable

from curator.base import project_flags
from curator.base.events import Event
from curator.base.machine_paths import narrowed, without_machine_paths
from curator.base.records import Author, Evidence, Proposal, Session, Status, Strength
from curator.base.state_files import digest
from curator.config.keys import Policy
from curator.hosts.base import Host
from curator.hosts.registry import HOSTS
from curator.language.comparing.parsed_rule import terms
from curator.language.comparing.relation import Relation, relate
from curator.proposals import folding, lifecycle
from curator.signals.kinds import DISCOVERY, INSTRUCTION, NOTE_KEY, is_a_note
from curator.signals.notes import Lesson, lessons_in
from curator.store import decisions, evidence, proposals
from curator.workspace import Workspace

# A note restates a rule if it has this share of the rule's terms.
_RESTATES_FROM = 0.75


def take_from_transcript(workspace: Workspace, session: Session, memo: Event) -> None:
    """Call it inside a transaction."""
    for lesson in lessons_in(memo):
        _propose(workspace, HOSTS[session.host], lesson, memo, session)


def take_from_files(workspace: Workspace, host: Host, memos: Iterable[Event], session: Session | None = None) -> None:
    """A note outlives its transcript, and only its file shows it whole after `session` has edited it."""
    erased = project_flags.since(workspace.project.path, project_flags.Flag.ERASED)
    for memo in memos:
        for lesson in lessons_in(memo) if memo.time > erased else ():
            if not project_flags.is_excluded("session", host.name, lesson.session):
                with workspace.store.transaction():
                    _propose(workspace, host, lesson, memo, session)


def _propose(workspace: Workspace, host: Host, lesson: Lesson, memo: Event, session: Session | None) -> None:
    store, checkout = workspace.store, session.checkout if session else str(workspace.root)
    wanted = _proposal_for(workspace, host, lesson, memo, checkout)
    is_erased = project_flags.is_excluded("note", workspace.project.root, wanted.key)
    if is_erased or workspace.config.policy == Policy.HUMANS:
        return
    item = None
    if session:
        quote, origin = without_machine_paths(lesson.quote, checkout), digest(wanted.key)
        item = Evidence(session.id, DISCOVERY.name, wanted.strength, memo.key, memo.time, origin, wanted.text, quote)
        item.audience = wanted.audience
        held = {(each.origin, each.rule) for each in evidence.of_session(store, session.id)}
        if (origin, item.rule) in held or evidence.is_copy(store, session.project, item, False):
            return
    holder = _earlier_holder(workspace, wanted) or _other_holder(workspace, wanted, session)
    if holder is None:
        lifecycle.add(workspace, wanted, item)
        return
    if not holder.key:  # so that the note finds it again
        holder.key = wanted.key
        lifecycle.update(workspace, holder)
    if item:
        lifecycle.attach(workspace, holder, item)


def _proposal_for(workspace: Workspace, host: Host, lesson: Lesson, memo: Event, checkout: str) -> Proposal:
    text = without_machine_paths(lesson.text, checkout)
    return Proposal(
        workspace.project.id,
        DISCOVERY.name,
        text,
        wording=text,
        key=NOTE_KEY + digest(host.name, lesson.name),
        worded_by=Author.AGENT,
        audience=narrowed(lesson.audience, lesson.text, checkout),
        note=f"It is from {host.title}'s own memory{f', in {memo.text}' if memo.text else ''}.",
        strength=Strength.BORDERLINE,
        first_seen=memo.time,
        last_seen=memo.time,
    )


def _earlier_holder(workspace: Workspace, wanted: Proposal) -> Proposal | None:
    """The proposal that held this note before, reworded to follow it. None if the note now says another thing."""
    store = workspace.store
    known = next(iter(proposals.with_key(store, wanted.project, wanted.key)), None)
    if known is None:
        return None
    held = evidence.of_proposal(store, proposals.after_merges(store, known).id)
    is_the_notes = is_a_note(known) and all(item.origin == digest(wanted.key) for item in held)
    is_news = wanted.text != known.wording and wanted.last_seen >= known.last_seen
    if is_the_notes and is_news and _is_untouched(workspace, known):
        known.text, known.wording, known.audience = wanted.text, wanted.text, wanted.audience
        known.last_seen = wanted.last_seen
        lifecycle.requeue(workspace, known)
        return known
    is_known = wanted.text in (known.wording, *(item.rule for item in held)) or _restates(wanted.text, known)
    if is_known or (is_the_notes and (known.status == Status.REJECTED or not is_news)):
        return known
    known.key = NOTE_KEY if is_a_note(known) else ""  # it keeps the old lesson, and lets go of the note
    lifecycle.update(workspace, known)
    return None


def _is_untouched(workspace: Workspace, proposal: Proposal) -> bool:
    is_the_agents = proposal.worded_by == Author.AGENT and not proposal.touched and not proposal.edited_text
    return (
        is_the_agents and proposal.status in lifecycle.UNDECIDED and not decisions.any_on(workspace.store, proposal.id)
    )


def _other_holder(workspace: Workspace, wanted: Proposal, session: Session | None) -> Proposal | None:
    found = folding.holder_of(workspace, wanted.text, wanted.last_seen)
    if found:
        # The note's wording can be read alone, where a faint one's may not.
        return None if found.status == Status.CANDIDATE else found
    # Agents mostly write a note just after a correction, which may be in the queue already.
    said = proposals.of_session(workspace.store, session.id) if session else ()
    queued = (each for each in said if each.status in (Status.PENDING, Status.ACCEPTED))
    return next((each for each in queued if each.kind == INSTRUCTION.name and _restates(wanted.text, each)), None)


def _restates(note: str, proposal: Proposal) -> bool:
    own = terms(proposal.shown_text)
    is_in_note = len(own) > 1 and len(own & terms(note)) >= _RESTATES_FROM * len(own)
    return is_in_note and relate(note, proposal.shown_text) is not Relation.CONTRADICTS
