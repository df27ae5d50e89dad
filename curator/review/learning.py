"""`learn`: a person or an agent adds a learning, or corrects text in the guidance."""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, NoReturn

from curator.base import clock, project_flags, records
from curator.base.checkout import place_of
from curator.base.errors import CuratorError, NeedsMending, UsageError
from curator.base.events import Event, EventKind
from curator.base.limits import RULE_CHARS
from curator.base.machine_paths import narrowed, without_machine_paths
from curator.base.records import (
    Audience,
    Author,
    Edit,
    Evidence,
    LearningSource,
    Proposal,
    Session,
    Status,
    Strength,
    Verdict,
)
from curator.base.state_files import digest, lesson_token
from curator.base.text import one_line
from curator.config.keys import Policy
from curator.config.load import load_config
from curator.guidance.index import Guidance
from curator.guidance.planning import plan
from curator.guidance.plans import Request
from curator.language.comparing.relation import is_same_wording, similarity
from curator.memory import remembering
from curator.proposals import folding, lifecycle
from curator.proposals.preview import preview
from curator.review import deciding, policy, writing
from curator.review.scope import Scope
from curator.shell import parsing
from curator.signals.kinds import INSTRUCTION
from curator.store import evidence, proposals
from curator.store.store_errors import is_unwritable
from curator.workspace import Workspace

_RECENT_EVIDENCE = 200


@dataclass(frozen=True, slots=True)
class Submission:
    text: str
    replaces: str = ""
    scope: str = "local"
    category: str = ""
    target: str = ""
    memory_only: bool = False
    agent: bool = False
    joins: str = ""


def learn(workspace: Workspace, submission: Submission, source: Evidence | None = None) -> Proposal:
    """Queue a submission; return the proposal that holds it. `source` ties it to the session that it came from."""
    if submission.agent:
        policy.require_may_propose(workspace.config)
    store, wanted = workspace.store, _proposal_for(workspace, submission, source.time if source else clock.now())
    with store.transaction():
        proposal = _holder(workspace, wanted, submission)
        if proposal is None:
            proposal = wanted
            _check_writable(workspace, wanted, submission)
            lifecycle.add(workspace, wanted)
        elif proposal.status in lifecycle.OPEN or (proposal.status == Status.KEPT and not submission.agent):
            _check_writable(workspace, wanted, submission)
            _reword(workspace, proposal, wanted)
        if source and not evidence.of_event(store, source.session, source.event_key):
            proposal = lifecycle.attach(workspace, proposal, replace(source, rule=wanted.text, quote=wanted.text))
        _remember(workspace, proposal, submission)
    return proposal


def is_sandboxed(error: Exception) -> bool:
    """Whether the store could not be opened because an agent's sandbox keeps it out of reach."""
    return policy.is_agent() and (bool(error.filename) if isinstance(error, OSError) else is_unwritable(error))


def leave_to_the_transcript(folder: Path, submission: Submission) -> str:
    """Check a submission without the store; the worker will read it from the transcript. Returns its text."""
    checkout, project = place_of(folder) or (folder, folder)
    policy.require_may_propose(load_config(project, checkout))
    if not project_flags.is_on(project, project_flags.Flag.ENABLED):
        raise CuratorError("curator's home is out of reach, and capture is off. Ask the user to run `curator init`.")
    text = deciding.validate_rule_text(submission.text)
    if submission.replaces:
        plan(Guidance(checkout), Request(text, submission.target, replaces=submission.replaces, action=Edit.REWRITE))
    return text


def _proposal_for(workspace: Workspace, submission: Submission, time: float) -> Proposal:
    text = deciding.validate_rule_text(submission.text)
    audience = Audience.PERSONAL if submission.scope == "global" else Audience.TEAM
    if not (submission.target or submission.replaces or submission.memory_only):
        audience = narrowed(audience, text, str(workspace.root))
    if submission.agent:
        text = without_machine_paths(text, str(workspace.root))
    replaces = deciding.validate_rule_text(submission.replaces, "The text to replace") if submission.replaces else ""
    return Proposal(
        project=workspace.project.id,
        kind=records.MANUAL,
        text=text,
        wording=text,
        key=digest("learn", text, replaces, submission.scope),
        worded_by=Author.AGENT if submission.agent else Author.PERSON,
        action=Edit.REWRITE if replaces else Edit.ADD,
        target=submission.target,
        replaces=replaces,
        audience=audience,
        category=submission.category,
        strength=Strength.BORDERLINE if submission.agent else Strength.CLEAR,
        first_seen=time,
        last_seen=time,
    )


def _holder(workspace: Workspace, wanted: Proposal, submission: Submission) -> Proposal | None:
    if wanted.action == Edit.ADD:
        found = folding.holder_of(workspace, wanted.text, wanted.last_seen)
    else:
        found = next(iter(proposals.with_key(workspace.store, wanted.project, wanted.key)), None)
    found = found or _joined(workspace, submission)
    if found is None or found.status == Status.WITHDRAWN:
        return None
    found = proposals.after_merges(workspace.store, found)
    if _is_in_a_persons_words(found) and not submission.agent and not is_same_wording(found.shown_text, wanted.text):
        return None  # that the two are one lesson is a guess, and rewording would lose the first
    # A person may overrule an earlier decision, or want the rule in another file too. An agent may not.
    is_closed = found.status in (Status.ACCEPTED, Status.REJECTED, Status.COVERED)
    return None if is_closed and not submission.agent else found


def _is_in_a_persons_words(proposal: Proposal) -> bool:
    return proposal.worded_by in (Author.PERSON, Author.MERGE) or bool(proposal.edited_text)


