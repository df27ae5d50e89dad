"""Adding, editing and dropping the guard of the proposal under the cursor."""

from contextlib import ExitStack

from rich.console import Group

from curator.base.errors import CuratorError
from curator.proposals.guarding import require_guardable
from curator.review import cards, deciding
from curator.tui.actions import Action, Handlers, Hints
from curator.tui.drawing import labelled, line, plan_view, stacked
from curator.tui.queue_editor import QueueEditor

_FORMS = (
    ("npm install", "stop a session's first such command, and give the rule"),
    ("edits to gen/**", "the same for an edit of those files"),
    ("block npm install", "stop every one"),
    ("git commit unless make lint", "stay silent if that ran since the last edit"),
)


class GuardEditor(QueueEditor):
    def __init__(self) -> None:
        super().__init__()
        # The card whose trigger is being typed.
        self._guarding: cards.Card | None = None
        self._hold = ExitStack()

    def on_unmount(self) -> None:
        self._hold.close()

    def handlers(self) -> Handlers:
        if self._guarding:
            return {Action.OPEN: self._keep_trigger, Action.REPLACE: self._clear_trigger, Action.BACK: self.back}
        return {**super().handlers(), Action.GUARD: self._edit_trigger}

    def hints(self) -> Hints:
        if self._guarding:
            keep = "use this guard" if self._text.strip() else "use no guard"
            return [(Action.OPEN, keep), (Action.REPLACE, "clear, to drop it"), (Action.BACK, "cancel")]
        return super().hints()

    async def _edit_trigger(self) -> None:
        card = self.require_card()
        require_guardable(card.proposal)
        self._hold.enter_context(deciding.held(card.workspace, card.proposal))
        self._guarding = card
        await self.open_field(card.guard.described if card.guard else card.proposal.trigger, self.redraw, "Guard")
        self.redraw()

    def _clear_trigger(self) -> None:
        if self.field:
            self.field.replace_all("")

    @property
    def _revision(self) -> deciding.Revision:
        return deciding.Revision(guarded=bool(self._text.strip()), trigger=self._text.strip())

    def _keep_trigger(self) -> None:
        if card := self._guarding:
            deciding.revise(card.workspace, card.proposal.id, self._revision)
            self._hold.pop_all()  # it stays as the person has saved it
            self.back()

    def show_detail(self) -> None:
        if self._guarding:
            self.redraw()
        else:
            super().show_detail()

    def redraw(self) -> None:
        card = self._guarding
        if card is None:
            super().redraw()
            return
        try:
            plan, problem = cards.planned(card.workspace, self._revision.applied_to(card.proposal))
        except CuratorError as error:
            plan, problem = None, str(error)
        forms = Group(line("For example:", self.palette.muted), labelled(_FORMS, self.palette))
        diff = plan_view(plan, problem, self.palette, self.is_wide)
        self.detail.update(stacked(self.guard_view(card, plan), forms, diff))

    def back(self) -> None:
        if self._guarding:
            self._guarding = None
            self.close_field()
            self._hold.close()
            self.reload()
        else:
            super().back()
