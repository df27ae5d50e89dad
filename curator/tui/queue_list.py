"""The queue as it is shown: its rows, and the card under the cursor."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from rich.console import RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.checkout import shown
from curator.base.errors import CuratorError
from curator.base.guard import Guard
from curator.base.records import CLEANUP, GUARD, Decision
from curator.base.text import counted, plain
from curator.guidance.plans import Plan
from curator.hosts.base import titles
from curator.proposals.queue import FOLDED, QueueEntry
from curator.review import cards, passing_over
from curator.tui.actions import Action, Handlers
from curator.tui.card_drawing import card_view, origin_with_quote, place_title
from curator.tui.dialogs import Question, open_dialog
from curator.tui.drawing import line, rule_text, stacked, tier_text, wrapped
from curator.tui.guard_trials import GuardTrials, count_past
from curator.tui.panes import Panes
from curator.workspace import Workspace

# After the card changes by itself, a key that was meant for the old one may still be on its way.
_SECONDS_TO_NOTICE = 0.8


class QueueList(Panes[QueueEntry]):
    TITLE = "Queue"
    WIDE_LINES = 3

    def __init__(self) -> None:
        super().__init__()
        self.card: cards.Card | None = None
        self.marked: set[str] = set()
        self._shows_hidden = False
        # The rows are painted first, since a diff has to wait until the guidance is read.
        self._shows_cards = False
        self._changed_at = float("-inf")
        self._trials = GuardTrials(self, self.redraw)

    def handlers(self) -> Handlers:
        return {**super().handlers(), Action.FOLDED: self._toggle_hidden, Action.MARK: self._mark}

    def load(self) -> Sequence[QueueEntry]:
        entries = self.owner.scope.queue()
        self.marked &= {entry.proposal.id for entry in entries}
        return entries

    def listed(self) -> Sequence[QueueEntry]:
        return [entry for entry in super().listed() if self._shows_hidden or self.wanted or not entry.is_hidden]

    def identity(self, row: QueueEntry) -> str:
        return row.proposal.id

    def searched(self, row: QueueEntry) -> str:
        each = row.proposal
        named = (self.project_label(each.project), each.headline, row.label, each.kind, each.id, each.target)
        return " ".join((*named, *self._facts(row)))

    def follow(self) -> None:
        """Take in what changed outside the app."""
        before = self._seen()
        if self.field is None:
            self.reload()
        if before and before != self._seen():
            self._changed_at = time.monotonic()

    def _seen(self) -> tuple[str, str] | None:
        return (self.card.proposal.id, self.card.plan.diff if self.card.plan else "") if self.card else None

    def require_card(self) -> cards.Card:
        if self.card is None:
            raise CuratorError("There is no proposal to act on.")
        if time.monotonic() - self._changed_at < _SECONDS_TO_NOTICE:
            raise CuratorError("The proposal or its file changed just now. Check it, and press the key again.")
        return self.card

    def go_to(self, proposal_id: str) -> None:
        self.wanted, self.everything = "", self.load()
        self._shows_hidden |= any(entry.is_hidden for entry in self.everything if entry.proposal.id == proposal_id)
        self.refilter()
        ids = [entry.proposal.id for entry in self.rows.items]
        self.rows.move_to(ids.index(proposal_id) if proposal_id in ids else self.rows.cursor)

    def start_showing_cards(self) -> None:
        if not self._shows_cards:
            self._shows_cards = True
            self.show_detail()

    def show_detail(self) -> None:
        entry, scope, self.card = self.rows.current, self.owner.scope, None
        if not self._shows_cards:
            return
        if entry and cards.leaves_queue(scope, entry.proposal):
            self.owner.compare_soon()
            self.reload()
            return
        self.card = cards.cards_for(scope, [entry])[0] if entry else None
        super().show_detail()
        # On a small screen the diff may leave the evidence out of sight.
        origin = origin_with_quote(self.card) if self.card and not self.is_wide else ""
        self.scroller.border_subtitle = line(origin, self.palette.muted)

    def draw(self, row: QueueEntry) -> Sequence[Text]:
        proposal, palette, width = row.proposal, self.palette, self.rows.text_width
        mark = "● " if proposal.id in self.marked else "  " if self.marked else ""
        project = plain(self.project_label(proposal.project))
        rule = Text.assemble((mark + project, palette.key), rule_text(proposal.headline, palette))
        if not self.is_wide:
            return [rule]
        facts = Text(f" {row.probability:.0%} likely · {' · '.join(self._facts(row))}", palette.muted)
        lines = wrapped(rule, width, self.WIDE_LINES - 1, self.app.console)
        return [*lines, Text.assemble(" " * len(mark), tier_text(row.label, palette), facts)]

    def tail(self, row: QueueEntry) -> Text:
        chance = Text(f"{row.probability:>4.0%}", self.palette.muted)
        return Text() if self.is_wide else Text.assemble(tier_text(row.label, self.palette, len(FOLDED)), chance)

    def _facts(self, row: QueueEntry) -> Iterator[str]:
        proposal = row.proposal
        if proposal.sessions > 1:
            yield counted(proposal.sessions, "session")
        if proposal.others:
            yield counted(proposal.others, "teammate")
        yield row.host or {CLEANUP: "audit", GUARD: "guard"}.get(proposal.kind, "learn")
        yield clock.age(proposal.last_seen)

    def describe(self, row: QueueEntry) -> tuple[str, RenderableType]:
        assert self.card
        return self.place_of(self.card, self.card.plan), card_view(
            self.card, self.palette, self.is_wide, self.guard_view(self.card, self.card.plan)
        )

    def redraw(self) -> None:
        """The details, scrolled as they are."""
        if self.card and self.rows.current:
            self.detail.update(self.describe(self.rows.current)[1])

    def guard_view(self, card: cards.Card, plan: Plan | None) -> RenderableType | None:
        key = self.owner.keymap.key(Action.GUARD)
        # On a small screen, the calls that it would have stopped must not push the evidence out of sight.
        drawn = partial(self._trials.drawn, card.workspace, with_samples=self.is_wide or bool(self.field))
        if plan and plan.guard:
            return drawn(plan.guard, "Guard", "" if self.field else f"{key} changes it")
        if plan and plan.suggested_guard and not self.field:
            return drawn(plan.suggested_guard, "Suggested guard", f"{key} adds it")
        return None

    def place_of(self, card: cards.Card, plan: Plan | None) -> str:
        title = place_title(card.workspace, plan) if plan else "It cannot be written"
        return self.project_label(card.proposal.project) + title

    def footnote(self) -> str:
        notes = [super().footnote()]
        if self.marked:
            notes.append(f"{len(self.marked)} marked")
        if hidden := sum(entry.is_hidden for entry in self.everything):
            verb = "hides" if self._shows_hidden else "shows"
            notes.append(f"{hidden} folded; {self.owner.keymap.key(Action.FOLDED)} {verb}")
        return " · ".join(filter(None, notes))

    def when_empty(self) -> str:
        if self.everything:
            hidden = counted(len(self.everything), "folded proposal")
            return f"Nothing is left but {hidden}; {self.owner.keymap.key(Action.FOLDED)} shows them."
        counts = self.owner.scope.pending_elsewhere()
        elsewhere = [f"{count} pending in {shown(root)}." for root, count in counts.items()]
        if elsewhere:
            elsewhere.append("`curator --all` includes those.")
        if lessons := len(passing_over.listed(self.owner.scope)):
            key = self.owner.keymap.key(Action.SHOW_PASSED_OVER)
            elsewhere.append(f"{key} shows {counted(lessons, 'lesson')} that curator passed over.")
        return " ".join([self.owner.scope.why_empty(), *elsewhere])

    async def tell_written(self, decision: Decision, plan: Plan) -> None:
        guarded = ", with its guard" if plan.guard and len(plan.changes) > 1 else ""
        self.owner.tell(f"{decision.action.capitalize()} into {plan.place}{guarded}.")
        if plan.guard:
            await self.follow_new_guard(self.owner.scope.workspace(decision.project), plan.guard)

    async def follow_new_guard(self, workspace: Workspace, guard: Guard) -> None:
        """Count its past, and offer the hook that it needs."""
        from curator.setup import installing  # slow to load

        self.owner.run_to_the_end(workspace, partial(count_past, guard, clock.now()))

        def turn_on() -> None:
            self.owner.tell("Guards are on.", *installing.turn_on_guards(workspace, hosts))
            self.reload()

        if hosts := installing.guards_to_offer(workspace):
            later = "`curator init --guards` does this later, and `--no-guards` takes it back."
            body = stacked(line(installing.GUARDS_OFFER.format(titles(hosts))), rule_text(later, self.palette))
            await open_dialog(self, Question("Turn guards on?", body, turn_on))

    def _toggle_hidden(self) -> None:
        self._shows_hidden = not self._shows_hidden
        self.refilter()

    def _mark(self) -> None:
        self.marked ^= {self.require_card().proposal.id}
        self.move(1)