def _joined(workspace: Workspace, submission: Submission) -> Proposal | None:
    if not submission.joins:
        return None
    recent = evidence.newest(workspace.store, _RECENT_EVIDENCE)
    ids = [item.proposal for item in recent if lesson_token(item.event_key) == submission.joins]
    named = [p for p in proposals.several(workspace.store, ids).values() if p.project == workspace.project.id]
    # A second, different submission is a second lesson, and must not overwrite the first.
    unworded = [p for p in named if p.worded_by != Author.AGENT or p.text == submission.text.strip()]
    return max(unworded, key=lambda proposal: similarity(proposal.text, submission.text), default=None)


def _check_writable(workspace: Workspace, wanted: Proposal, submission: Submission) -> None:
    """A lesson is not lost to a passing fault, such as a merge conflict. It waits in the queue, which names that."""
    if not submission.memory_only:
        with suppress(NeedsMending):
            target = preview(workspace, wanted).target
            if wanted.action == Edit.REWRITE:
                wanted.target = target


def _reword(workspace: Workspace, proposal: Proposal, wanted: Proposal) -> None:
    if wanted.worded_by == Author.AGENT and _is_in_a_persons_words(proposal):
        return
    proposal.text, proposal.worded_by, proposal.edited_text = wanted.text, wanted.worded_by, ""
    proposal.target, proposal.category = wanted.target or proposal.target, wanted.category or proposal.category
    if wanted.worded_by == Author.PERSON:
        proposal.audience, proposal.last_seen = wanted.audience, wanted.last_seen
    if wanted.action == Edit.REWRITE:
        proposal.action, proposal.replaces, proposal.key = wanted.action, wanted.replaces, wanted.key
    lifecycle.requeue(workspace, proposal)


def _remember(workspace: Workspace, proposal: Proposal, submission: Submission) -> None:
    is_trusted = not submission.agent or workspace.config.policy == Policy.AUTO
    if not is_trusted or proposal.action != Edit.ADD or proposal.status == Status.REJECTED:
        return
    source = LearningSource.AGENT if submission.agent else LearningSource.PERSON
    remembering.remember(workspace.store, proposal, source, pinned=not submission.agent)
    if submission.memory_only and proposal.status == Status.PENDING:
        if not submission.agent:
            writing.record(workspace, deciding.new_decision(workspace, proposal, Verdict.KEPT))
        lifecycle.keep(workspace.store, proposal)


def propose_prompt(scope: Scope, session: Session, prompt: Event) -> Proposal:
    """Rescue a lesson that the detector passed over."""
    if prompt.kind != EventKind.PROMPT:
        raise CuratorError("Only a prompt can be made a proposal.")
    from curator.signals.instructions import detector  # slow to load, and seldom needed

    store, workspace = scope.store, scope.workspace(session.project)
    text = without_machine_paths(detector.tidy_prompt(prompt.text), session.checkout)[:RULE_CHARS]
    proposal = _proposal_for(workspace, Submission(text), clock.now())
    with store.transaction():
        holders = proposals.several(store, [item.proposal for item in evidence.of_event(store, session.id, prompt.key)])
        for holder in holders.values():
            if holder.status == Status.PENDING:
                return holder
        quote = one_line(prompt.text, RULE_CHARS)
        item = Evidence(session.id, INSTRUCTION.name, Strength.CLEAR, prompt.key, prompt.time, prompt.key, text, quote)
        lifecycle.add(workspace, proposal, item)
    return proposal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Shared with capture, which reads an agent's `curator learn` back from its transcript."""
    parser.add_argument("text", metavar="TEXT", help="the rule, as it should read")
    parser.add_argument("--replaces", metavar="OLD", default="", help="existing guidance text that TEXT corrects")
    parser.add_argument("--scope", choices=records.SCOPES, default="local", help="this project, or all of yours")
    parser.add_argument("--category", choices=records.CATEGORIES, default="", help="how memory files it")
    parser.add_argument("--target", metavar="PATH", default="", help="the file to propose it for")
    parser.add_argument("--memory-only", action="store_true", help="keep it in memory, and off the queue")
    parser.add_argument("--agent", action="store_true", help="say that an agent, not a person, submits it")
    parser.add_argument("--joins", metavar="TOKEN", default="", help="the lesson that a reflection prompt named")
    parser.add_argument("--json", action="store_true", help="print the proposal as JSON")


def submission_from(options: argparse.Namespace, agent: bool, target: str) -> Submission:
    if options.memory_only and (options.replaces or options.target):
        raise UsageError("--memory-only writes no file, so it takes neither --replaces nor --target.")
    given: dict[str, Any] = {field.name: getattr(options, field.name) for field in fields(Submission)}
    return replace(Submission(**given), agent=agent, target=target)


def submissions_in(script: str, cwd: str) -> Iterator[Submission]:
    """What each `curator learn` in an agent's shell command submits. `cwd` is relative to the checkout."""
    for call in parsing.parse(script):
        if arguments := parsing.curator_arguments(call, "learn"):
            parser = _Quiet(add_help=False)
            add_arguments(parser)
            with suppress(UsageError):
                options = parser.parse_args(arguments)
                folder = parsing.join_path(cwd, call.directory)
                target = parsing.join_path(folder, options.target) if options.target else ""
                if not _is_expanded(options.text, call.text):
                    yield submission_from(options, True, target)


def _is_expanded(text: str, typed: str) -> bool:
    """Whether the shell would have put something else in the text's place, which the transcript does not show."""
    return text.startswith("$") and f"'{text}" not in typed


class _Quiet(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)
