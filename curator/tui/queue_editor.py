"""Wording the proposal under the cursor, alone or merged with another: by hand, or with the drafter."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

from rich.console import Group, RenderableType
from textual.worker import Worker

from curator.base.errors import CuratorError
from curator.base.records import Proposal
from curator.guidance.index import Rule
from curator.guidance.plans import Plan
from curator.review import cards, deciding, merging
from curator.tui.actions import Action, Handlers, Hints
from curator.tui.background import FAILURES, in_background
from curator.tui.drawing import line, plan_view, rule_text, stacked
from curator.tui.outside_editor import edit_outside
from curator.tui.queue_list import QueueList
from curator.tui.themes import Palette

_WORDING, _INSTRUCTION, _WAITING = (
    "Wording",
    "Reword it how? For example: only for web/",
    "The drafter is rewording it…",
)


@dataclass(slots=True)
class Editing:
    card: cards.Card
    # What it is being merged with, if anything.
    partner: merging.Partner | None
    # The wordings to start from. The first is in use.
    wordings: list[str]
    # The wording, while the field takes an instruction for the drafter.
    set_aside: str | None = None
    rewording: Worker[None] | None = None
    holds: ExitStack = field(default_factory=ExitStack)

    def result(self, text: str) -> Proposal:
        if self.partner is None:
            return deciding.Revision(text).applied_to(self.card.proposal)
        if isinstance(self.partner, Rule) and text.strip() == self.partner.text:
            raise CuratorError("This is the rule as it stands. Work the lesson into it.")
        return merging.merged_with(self.card.proposal, self.partner, text)


def wordings_view(others: Sequence[str], palette: Palette) -> RenderableType | None:
    drawn = [rule_text(text, palette) for text in others]
    return Group(line("To work in, if it adds anything:", palette.muted), *drawn) if drawn else None


class QueueEditor(QueueList):
    def __init__(self) -> None:
        super().__init__()
        self._editing: Editing | None = None

    def on_unmount(self) -> None:
        if self._editing:
            self._editing.holds.close()

    def handlers(self) -> Handlers:
        editing = self._editing
        if editing is None and self.field:  # the filter
            return super().handlers()
        if editing and (editing.rewording or editing.set_aside is not None):
            return {Action.OPEN: partial(self._send_instruction, editing), Action.BACK: self.back}
        return {
            **super().handlers(),
            Action.EDIT: self._edit,
            Action.REPLACE: partial(self._edit, ""),
            Action.EDITOR: self._edit_outside,
            Action.REWORD: self._ask_for_instruction,
            Action.SAVE: self._save,
            Action.NEXT_WORDING: self._next_wording,
        }

    def hints(self) -> Hints:
        editing = self._editing
        if editing is None:
            return super().hints()
        if editing.rewording or editing.set_aside is not None:
            return [*([] if editing.rewording else [(Action.OPEN, "reword")]), (Action.BACK, "cancel")]
        offered = [Action.NEXT_WORDING] * (len(editing.wordings) > 1)
        offered += [Action.REWORD] * editing.card.workspace.config.has_drafter
        save = [] if isinstance(editing.partner, Rule) else [Action.SAVE]
        return [(Action.OPEN, "accept"), *offered, *save, Action.EDITOR, Action.REPLACE, (Action.BACK, "discard")]

    @property
    def _text(self) -> str:
        return self.field.text if self.field else ""

    async def start_editing(self, card: cards.Card, partner: merging.Partner | None = None) -> None:
        deciding.require_wording(card.proposal)
        wordings = merging.wordings(card.proposal, partner) if partner else [card.proposal.shown_text]
        with ExitStack() as holds:
            for proposal in partner if isinstance(partner, list) else [card.proposal]:
                holds.enter_context(deciding.held(card.workspace, proposal))
            self._editing = Editing(card, partner, wordings, holds=holds.pop_all())
        await self.open_field(wordings[0], self._preview, _WORDING)
        self._preview()

    async def _edit(self, text: str | None = None) -> None:
        if self._editing is None:
            await self.start_editing(self.require_card())
        if text is not None:
            self._put(text)

    def _put(self, text: str, title: str = _WORDING) -> None:
        if self.field:
            self.field.read_only = False
            self.field.replace_all(text)
            self.field.border_title, self.field.read_only = title, title == _WAITING
            self._preview()

    async def _edit_outside(self) -> None:
        proposal = (self._editing.card if self._editing else self.require_card()).proposal
        deciding.require_wording(proposal)
        await self._edit(edit_outside(self.app, self._text if self._editing else proposal.shown_text))

    def _next_wording(self) -> None:
        if self._editing:
            self._editing.wordings.append(self._editing.wordings.pop(0))
            self._put(self._editing.wordings[0])

    def _preview(self) -> Plan | None:
        editing = self._editing
        if editing is None:
            return None
        text = self._text if editing.set_aside is None else editing.set_aside
        try:
            plan, problem = cards.planned(editing.card.workspace, editing.result(text))
        except CuratorError as error:
            plan, problem = None, str(error)
        diff = plan_view(plan, problem, self.palette, self.is_wide)
        # With nothing typed yet, the old wording is of more use than a complaint.
        shown = diff if text.strip() else line(f"It was: {editing.wordings[0]}", self.palette.muted)
        if plan:
            self.scroller.border_title = line(self.place_of(editing.card, plan))
        elif isinstance(rule := editing.partner, Rule):
            self.scroller.border_title = line(f"{rule.target}:{rule.line}")
            if text.strip() == rule.text:  # nothing has gone wrong yet
                shown = line(problem, self.palette.muted)
        self.detail.update(
            stacked(wordings_view(editing.wordings[1:], self.palette), shown, self.guard_view(editing.card, plan))
        )
        return plan

    def show_detail(self) -> None:
        if self._editing:
            self._preview()
        else:
            super().show_detail()

    def redraw(self) -> None:
        if self._editing:
            self._preview()
        else:
            super().redraw()

    def follow(self) -> None:
        super().follow()
        self._preview()

    async def choose(self) -> None:
        if editing := self._editing:
            workspace, proposal, text = editing.card.workspace, editing.card.proposal, self._text
            editing.result(text)
            plan, batch = self._preview(), self.owner.review_run.new_batch()
            if editing.partner is None:
                written = deciding.accept(workspace, proposal.id, deciding.Revision(text), plan, batch)
            elif plan:
                written = merging.merge_and_accept(workspace, proposal, editing.partner, text, plan, batch)
            else:
                return
            self.back()
            await self.tell_written(*written)

    def _save(self) -> None:
        if editing := self._editing:
            workspace, saved = editing.card.workspace, editing.card.proposal
            if isinstance(editing.partner, Rule):
                raise CuratorError(f"Merging into a rule writes it. {self.owner.keymap.key(Action.OPEN)} does that.")
            if editing.partner:
                saved = merging.merge(workspace, editing.partner, self._text, self.owner.review_run.new_batch())
            else:
                deciding.revise(workspace, saved.id, deciding.Revision(self._text))
            editing.holds.pop_all()  # it stays as the person has saved it
            self.back()
            self.go_to(saved.id)

    async def _ask_for_instruction(self) -> None:
        card = self._editing.card if self._editing else self.require_card()
        if not card.workspace.config.has_drafter:
            raise CuratorError(f"Rewording needs a drafter. {self.owner.keymap.key(Action.DRAFT)} sets one up.")
        await self._edit()
        if self._editing:
            self._editing.set_aside = self._text.strip() or self._editing.wordings[0]
            self._put("", _INSTRUCTION)

    def _send_instruction(self, editing: Editing) -> None:
        if editing.set_aside is not None:
            instruction, text = deciding.validate_rule_text(self._text, "The instruction"), editing.set_aside
            editing.set_aside = None
            self._put(text, _WAITING)
            editing.rewording = self.run_worker(self._reword(editing, text, instruction))

    async def _reword(self, editing: Editing, text: str, instruction: str) -> None:
        """The new wording lands in the field, so that nothing is decided unseen."""
        from curator.drafter.rewording import reword  # the first frame does not wait for the drafter

        ask = partial(
            reword, proposal_id=editing.card.proposal.id, texts=[text, *editing.wordings[1:]], instruction=instruction
        )
        try:
            text = await in_background(editing.card.workspace, ask)
        except FAILURES as error:
            self.owner.report(error)
        editing.rewording = None
        self._put(text)
        self.owner.after_action(Action.REWORD)

    def back(self) -> None:
        editing = self._editing
        if editing is None:
            super().back()
        elif editing.rewording or editing.set_aside is not None:
            if editing.rewording:
                editing.rewording.cancel()
            text, editing.rewording, editing.set_aside = editing.set_aside or self._text, None, None
            self._put(text)
        else:
            self._editing = None
            self.close_field()
            editing.holds.close()
            self.reload()
