"""The queue as it is shown: its rows, and the card under the cursor."""

import time
from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.checkout import shown
from curator.base.errors import CuratorError
from curator.base.text import counted, plain
from curator.proposals import precedence, queue
from curator.proposals.queue import Item
from curator.review import cards
from curator.review.cards import Card
from curator.tui.card_drawing import card_view
from curator.tui.drawing import rule_text, tier_text
from curator.tui.panes import Panes
from curator.workspace import Workspace

# After the card changes by itself, a key that was meant for the old one may still be on its way.
_SECONDS_TO_NOTICE = 0.8


class QueueList(Panes[Item]):
    TITLE = "Queue"
    WIDE_LINES = 2

    def __init__(self) -> None:
        super().__init__()
        self.card: Card | None = None
        self.marked: set[str] = set()
        self._shows_folded = False
        self._changed_at = float("-inf")

    def load(self) -> Sequence[Item]:
        scope = self.shell.scope
        items = queue.queue(scope.store, scope.project_id, scope.config)
        self.marked &= {item.proposal.id for item in items}
        return items

    def listed(self) -> Sequence[Item]:
        return [item for item in super().listed() if self._shows_folded or self.wanted or not item.folded]

    def identity(self, row: Item) -> str:
        return row.proposal.id

    def searched(self, row: Item) -> str:
        return f"{super().searched(row)} {row.proposal.kind} {row.proposal.id} {row.proposal.target}"

    def follow(self) -> None:
        """Take in what changed outside the app."""
        before = self._seen()
        cards.pending_items(self.shell.scope)
        if self.field is None:
            self.reload()
        if before and before != self._seen():
            self._changed_at = time.monotonic()

    def _seen(self) -> tuple[str, str] | None:
        return (self.card.proposal.id, self.card.plan.diff if self.card.plan else "") if self.card else None

    def require_card(self) -> tuple[Workspace, Card]:
        if self.card is None:
            raise CuratorError("There is no proposal to act on.")
        if time.monotonic() - self._changed_at < _SECONDS_TO_NOTICE:
            raise CuratorError("The proposal or its file changed just now. Check it, and press the key again.")
        return self.shell.scope.workspace(self.card.proposal.project), self.card

    def go_to(self, proposal_id: str) -> None:
        self.wanted, self.everything = "", self.load()
        self._shows_folded |= any(item.folded for item in self.everything if item.proposal.id == proposal_id)
        self.refilter()
        ids = [item.proposal.id for item in self.rows.items]
        self.rows.move_to(ids.index(proposal_id) if proposal_id in ids else self.rows.cursor)

    def show_detail(self) -> None:
        item, scope, self.card = self.rows.current, self.shell.scope, None
        if item and precedence.leave_if_covered(scope.workspace(item.proposal.project), item.proposal):
            cards.pending_items(scope)
            self.reload()
            return
        self.card = cards.cards_for(scope, [item])[0] if item else None
        super().show_detail()

    def draw(self, row: Item) -> Sequence[Text]:
        proposal, ink = row.proposal, self.ink
        mark = Text("● " if proposal.id in self.marked else "  " if self.marked else "", ink.key)
        source = row.host or {"cleanup": "audit"}.get(proposal.kind, "learn")
        count = f"×{proposal.sessions}" if proposal.sessions > 1 else ""
        facts = f"{row.score.total:>2} {source:<7} {clock.age(proposal.last_seen):>3} "
        standing = Text.assemble(
            tier_text("folded" if row.folded else row.tier, ink), (facts, ink.muted), (f"{count:<3}", ink.key)
        )
        rule = Text.assemble(
            (plain(self.project_label(proposal.project)), ink.key), rule_text(proposal.shown_text, ink)
        )
        if self.is_wide:
            likely = (f" {row.probability:.0%} likely", ink.muted)
            return [Text.assemble(mark, rule), Text.assemble(" " * len(mark), standing, likely)]
        return [Text.assemble(mark, standing, rule)]

    def describe(self, row: Item) -> tuple[str, RenderableType]:
        assert self.card
        workspace, plan = self.shell.scope.workspace(row.proposal.project), self.card.plan
        title = (
            workspace.describe(plan.target) + f" › {plan.section}" * bool(plan.section)
            if plan
            else "It cannot be written"
        )
        return self.project_label(row.proposal.project) + title, card_view(self.card, self.ink, self.is_wide)

    def footnote(self) -> str:
        folded = sum(item.folded for item in self.everything)
        verb = "hides" if self._shows_folded else "shows"
        notes = [super().footnote(), f"{len(self.marked)} marked" * bool(self.marked)]
        notes.append(f"{folded} unlikely; {self.shell.keymap.key('folded')} {verb}" * bool(folded))
        return " · ".join(filter(None, notes))

    def when_empty(self) -> str:
        if self.everything:
            return (
                f"All reviewed but {counted(len(self.everything), 'unlikely proposal')}; "
                f"{self.shell.keymap.key('folded')} shows them."
            )
        elsewhere = [
            f"{count} pending in {shown(root)}." for root, count in self.shell.scope.pending_elsewhere().items()
        ]
        return " ".join(
            [self.shell.scope.why_empty(), *elsewhere, *["`curator --all` includes those."] * bool(elsewhere)]
        )

    def do_folded(self) -> None:
        self._shows_folded = not self._shows_folded
        self.refilter()

    def do_mark(self) -> None:
        self.marked ^= {self.require_card()[1].proposal.id}
        self.do_down()
