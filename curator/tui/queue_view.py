"""The queue's decisions."""

from collections.abc import Callable

from curator.base.errors import CuratorError, StaleError
from curator.base.records import Decision, Proposal
from curator.base.text import counted
from curator.guidance.planning import Plan
from curator.proposals import queue
from curator.review import cards, deciding
from curator.review.cards import Card
from curator.review.deciding import Revision
from curator.tui import card_drawing
from curator.tui.dialogs import Page, Question, open_dialog
from curator.tui.drawing import stacked
from curator.tui.panes import Hints
from curator.tui.queue_list import QueueList
from curator.workspace import Workspace

_REASONS = ("one_off", "wrong", "vague", "covered")


class QueueView(QueueList):
    HINTS = (
        "accept",
        "edit",
        "merge",
        "reject",
        "skip",
        "target",
        "undo",
        "why",
        "timeline",
        "keep",
        "mark",
        "filter",
        "help",
        "quit",
    )

    def __init__(self) -> None:
        super().__init__()
        # The rejection to which the next key may give a reason.
        self._rejected = ""
        self._editing: Proposal | None = None

    def hints(self) -> Hints:
        if self._editing:
            return [("open", "accept"), ("save", "save for later"), "editor", ("back", "discard")]
        if self._rejected and not self.field:
            return [*_REASONS, "undo", "accept", "reject", "help", "quit"]
        return super().hints() if self.card or self.field else ["undo", "next_view", "help", "quit"]

    def after_action(self, action: str) -> None:
        if action not in ("reject", "open"):
            self._rejected = ""

    def write(
        self, workspace: Workspace, proposal: Proposal, revision: Revision, shown: Plan | None, batch: str = ""
    ) -> None:
        try:
            decision, plan = deciding.accept(workspace, proposal.id, revision, shown, batch)
        except CuratorError:
            self.reload()
            raise
        self.decided([decision], f"{decision.action.capitalize()} into {plan.target}.")

    def decided(self, made: list[Decision], message: str) -> None:
        self.shell.review_run.made += made
        self.shell.tell(message)
        self.reload()

    async def do_accept(self) -> None:
        workspace, card = self.require_card()
        if self.marked:
            await self._confirm("Accept", self._accept_marked)
        elif card.plan is None:
            raise CuratorError(card.problem)
        else:
            self.write(workspace, card.proposal, Revision(), card.plan)

    def _accept_marked(self, card: Card, batch: str) -> Decision:
        """Each write shifts the next one's context, so what must match is its file and its changed lines."""
        workspace = self.shell.scope.workspace(card.proposal.project)
        workspace.follow_guidance()
        plan, problem = cards.planned(workspace, deciding.pending(workspace.store, card.proposal.id))
        if plan is None or card.plan is None or (plan.target, plan.text) != (card.plan.target, card.plan.text):
            raise StaleError(problem or "A diff is no longer the one that was shown.")
        return deciding.accept(workspace, card.proposal.id, shown=plan, batch=batch)[0]

    async def do_reject(self) -> None:
        def reject(card: Card, batch: str) -> Decision:
            decision = deciding.reject(self.shell.scope.workspace(card.proposal.project), card.proposal.id, batch=batch)
            self._rejected = batch
            return decision

        await self._decide("Reject", "Rejected. One more key gives a reason.", reject)

    async def do_keep(self) -> None:
        def keep(card: Card, batch: str) -> Decision:
            return deciding.keep(self.shell.scope.workspace(card.proposal.project), card.proposal.id, batch)

        await self._decide("Keep", "Kept in memory.", keep)

    async def _decide(self, verb: str, message: str, decide: Callable[[Card, str], Decision]) -> None:
        _, card = self.require_card()
        if self.marked:
            await self._confirm(verb, decide)
        else:
            self.decided([decide(card, deciding.new_batch())], message)

    async def _confirm(self, verb: str, decide: Callable[[Card, str], Decision]) -> None:
        chosen = cards.cards_for(
            self.shell.scope, [item for item in self.everything if item.proposal.id in self.marked]
        )

        def confirmed() -> None:
            batch, made = deciding.new_batch(), []
            try:
                for card in chosen:
                    made.append(decide(card, batch))
            finally:
                self.decided(made, f"Done for {counted(len(made), 'proposal')}. One undo takes all of them back.")

        parts = [card_drawing.brief_view(card, self.ink, with_diff=verb == "Accept") for card in chosen]
        await open_dialog(self, Question(f"{verb} {counted(len(chosen), 'proposal')}?", stacked(*parts), confirmed))

    def _give_reason(self, reason: str) -> None:
        if not self._rejected:
            raise CuratorError(f"That key gives a reason straight after {self.shell.keymap.key('reject')} rejects.")
        deciding.give_reason(self.shell.scope.store, self._rejected, reason)
        self.shell.tell(f"Rejected as {reason}.")

    def do_one_off(self) -> None:
        self._give_reason("one-off")

    def do_wrong(self) -> None:
        self._give_reason("wrong")

    def do_vague(self) -> None:
        self._give_reason("vague")

    def do_covered(self) -> None:
        self._give_reason("covered")

    def do_skip(self) -> None:
        self.shell.review_run.skipped.add(self.require_card()[1].proposal.id)
        if self.rows.cursor + 1 == len(self.rows.items):
            self.shell.tell("That was the last one. Skipped proposals stay pending.")
        self.do_down()

    async def do_edit(self) -> None:
        await self._start_editing(self._editable().shown_text)

    def _editable(self) -> Proposal:
        proposal = self.require_card()[1].proposal
        if proposal.action in ("remove", "extract"):
            raise CuratorError("This proposal takes text out of a file, so it has no wording to edit.")
        return proposal

    async def _start_editing(self, text: str) -> None:
        self._editing = self._editable()
        await self.open_field(text, self._preview_edit, "Wording")
        self._preview_edit()

    def _preview_edit(self) -> Plan | None:
        assert self._editing and self.field
        workspace = self.shell.scope.workspace(self._editing.project)
        try:
            plan, problem = cards.planned(workspace, Revision(self.field.text).applied_to(self._editing))
        except CuratorError as error:
            plan, problem = None, str(error)
        self.detail.update(card_drawing.plan_view(plan, problem, self.ink, self.is_wide))
        return plan

    def show_detail(self) -> None:
        if self._editing and self.field:
            self._preview_edit()
        else:
            super().show_detail()

    def follow(self) -> None:
        super().follow()
        if self._editing:
            self._preview_edit()

    async def choose(self) -> None:
        if self._editing and self.field:
            workspace, revision = self.shell.scope.workspace(self._editing.project), Revision(self.field.text)
            decision, plan = deciding.accept(workspace, self._editing.id, revision, self._preview_edit())
            self._stop_editing()
            self.decided([decision], f"{decision.action.capitalize()} into {plan.target}.")

    def do_save(self) -> None:
        if self._editing and self.field:
            deciding.revise(
                self.shell.scope.workspace(self._editing.project), self._editing.id, Revision(self.field.text)
            )
            self._stop_editing()
            self.reload()

    def _stop_editing(self) -> None:
        self._editing = None
        self.close_field()

    def do_back(self) -> None:
        if self._editing:
            self._stop_editing()
            self.reload()
        elif self.marked and not self.field:
            self.marked.clear()
            self.refilter()
        else:
            super().do_back()

    async def do_editor(self) -> None:
        from curator.tui.editor import edit_outside

        if self.field and not self._editing:
            return
        text = edit_outside(self.app, self.field.text if self.field else self._editable().shown_text)
        self._stop_editing()
        await self._start_editing(text)

    async def do_merge(self) -> None:
        from curator.tui.merge_picker import MergePicker

        workspace, card = self.require_card()
        marked = [item.proposal for item in self.everything if item.proposal.id in self.marked]
        if len(marked) == 1 and marked[0].id != card.proposal.id:
            marked.insert(0, card.proposal)
        await open_dialog(self, MergePicker(self, workspace, card.proposal, marked))

    async def do_target(self) -> None:
        from curator.tui.target_picker import TargetPicker

        workspace, card = self.require_card()
        if card.proposal.action not in ("add", "move"):
            raise CuratorError("This proposal corrects text where it stands, so it has no other target.")
        await open_dialog(self, TargetPicker(workspace, card, self.reload))

    async def do_why(self) -> None:
        workspace, card = self.require_card()
        await open_dialog(
            self, Page("Why it scored so", card_drawing.why_view(card, queue.current_model(workspace.store), self.ink))
        )

    async def do_timeline(self) -> None:
        from curator.tui.timeline import Timeline

        _, card = self.require_card()
        if not card.evidence:
            raise CuratorError("This proposal comes from no session, so it has no timeline.")
        await open_dialog(self, Timeline(card.evidence[0][0].session, card.evidence[0][0].event_key))
