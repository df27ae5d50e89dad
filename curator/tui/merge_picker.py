"""Choosing what to merge a proposal with."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text

from curator.base.errors import CuratorError, StaleError
from curator.base.records import Proposal
from curator.base.text import counted
from curator.guidance.index import Rule
from curator.guidance.planning import Plan
from curator.language.comparing.relation import similarity
from curator.review import cards, deciding, merging
from curator.review.deciding import Revision
from curator.store import decisions
from curator.tui.card_drawing import plan_view
from curator.tui.dialogs import Picker
from curator.tui.drawing import line, rule_text, stacked
from curator.workspace import Workspace

if TYPE_CHECKING:
    from curator.tui.queue_view import QueueView

# An existing rule, or the proposals that would become one.
Partner = Rule | list[Proposal]
_SUGGESTED = 30


class MergePicker(Picker[Partner]):
    TITLE = "Merge with"
    HINTS = (("open", "merge and accept"), ("merge", "merge, decide later"), "filter", "back")

    def __init__(self, view: "QueueView", workspace: Workspace, proposal: Proposal, marked: list[Proposal]) -> None:
        super().__init__()
        self._view, self._workspace, self._proposal, self._marked = view, workspace, proposal, marked
        self._plan: Plan | None = None
        if proposal.action != "add":
            raise CuratorError("This proposal corrects existing text, so it cannot be merged. Edit it instead.")

    def load(self) -> Sequence[Partner]:
        if len(self._marked) > 1:
            return [self._marked]
        text = self._proposal.shown_text
        others = [
            [self._proposal, other] for other in merging.similar_proposals(self._workspace, self._proposal, _SUGGESTED)
        ]
        partners: list[Partner] = [*others, *self._workspace.guidance.similar(text, 6)]
        return sorted(partners, key=lambda partner: -similarity(text, _text_of(partner)))

    def identity(self, row: Partner) -> object:
        return id(row)

    def draw(self, row: Partner) -> Sequence[Text]:
        place = (
            f"{row.target}:{row.line}"
            if isinstance(row, Rule)
            else "proposal"
            if len(row) == 2
            else counted(len(row), "proposal")
        )
        return [
            Text.assemble(
                line(place, self.ink.muted), " " * max(1, 14 - len(place)), rule_text(_text_of(row), self.ink)
            )
        ]

    def describe(self, row: Partner) -> tuple[str, RenderableType]:
        try:
            whole = (
                merging.into_rule(self._proposal, row).applied_to(self._proposal)
                if isinstance(row, Rule)
                else merging.combination(row)
            )
            text, (self._plan, problem) = whole.shown_text, cards.planned(self._workspace, whole)
        except CuratorError as error:
            text, self._plan, problem = "", None, str(error)
        title = self._workspace.describe(self._plan.target) if self._plan else "They cannot be merged"
        return title, stacked(rule_text(text, self.ink), plan_view(self._plan, problem, self.ink, self.is_wide))

    def when_empty(self) -> str:
        return "There is no other proposal, and no similar rule in the guidance."

    async def choose(self) -> None:
        if (row := self.rows.current) is None or self._plan is None:
            return
        self.close()
        if isinstance(row, Rule):
            self._view.write(self._workspace, self._proposal, merging.into_rule(self._proposal, row), self._plan)
        else:
            batch = deciding.new_batch()
            self._view.write(self._workspace, self._merge(row, batch), Revision(), self._plan, batch)

    def do_merge(self) -> None:
        if isinstance(row := self.rows.current, Rule):
            raise CuratorError(f"Merging into a rule writes it. {self.shell.keymap.key('open')} does that.")
        if row:
            self.close()
            self._view.go_to(self._merge(row, "").id)

    def _merge(self, parts: list[Proposal], batch: str) -> Proposal:
        store = self._workspace.store
        if any(deciding.pending(store, part.id).shown_text != part.shown_text for part in parts):
            raise StaleError("One of them was reworded meanwhile, so nothing was merged.")
        merged = merging.merge(self._workspace, [part.id for part in parts], batch=batch)
        self.shell.review_run.made += filter(None, [decisions.latest_on(store, merged.id)])
        return merged

    do_accept = choose


def _text_of(partner: Partner) -> str:
    return partner.text if isinstance(partner, Rule) else partner[-1].shown_text
