"""The queue's decisions, and the pages that explain a proposal. Each dialog loads when it first opens."""

from collections.abc import Callable
from functools import partial

from curator.base.errors import CuratorError
from curator.base.records import Reason
from curator.base.text import counted
from curator.proposals import queue
from curator.review import cards, deciding, retargeting
from curator.tui import card_drawing
from curator.tui.actions import Action, Handlers, Hints
from curator.tui.dialogs import Page, Question, open_dialog
from curator.tui.drawing import stacked
from curator.tui.guard_editor import GuardEditor

_REASONS = {Action[reason.name]: reason for reason in Reason if reason}
_NEXT_SECTION = (Action.LATER, "next section")
_FOR_A_NEW_RULE = (Action.MERGE, Action.TARGET, _NEXT_SECTION)


class QueueView(GuardEditor):
    HINTS = (
        *(Action.ACCEPT, Action.EDIT, Action.MERGE, Action.REJECT, Action.EVIDENCE, Action.UNDO, Action.SKIP),
        *(
            Action.TARGET,
            _NEXT_SECTION,
            Action.GUARD,
            Action.REWORD,
            Action.WHY,
            Action.TIMELINE,
            Action.KEEP,
            Action.MARK,
            Action.FILTER,
            Action.HELP,
            Action.QUIT,
        ),
    )

    def __init__(self) -> None:
        super().__init__()
        # The batch of rejections to which the next key may give a reason.
        self._rejected = ""

    def handlers(self) -> Handlers:
        if self._guarding:
            return super().handlers()
        return {
            **super().handlers(),
            **{action: partial(self._give_reason, reason) for action, reason in _REASONS.items()},
            Action.ACCEPT: self._accept,
            Action.REJECT: partial(self._decide, "Reject", "Rejected. One more key gives a reason.", self._reject),
            Action.KEEP: partial(self._decide, "Keep", "Kept in memory.", self._keep),
            Action.SKIP: self._skip,
            Action.MERGE: self._merge,
            Action.TARGET: self._retarget,
            Action.EARLIER: partial(self._move_by_section, is_later=False),
            Action.LATER: partial(self._move_by_section, is_later=True),
            Action.EVIDENCE: self._evidence,
            Action.WHY: self._why,
            Action.TIMELINE: self._timeline,
        }

    def hints(self) -> Hints:
        if self._rejected and not self.field:
            return [*_REASONS, Action.UNDO, Action.ACCEPT, Action.REJECT, Action.HELP, Action.QUIT]
        if self.card and not self.field and not retargeting.is_movable(self.card.proposal):
            return [hint for hint in super().hints() if hint not in _FOR_A_NEW_RULE]
        return super().hints() if self.card or self.field else [Action.UNDO, Action.NEXT_VIEW, Action.HELP, Action.QUIT]

    def after_action(self, action: Action) -> None:
        if action not in (Action.REJECT, Action.OPEN):
            self._rejected = ""

    async def _accept(self) -> None:
        card = self.require_card()
        if self.marked:
            await self._confirm("Accept", self._accept_marked, with_diff=True)
        elif card.plan is None:
            raise CuratorError(card.problem)
        else:
            batch = self.owner.review_run.new_batch()
            try:
                written = deciding.accept(card.workspace, card.proposal.id, shown=card.plan, batch=batch)
            finally:
                self.reload()
            await self.tell_written(*written)

    def _accept_marked(self, card: cards.Card, batch: str) -> None:
        deciding.accept_among_several(card.workspace, card.proposal.id, card.plan, batch)
        if card.plan and card.plan.guard:
            self.call_later(self.follow_new_guard, card.workspace, card.plan.guard)

    def _reject(self, card: cards.Card, batch: str) -> None:
        deciding.reject(card.workspace, card.proposal.id, batch=batch)
        self._rejected = batch

    def _keep(self, card: cards.Card, batch: str) -> None:
        deciding.keep(card.workspace, card.proposal.id, batch)

    async def _decide(self, verb: str, message: str, decide: Callable[[cards.Card, str], None]) -> None:
        card = self.require_card()
        if self.marked:
            await self._confirm(verb, decide, with_diff=False)
        else:
            decide(card, self.owner.review_run.new_batch())
            self.owner.tell(message)
            self.reload()

    async def _confirm(self, verb: str, decide: Callable[[cards.Card, str], None], with_diff: bool) -> None:
        marked = [entry for entry in self.everything if entry.proposal.id in self.marked]
        chosen = cards.cards_for(self.owner.scope, marked)

        def confirmed() -> None:
            batch = self.owner.review_run.new_batch()
            try:
                for card in chosen:
                    decide(card, batch)
            finally:
                self.reload()
            self.owner.tell(f"Done for {counted(len(chosen), 'proposal')}. One undo takes all of them back.")

        parts = [card_drawing.brief_view(card, self.palette, with_diff) for card in chosen]
        await open_dialog(self, Question(f"{verb} {counted(len(chosen), 'proposal')}?", stacked(*parts), confirmed))

    def _give_reason(self, reason: Reason) -> None:
        if not self._rejected:
            key = self.owner.keymap.key(Action.REJECT)
            raise CuratorError(f"That key gives a reason straight after {key} rejects.")
        deciding.give_reason(self.owner.scope, self._rejected, reason)
        self.owner.tell(f"Rejected as {reason}.")
        self.reload()

    def _skip(self) -> None:
        self.owner.review_run.skipped.add(self.require_card().proposal.id)
        if self.rows.cursor + 1 == len(self.rows.items):
            self.owner.tell("That was the last one. Skipped proposals stay pending.")
        self.move(1)

    def back(self) -> None:
        if self.marked and not self.field:
            self.marked.clear()
            self.refilter()
        else:
            super().back()

    async def _merge(self) -> None:
        from curator.tui.merge_picker import MergePicker

        card = self.require_card()
        marked = [entry.proposal for entry in self.everything if entry.proposal.id in self.marked]
        if len(marked) == 1 and marked[0].id != card.proposal.id:
            marked.insert(0, card.proposal)
        await open_dialog(self, MergePicker(self, card, marked))

    async def _retarget(self) -> None:
        from curator.tui.target_picker import TargetPicker

        card = self.require_card()
        retargeting.require_movable(card.proposal)
        await open_dialog(self, TargetPicker(card, self.reload))

    def _move_by_section(self, is_later: bool) -> None:
        card = self.require_card()
        if card.plan is None:
            raise CuratorError(card.problem)
        retargeting.move_by_section(card.workspace, card.proposal, card.plan, is_later)
        self.reload()

    async def _evidence(self) -> None:
        from curator.tui.evidence_page import EvidencePage

        card = self.require_card()
        if not card.evidence:
            raise CuratorError("This proposal comes from no session, so it has no evidence.")
        await open_dialog(self, EvidencePage(card, self.palette))

    async def _why(self) -> None:
        why = card_drawing.why_view(self.require_card(), queue.current_model(self.owner.scope.store), self.palette)
        await open_dialog(self, Page("Why it ranks so", why))

    async def _timeline(self) -> None:
        from curator.tui.sessions_view import Timeline

        card = self.require_card()
        if not card.evidence:
            raise CuratorError("This proposal comes from no session, so it has no timeline.")
        item, session = card.best_evidence[0]
        await open_dialog(self, Timeline(session, item.event_key))
