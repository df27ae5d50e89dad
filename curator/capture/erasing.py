"""Erasing a session or a project, so that no later import brings it back."""

import shutil

from curator.base import project_flags
from curator.base.records import Author, Proposal, Session, Status
from curator.memory import failure_patterns
from curator.proposals import lifecycle
from curator.store import decisions, evidence, learnings, projects, proposals, sessions
from curator.workspace import Workspace


def erase_session(workspace: Workspace, session: Session) -> None:
    project_flags.exclude("session", session.host, session.native_id)
    store = workspace.store
    with store.transaction():
        _split_merges(workspace, session)
        held = proposals.of_session(store, session.id)
        remove_session(workspace, session)
        for before in held:
            if proposal := proposals.get(store, before.id):
                _erase_words(workspace, proposal)
    store.scrub()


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
        for member in proposals.with_parts(store, proposal):
            for learning in learnings.of_proposal(store, member.id):
                learnings.remove(store, learning)
        lifecycle.remove(workspace, proposal)
    elif proposal.wording != proposal.text and proposal.status in (Status.PENDING, Status.CANDIDATE):
        proposal.wording = ""
        lifecycle.update(workspace, proposal)


def remove_session(workspace: Workspace, session: Session) -> None:
    store = workspace.store
    failures = learnings.failures_of_session(store, session.id)
    lifecycle.detach(workspace, evidence.of_session(store, session.id))
    sessions.remove(store, session)
    for record in failures:
        failure_patterns.update_insight(store, record)


def erase_project(workspace: Workspace) -> None:
    """Capture stops too. Guidance files are left as they are."""
    store, project = workspace.store, workspace.project
    project_flags.turn(project.path, project_flags.Flag.REFLECT, False)
    shutil.rmtree(project_flags.state_folder(project.path), ignore_errors=True)
    project_flags.turn(project.path, project_flags.Flag.ERASED, True)
    project_flags.turn(project.path, project_flags.Flag.DISABLED, True)
    for host, native_id in sessions.identities(store, project.id):
        project_flags.exclude("session", host, native_id)
    with store.transaction():
        projects.remove(store, project)
    store.scrub()
