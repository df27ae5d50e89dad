"""From the lessons of a reply to proposals. The drafter adds and rewords; it never decides or writes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.guard import REMIND
from curator.base.machine_paths import narrowed, without_machine_paths
from curator.base.records import Author, Confidence, Edit, Evidence, Proposal, Status
from curator.base.state_files import digest
from curator.conversations import quotes
from curator.drafter import placing, quoting
from curator.drafter.context import TEAM_HEADING
from curator.drafter.replies import Lesson
from curator.guards import making
from curator.language.comparing.relation import Relation, relate
from curator.memory import remembering
from curator.proposals import folding, guard_offers, jobs, lifecycle, rescoring
from curator.signals.kinds import DISCOVERY, INSTRUCTION, RECOVERY
from curator.store import evidence, proposals
from curator.workspace import Workspace


@dataclass(slots=True)
class Proposer:
    """Takes one reply's lessons. Use it inside a transaction."""

    workspace: Workspace
    # The request that was answered.
    shown: str
    # What of it the user said or a command showed. Empty where the reply may confirm nothing.
    witnessed: str
    # The proposals that a lesson of this reply has gone to.
    _taken: set[str] = field(default_factory=set)

    def propose(self, lesson: Lesson, items: Sequence[Evidence]) -> Proposal | None:
        """Returns the proposal that now holds the lesson."""
        workspace, broken = self.workspace, None
        if lesson.broke and lesson.replaces and lesson.text:
            self.propose(lesson._replace(text="", replaces=""), items)
        elif broken := placing.rule_quoted(workspace.guidance, lesson.broke, lesson.text or lesson.broke):
            lesson = Lesson(broken.meaning, lesson.quotes, lesson.sure, trigger=lesson.trigger)
            if not workspace.guidance.covering(lesson.text):
                return None
        elif not lesson.text:
            return None
        wanted = self.worded(lesson, items)
        holder = self._holder(lesson, wanted, items)
        if holder is None:
            holder = wanted
            lifecycle.add(workspace, holder, replace(items[0], rule=wanted.text))
        elif not _would_pass_as_witnessed(holder, items):
            self._reword(holder, wanted)
        self._taken.add(holder.id)
        held = self._attach(holder, [replace(item, rule=wanted.text) for item in items])
        for item in items:
            guard_offers.after_repeat(workspace, held or holder, item.session, item.time, wanted.trigger, bool(broken))
        return held

    def worded(self, lesson: Lesson, items: Sequence[Evidence]) -> Proposal:
        """The lesson as a proposal of its own. Nothing is stored."""
        workspace = self.workspace
        lesson = lesson._replace(audience=narrowed(lesson.audience, lesson.text, str(workspace.root)))
        lesson = lesson._replace(text=without_machine_paths(lesson.text, str(workspace.root)))
        place = placing.place_of(workspace.guidance, lesson)
        text = lesson.text if place.replaces else placing.as_an_addition(lesson)
        unseen = next(quoting.names_not_in(self.shown, text), "")
        is_witnessed = quoting.is_borne_out(text, items) and not any(quoting.names_not_in(self.witnessed, text))
        # Anyone who can commit may have written a teammate's file, so what it may have swayed is never written unasked.
        is_swayed = TEAM_HEADING in self.shown
        return Proposal(
            workspace.project.id,
            items[0].kind,
            text,
            wording=text,
            key=digest("drafted", place.replaces) if place.replaces else "",
            worded_by=Author.DRAFTER,
            action=Edit.REWRITE if place.replaces else Edit.ADD,
            target=place.target,
            section=place.section,
            replaces=place.replaces,
            audience=lesson.audience,
            note=f"It names `{unseen}`, which the drafter was not shown. Check it." if unseen else "",
            confirmed=lesson.sure and bool(self.witnessed) and is_witnessed and not is_swayed,
            confidence=Confidence.SURE if lesson.sure else Confidence.UNSURE,
            drafted=clock.now(),
            trigger=_checked_trigger(lesson, self.shown),
        )

    def _holder(self, lesson: Lesson, wanted: Proposal, items: Sequence[Evidence]) -> Proposal | None:
        store = self.workspace.store
        found = self._named(lesson, items)
        if found is None and wanted.key:
            same_line = proposals.with_key(store, wanted.project, wanted.key)
            found = next(
                (p for p in same_line if p.text == wanted.text or relate(p.text, wanted.text) is Relation.SAME), None
            )
        if found is None and wanted.action == Edit.ADD:
            found = folding.holder_of(self.workspace, wanted.text, max(item.time for item in items))
        found = found or next((each for item in items for each in self._on_the_same_words(item)), None)
        return proposals.after_merges(store, found) if found else None

    def _named(self, lesson: Lesson, items: Sequence[Evidence]) -> Proposal | None:
        """A model may split one proposal into two lessons, and name it in both. The second then stands alone."""
        store = self.workspace.store
        named = None if lesson.repeats in self._taken else proposals.get(store, lesson.repeats)
        if named is None or named.project != self.workspace.project.id or named.status == Status.WITHDRAWN:
            return None
        return None if rescoring.is_offline(store, named) and _would_pass_as_witnessed(named, items) else named

    def _on_the_same_words(self, item: Evidence) -> Iterator[Proposal]:
        """Proposals that earlier evidence, from the same words or the same command, has already given."""
        store = self.workspace.store
        for earlier in [*evidence.of_session(store, item.session), *evidence.of_copies(store, item)]:
            holder = proposals.get(store, earlier.proposal)
            if holder and holder.id not in self._taken and _is_the_same_moment(earlier, item):
                # A failure can teach more than the patterns made of it, so a verdict on their lesson is not on this.
                is_decided = holder.status in (Status.ACCEPTED, Status.REJECTED, Status.KEPT)
                if holder.status in lifecycle.OPEN or (is_decided and item.kind != RECOVERY.name):
                    yield holder

    def _reword(self, holder: Proposal, wanted: Proposal) -> None:
        """An offline proposal takes the drafter's wording, and so does its own when it has become sure."""
        is_surer = (holder.confidence, wanted.confidence) == (Confidence.UNSURE, Confidence.SURE)
        is_open = holder.status in lifecycle.OPEN
        if is_open and (rescoring.is_offline(self.workspace.store, holder) or (is_surer and holder.is_detected)):
            for name in _WORDED:
                setattr(holder, name, getattr(wanted, name))
            holder.key, holder.paths = wanted.key or holder.key, []
            lifecycle.update(self.workspace, holder)

    def _attach(self, holder: Proposal, items: Sequence[Evidence]) -> Proposal | None:
        store = self.workspace.store
        held = evidence.of_proposal(store, holder.id)
        for item in items:
            # What a fork copied counts for the session that it was first found in.
            item.session = next((e.session for e in evidence.of_copies(store, item) if e in held), item.session)
            same = [each for each in held if (each.session, each.event_key) == (item.session, item.event_key)]
            if not same and jobs.is_rerun(store, holder, item):
                continue
            if not any(each.exchange for each in same) and (holder.confidence or not same):
                holder = lifecycle.attach(self.workspace, holder, item)
                lifecycle.detach(self.workspace, same)
            remembering.note_recurrence(store, holder.project, replace(item, proposal=holder.id))
        return proposals.get(store, holder.id)


