"""The handoff: what the last session was about, and what it left undone."""

from curator.base import clock
from curator.base.events import OPENING, Event, EventKind
from curator.base.limits import CONTEXT_EVENTS
from curator.base.machine_paths import without_machine_paths
from curator.base.records import Session, Status
from curator.base.text import one_line
from curator.shell.parsing import is_absolute
from curator.store import events, evidence, proposals
from curator.store.database import Store

_DAYS = 7
_FILES, _FAILURES = 10, 3
_PROMPT_CHARS, _NAME_CHARS = 300, 100


def expiry(session: Session) -> float:
    """When the work has moved on too far for this session's handoff to help."""
    return session.updated + _DAYS * clock.DAY


def handoff(store: Store, session: Session) -> list[str]:
    """Lines of Markdown, the most important first."""
    place = f" on the branch {one_line(session.branch, _NAME_CHARS)}" if session.branch else ""
    lines = [f"It ran in {session.host}{place}, until {clock.local(session.updated)}."]
    # Its later prompts are orders that were carried out, and an agent that is shown one may do it again.
    opening = events.first_prompt(store, session.id)
    if opening and OPENING in opening.marks and (text := _told(opening, _refused_events(store, session), session)):
        lines.append(f"- It began with the request: {text}")
    if files := [name for name in session.files if not is_absolute(name)]:
        more = f", and {len(files) - _FILES} more" if len(files) > _FILES else ""
        names = ", ".join(_short_name(name, session) for name in files[-_FILES:])
        lines.append(f"- Edited: {one_line(names, 400)}{more}")
    failed = unresolved(events.latest(store, session.id, CONTEXT_EVENTS), session.checkout)[-_FAILURES:]
    for event in failed:
        lines.append(f"- Still failing: `{_short_name(event.text, session)}` (exit {event.exit_code})")
    return lines


def unresolved(recent: list[Event], checkout: str) -> list[Event]:
    if not any(event.failed for event in recent):
        return []
    from curator.signals.recoveries import commands, failures, jobs  # most turns have no failure

    failing: list[tuple[Event, failures.Failure]] = []
    for event in recent:
        for call in commands.invocations(event, checkout) if event.kind == EventKind.COMMAND else ():
            failing = [entry for entry in failing if not jobs.has_same_purpose(entry[1], call)]
        if (failure := failures.failure_of(event, checkout)) and not failure.call.only_reads:
            failing.append((event, failure))
    return [event for event, _ in failing]


def _refused_events(store: Store, session: Session) -> dict[str, list[str]]:
    """The words of each rejected lesson, by the event that holds them."""
    items = evidence.of_session(store, session.id)
    holders = proposals.several(store, {item.proposal for item in items})
    refused: dict[str, list[str]] = {}
    for item in items:
        if proposals.after_merges(store, holders[item.proposal]).status == Status.REJECTED:
            refused.setdefault(item.event_key, []).append(item.quote)
    return refused


def _told(prompt: Event, refused: dict[str, list[str]], session: Session) -> str:
    text = one_line(without_machine_paths(prompt.text, session.checkout))
    for quote in map(one_line, refused.get(prompt.key, ())):
        text = text.replace(quote, "…") if quote in text else ""
    is_nothing_left = prompt.key in refused and sum(letter.isalnum() for letter in text) <= 8
    return "" if is_nothing_left else one_line(text, _PROMPT_CHARS)


def _short_name(text: str, session: Session) -> str:
    return one_line(without_machine_paths(text, session.checkout), _NAME_CHARS).replace("`", "'")
