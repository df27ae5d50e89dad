"""Making evidence of what the detectors found, and of what an agent submitted."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from curator.base.errors import CuratorError
from curator.base.events import Event
from curator.base.records import MANUAL, Audience, Evidence, Session, Status, Strength
from curator.base.state_files import digest
from curator.guidance import routing
from curator.memory import remembering
from curator.proposals import folding, lifecycle, rescoring
from curator.signals.kinds import DETECTOR_VERSION, KINDS, Signal, rule_for, signals_in
from curator.store import decisions, events, evidence, proposals
from curator.workspace import Workspace


def add_signals(workspace: Workspace, session: Session, signals: Sequence[Signal], origins: Mapping[str, str]) -> None:
    workspace.come_near([*session.files, *(path for signal in signals for path in signal.paths)])
    for signal in [each for each in signals if _is_new(workspace, session, each)]:
        if item := _fold(workspace, session, signal, origins):
            remembering.note_recurrence(workspace.store, session.project, item)


def _is_new(workspace: Workspace, session: Session, signal: Signal) -> bool:
    """After damage a session is read again, and may still have its evidence."""
    held = evidence.of_event(workspace.store, session.id, signal.event_key)
    return not any(item.rule == rule_for(signal, session.checkout) for item in held)


def _fold(workspace: Workspace, session: Session, signal: Signal, origins: Mapping[str, str]) -> Evidence | None:
    origin = origins.get(signal.event_key) or digest(session.native_id, signal.event_key)
    item = folding.fold_signal(workspace, session, signal, origin)
    if item and item.strength > Strength.FAINT and item.audience == Audience.TEAM and not session.area:
        session.area = routing.main_file(workspace.guidance)
    return item


def add_submissions(workspace: Workspace, command: Event, session: Session | None) -> None:
    from curator.review.learning import learn, submissions_in  # slow to load, and a signal does not need it

    for number, submission in enumerate(submissions_in(command.text, command.cwd)):
        key = f"{command.key}#{number}"
        origin = digest(submission.text, str(command.time))
        source = None
        if session:
            source = Evidence(session.id, MANUAL, Strength.BORDERLINE, key, command.time, origin, "", "")
        with suppress(CuratorError):  # it was refused when the agent ran it, too
            learn(workspace.with_all_guidance(), submission, source)


def detect_again(workspace: Workspace, session: Session) -> None:
    """Apply today's detectors to the events still held. What was decided or worked on stays as it is."""
    store = workspace.store
    held = [] if session.is_drafting else events.latest(store, session.id)
    keys, earlier = {event.key for event in held}, evidence.of_session(store, session.id)
    holders = proposals.several(store, {item.proposal for item in earlier})
    unmerged = [each for each in holders.values() if each.status != Status.MERGED]
    untouched = {each.id for each in unmerged if each.is_detected and not decisions.any_on(store, each.id)}
    # A recovery's failure may have expired while the command that mended it is still held.
    failed = {event.text for event in held if event.failed}
    detected = [item for item in earlier if item.kind in KINDS and item.proposal in untouched]
    detected = [item for item in detected if item.event_key in keys and not item.exchange]
    redone = [item for item in detected if item.before in failed or not KINDS[item.kind].follows_a_failure]
    left_alone = {item.event_key for item in earlier if item not in redone}
    origins = events.origins(store, session.id)
    for signal in signals_in(held, 0, session.checkout):
        if signal.event_key not in left_alone:
            _fold(workspace, session, signal, origins)
    lifecycle.detach(workspace, redone)
    session.detector = DETECTOR_VERSION
    rescoring.save_session(store, session)
