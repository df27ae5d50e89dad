"""Erasing a session, a proposal or a project, so that no later import brings it back."""

import shutil
from typing import NamedTuple

from curator.base import project_flags
from curator.base.errors import CuratorError
from curator.base.events import Event, EventKind
from curator.base.records import MANUAL, Author, Evidence, Proposal, Session, Status
from curator.capture import remnants
from curator.memory import failure_patterns
from curator.proposals import guard_offers, lifecycle, rescoring
from curator.review import writing
from curator.signals.kinds import NOTE_KEY, is_a_note
from curator.store import decisions, events, evidence, learnings, projects, proposals, sessions
from curator.store.database import Store
from curator.workspace import Workspace


class Left(NamedTuple):
    """What an erasure leaves, in words for the user."""

    not_erased: list[str]
    kept_on_purpose: list[str]


def erase_session(workspace: Workspace, session: Session) -> Left:
    project_flags.exclude("session", session.host, session.native_id)
    store = workspace.store
    remnants.prepare(store)
    with store.transaction():
        _split_merges(workspace, session)
        held = proposals.of_session(store, session.id)
        for each in held:
            _keep_note_out(workspace, each)
        remove_session(workspace, session)
        for before in held:
            if proposal := proposals.get(store, before.id):
                _erase_words(workspace, proposal)
        guard_offers.forget_erased(workspace)
    stays = [each.id for each in held if proposals.get(store, each.id)]
    kept = [
        f"Proposal {each} stays, since you decided on it or another session has it. `curator erase {each}` erases it."
        for each in stays
    ]
    return Left(remnants.clear(store), kept)


def erase_proposal(workspace: Workspace, proposal: Proposal) -> Left:
    """With its decisions, its place in memory, and the prompts and commands that it quotes."""
    store = workspace.store
    if proposal.status == Status.MERGED:
        raise CuratorError(
            f"Proposal {proposal.id} is a part of {proposal.parent}. Erase that, or undo the merge first."
        )
    remnants.prepare(store)
    with writing.one_at_a_time(store), store.transaction():
        decision, quoted = decisions.latest_on(store, proposal.id), evidence.of_proposal(store, proposal.id)
        for item in quoted:
            _erase_events_behind(store, item)
        _remove_with_learnings(workspace, proposal)
        guard_offers.forget_erased(workspace)
        rescoring.rescore_sessions(store, {item.session for item in quoted})
    kept = (
        [f"Its rule stays in {decision.target}, and is now yours to remove."] if decision and decision.journal else []
    )
    if ids := [each.native_id for each in sessions.several(store, {item.session for item in quoted})]:
        kept.append(f"The rest of its sessions stays: {', '.join(ids[:5])}{', …' * (len(ids) > 5)}")
    return Left(remnants.clear(store), kept)


def _erase_events_behind(store: Store, item: Evidence) -> None:
    session = sessions.get(store, item.session)
    # One command may hold several of an agent's submissions, which are numbered.
    key = item.event_key.rpartition("#")[0] if item.kind == MANUAL else item.event_key
    held = events.latest(store, item.session)
    behind = [each for each in held if each.key == key or (each.failed and each.text == item.before)]
    # The event may have expired, and still be in the transcript.
    for event in (*behind, Event(EventKind.PROMPT, key, item.time)):
        project_flags.exclude_event(session.native_id if session else "", event)
        events.remove_everywhere(store, event.key, event.time)


def _remove_with_learnings(workspace: Workspace, proposal: Proposal) -> None:
    for member in proposals.with_parts(workspace.store, proposal):
        _keep_note_out(workspace, member)
        for learning in learnings.of_proposal(workspace.store, member.id):
            learnings.remove(workspace.store, learning)
    lifecycle.remove(workspace, proposal)


def _keep_note_out(workspace: Workspace, proposal: Proposal) -> None:
    """It stays in the host's memory, from where the next import would bring it back."""
    if proposal.key.startswith(NOTE_KEY):
        project_flags.exclude("note", workspace.project.root, proposal.key)


def _split_merges(workspace: Workspace, session: Session) -> None:
    """An undecided merge holds the words of all its parts, so it cannot outlast any of them."""
    store = workspace.store
    for item in evidence.of_session(store, session.id):
        while (part := proposals.get(store, item.first_proposal)) and part.status == Status.MERGED:
            whole = proposals.after_merges(store, part)
            if whole.status not in lifecycle.UNDECIDED:
                break
            lifecycle.split(workspace, whole)
            lifecycle.remove(workspace, whole)


def _erase_words(workspace: Workspace, proposal: Proposal) -> None:
    """What nothing else supports goes too, unless it was written into a file and may still be undone."""
    store = workspace.store
    decision = decisions.latest_on(store, proposal.id)
    if not proposal.sessions and proposal.worded_by != Author.PERSON and not (decision and decision.journal):
        _remove_with_learnings(workspace, proposal)
    elif is_a_note(proposal) and proposal.worded_by == Author.AGENT and proposal.status in lifecycle.UNDECIDED:
        # The erased session may be the one that last rewrote the note.
        newest = evidence.of_proposal(store, proposal.id)[0]
        proposal.text, proposal.wording, proposal.audience = newest.rule, newest.rule, newest.audience
        lifecycle.update_afresh(workspace, proposal)
    elif proposal.wording != proposal.text and proposal.status in (Status.PENDING, Status.CANDIDATE):
        proposal.wording = ""
        lifecycle.update_afresh(workspace, proposal)


def remove_session(workspace: Workspace, session: Session) -> None:
    store = workspace.store
    failures = learnings.failures_of_session(store, session.id)
    lifecycle.detach(workspace, evidence.of_session(store, session.id))
    sessions.remove(store, session)
    for record in failures:
        failure_patterns.update_insight(store, record)


def erase_project(workspace: Workspace) -> Left:
    """Capture stops too. Guidance files are left as they are."""
    store, project = workspace.store, workspace.project
    remnants.prepare(store)
    project_flags.turn(project.path, project_flags.Flag.REFLECT, False)
    shutil.rmtree(project_flags.state_folder(project.path), ignore_errors=True)
    project_flags.turn(project.path, project_flags.Flag.ERASED, True)
    project_flags.turn(project.path, project_flags.Flag.DISABLED, True)
    for host, native_id in sessions.identities(store, project.id):
        project_flags.exclude("session", host, native_id)
    with store.transaction():
        failures = learnings.failures_in(store, project.id)
        projects.remove(store, project)
        for record in {each.key: each for each in failures if each.project is None}.values():
            failure_patterns.update_insight(store, record)
    store.note_change(None)  # other projects are told the facts about this machine
    return Left(remnants.clear(store), [])
