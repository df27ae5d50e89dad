"""`--synthesise` with a drafter: what recurs among weak lessons, which no one batch could show."""

from collections.abc import Iterator, Sequence
from itertools import chain

from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.records import Evidence, Proposal, Status
from curator.conversations import quotes
from curator.drafter import calls, replies
from curator.drafter.context import quoted
from curator.drafter.proposing import Proposer
from curator.drafter.reading import Run
from curator.drafter.requests import Frame
from curator.proposals import folding, lifecycle, synthesis
from curator.signals.kinds import DISCOVERY, KINDS
from curator.store import decisions, evidence, proposals
from curator.workspace import Workspace

_QUOTES_EACH = 3
_NOTE = "The drafter saw this recur, among lessons that were each too weak."

Quoted = dict[str, list[Evidence]]


def synthesise(workspace: Workspace, session_ids: Sequence[int] | None, run: Run) -> synthesis.Synthesis:
    weak, result = synthesis.weak_lessons(workspace, session_ids), synthesis.Synthesis()
    if not (groups := synthesis.fresh_groups(workspace, weak)):
        return result
    try:
        frame = Frame(workspace, "synthesise", workspace.config["drafter.request_chars"])
        held = evidence.of_proposals(workspace.store, [each.id for each in weak])
        if not workspace.config.reads_prose:
            held = {id_: [item for item in items if item.kind != DISCOVERY.name] for id_, items in held.items()}
        # What was looked at before fills any room that is left, since a new lesson may be its second sighting.
        earlier = sorted((each for each in weak if each.batched), key=lambda each: -each.last_seen)
        for batch in _batches([*chain(*groups), *earlier], held, frame.room):
            if all(each.batched for each in batch) or run.calls == run.most_calls:
                break
            result.proposed += _ask(workspace, frame, batch, held, run)
            result.batched += sum(group[0] in batch for group in groups)
    except CuratorError as error:
        result.failure = str(error)
    return result


def _batches(lessons: Sequence[Proposal], held: Quoted, room: int) -> Iterator[list[Proposal]]:
    batch: list[Proposal] = []
    left = room
    for lesson in lessons:
        chars = len(_shown(lesson, held)) + 2
        if batch and chars > left:
            yield batch
            batch, left = [], room
        batch.append(lesson)
        left -= chars
    yield batch


def _shown(lesson: Proposal, held: Quoted) -> str:
    lines = [f"lesson: {quoted(lesson.shown_text)}"]
    for item in held[lesson.id][:_QUOTES_EACH]:
        source = KINDS.get(item.kind, DISCOVERY).name
        lines.append(f"session {item.session}, {clock.date(item.time)}, {source}: {quoted(item.quote)}")
    return "\n".join(lines)


def _ask(workspace: Workspace, frame: Frame, batch: list[Proposal], held: Quoted, run: Run) -> int:
    prompt = frame.around("\n\n".join(_shown(each, held) for each in batch))
    proposer = Proposer(workspace, prompt, witnessed="")
    run.calls += 1
    with calls.asking(workspace, prompt, replies.SCHEMA, run.id) as (lessons, call), workspace.store.transaction():
        for lesson in lessons:
            pieces = [piece for quote in lesson.quotes for piece in quotes.pieces_of(quote)[:1]]
            items = [i for each in batch for i in held[each.id] if any(quotes.holds(i.quote, p) for p in pieces)]
            if lesson.text and not lesson.broke and items:
                call.lessons += _join(workspace, proposer.worded(lesson, items), {item.proposal for item in items})
        lifecycle.mark_batched(workspace.store, batch)
    return call.lessons


def _join(workspace: Workspace, whole: Proposal, part_ids: set[str]) -> bool:
    """The parts become the evidence of one proposal. What a person has touched stays as it is."""
    store = workspace.store
    found = proposals.several(store, part_ids).values()
    undecided = [each for each in found if each.status in (Status.CANDIDATE, Status.PENDING)]
    parts = [each for each in undecided if each.is_detected and not decisions.any_on(store, each.id)]
    if synthesis.count_sessions(workspace, parts) < 2 or folding.is_decided(workspace, whole.text):
        return False
    whole.note, whole.batched = whole.note or _NOTE, True
    lifecycle.merge(workspace, whole, parts)
    return whole.status == Status.PENDING