_WORDED = "text worded_by action target section replaces audience note confirmed confidence drafted trigger".split()


def _checked_trigger(lesson: Lesson, shown: str) -> str:
    """One that is malformed, or names what the drafter was not shown, is dropped and the lesson stays."""
    with suppress(CuratorError):
        guard = making.from_line(lesson.text, lesson.trigger)
        if not any(quoting.names_not_in(shown, f"`{guard.command} {guard.path} {guard.unless}`")):
            # Only a person makes a guard that cannot be passed.
            return guard._replace(mode=REMIND).described
    return ""


def _would_pass_as_witnessed(holder: Proposal, items: Sequence[Evidence]) -> bool:
    """The agent's words alone must not become the wording of a proposal that is shown as from elsewhere."""
    return holder.kind != DISCOVERY.name and all(item.kind == DISCOVERY.name for item in items)


def _is_the_same_moment(earlier: Evidence, item: Evidence) -> bool:
    if earlier.kind == item.kind == RECOVERY.name and not earlier.exchange:
        excerpts = " ".join(excerpt["text"] for excerpt in item.exchange)
        return earlier.event_key == item.event_key or quotes.holds(excerpts, earlier.before)
    is_same_line = earlier.event_key == item.event_key and (earlier.kind == INSTRUCTION.name or bool(earlier.exchange))
    is_same_note = earlier.event_key == item.event_key and earlier.kind == DISCOVERY.name and not earlier.exchange
    return is_same_note or (
        is_same_line and (quotes.holds(earlier.quote, item.quote) or quotes.holds(item.quote, earlier.quote))
    )
