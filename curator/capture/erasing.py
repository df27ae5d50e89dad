"""Erasing a session or a project, so that no later import brings it back."""

import shutil

from curator.base import project_flags
from curator.base.records import Session
from curator.capture import detection
from curator.memory import failure_patterns, prime
from curator.proposals import lifecycle, rescoring
from curator.store import decisions, drafter_calls, evidence, learnings, projects, proposals, sessions
from curator.store.database import Store
from curator.workspace import Workspace


def erase_session(workspace: Workspace, session: Session) -> None:
    project_flags.exclude("session", session.host, session.native_id)
    store = workspace.store
    with store.transaction():
        _split_merges(store, session)
        held = {item.proposal for item in evidence.of_session(store, session.id)}
        remove_session(workspace, session)
        # What nothing else supports goes too, unless it was written into a file and may still be undone.
        for proposal in proposals.several(store, held).values():
            decision = decisions.latest_on(store, proposal.id)
            if not proposal.sessions and proposal.worded_by != "person" and not (decision and decision.journal):
                for each in (*proposals.children(store, proposal.id, "merged"), proposal):
                    for learning in learnings.of_proposal(store, each.id):
                        learnings.remove(store, learning)
                    proposals.remove(store, each)
            elif proposal.wording != proposal.text and proposal.status in ("pending", "candidate"):
                proposal.wording = ""
                proposals.save(store, proposal)
        drafter_calls.forget_replies(store, session.project)
    store.scrub()
    prime.refresh(workspace)


def _split_merges(store: Store, session: Session) -> None:
    """An undecided merge holds the words of all its parts, so it cannot outlast any of them."""
    for item in evidence.of_session(store, session.id):
        while (part := proposals.get(store, item.first_proposal)) and part.status == "merged":
            whole = rescoring.after_merges(store, part)
            if whole.status != "pending":
                break
            lifecycle.split(store, whole)
            proposals.remove(store, whole)


def remove_session(workspace: Workspace, session: Session) -> None:
    store = workspace.store
    failures = learnings.failures_of_session(store, session.id)
    detection.remove(workspace, evidence.of_session(store, session.id))
    sessions.remove(store, session)
    for record in failures:
        failure_patterns.settle(store, record)


def erase_project(workspace: Workspace) -> None:
    """Capture stops too. Guidance files are left as they are."""
    store, project = workspace.store, workspace.project
    project_flags.turn(project.path, "reflect", False)
    shutil.rmtree(project_flags.state_folder(project.path), ignore_errors=True)
    project_flags.turn(project.path, "erased", True)
    project_flags.turn(project.path, "disabled", True)
    for host, native_id in sessions.identities(store, project.id):
        project_flags.exclude("session", host, native_id)
    with store.transaction():
        projects.remove(store, project)
    store.scrub()
