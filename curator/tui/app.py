"""The review app: its views, and keeping them in step with the store and the files."""

from functools import partial
from typing import Any, ClassVar

from rich.console import Group as Lines
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from curator.base import checkout
from curator.base.records import Proposal, Status
from curator.base.text import counted, one_line
from curator.capture.drafter_process import Occasion
from curator.review import cards
from curator.review.scope import Scope
from curator.review.undoing import undo_last
from curator.tui.actions import Action, Group, Handlers
from curator.tui.background import FAILURES
from curator.tui.base_app import ActionProvider, BaseApp
from curator.tui.dialogs import Dialog, Page, View, open_dialog
from curator.tui.drafter_line import DrafterLine
from curator.tui.drawing import heading, labelled, line, rule_text, stacked
from curator.tui.panes import WIDE_FROM
from curator.tui.queue_view import QueueView
from curator.tui.themes import DARK, LIGHT
from curator.tui.upkeep import Upkeep

_TABS = [action for action in Action if action.name.startswith("SHOW_")]
_SHORT_LABELS = {Action.SHOW_CALIBRATION: "Calib.", Action.SHOW_PASSED_OVER: "Passed"}
# Where the actions work that are not the queue's.
_HOMES = {
    Action.QUEUE: Action.SHOW_PASSED_OVER,
    Action.PIN: Action.SHOW_MEMORY,
    Action.FORGET: Action.SHOW_MEMORY,
    Action.ERASE: Action.SHOW_SESSIONS,
}
_SECONDS_BETWEEN_LOOKS = 0.5
_LOOKS_BETWEEN_CATCH_UPS = 20


class ReviewApp(BaseApp):
    TITLE = "curator"
    CSS_PATH = "style.tcss"
    AUTO_FOCUS = None
    COMMANDS: ClassVar[set[Any]] = {ActionProvider}

    def __init__(self, scope: Scope, demo_note: str = "") -> None:
        """With `demo_note`, that stands in the place of the drafter, and no model is called."""
        super().__init__(scope)
        self.queue = QueueView()
        self._views: dict[Action, View] = {Action.SHOW_QUEUE: self.queue}
        self._tab = Action.SHOW_QUEUE
        self._bar, self._footer = Static(classes="bar"), Static(classes="footer")
        self._body = Container(self.queue)
        self._drafter = None if demo_note else DrafterLine()
        self._demo_note = demo_note
        self._upkeep = Upkeep(self, self._show_changes)
        self._looks, self._are_rules_stale = 0, False

    @property
    def view(self) -> View:
        return self._views[self._tab]

    def compose(self) -> ComposeResult:
        yield self._bar
        yield Static(line(self._demo_note), classes="demo") if self._drafter is None else self._drafter
        yield from (self._body, self._footer)

    async def on_mount(self) -> None:
        self.queue.reload()
        self._draw_frame()
        self.opened_at = events.Event().time  # by Textual's clock
        self.call_after_refresh(self._complete_screen)
        self.theme_changed_signal.subscribe(self, lambda _: self._redraw())
        self.set_timer(_SECONDS_BETWEEN_LOOKS / 2, self._after_first_frame)
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self.look_for_changes)
        for name in self.keymap.unknown:
            self.tell(f"The config's [keys] names `{name}`, which is no action.", is_error=True)
        if automatic := self.review_run.automatic:
            palette = self.palette
            written = labelled(((each.target, rule_text(each.text, palette)) for each in automatic), palette)
            note = line(f"History ({self.keymap.key(Action.SHOW_HISTORY)}) undoes any of them.", palette.muted)
            title = f"{counted(len(automatic), 'rule')} written automatically"
            await open_dialog(self.queue, Page(title, stacked(written, note)))

    def _complete_screen(self) -> None:
        self.queue.start_showing_cards()
        self._follow_drafter()
        self._draw_frame()

    def _after_first_frame(self) -> None:
        """Comparing every proposal with the guidance, and starting the drafter, can wait until a screen is up."""
        self._upkeep.compare()
        if problems := cards.skipped_team_files(self.scope):
            self.tell(*problems[:3], is_error=True)
        if self._drafter is not None:
            self._drafter.start(Occasion.OPENING)

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit)

    async def on_click(self, event: events.Click) -> None:
        if "tab" in event.style.meta and not self.text_input:
            await self.perform(Action[event.style.meta["tab"]])

    def _fit(self) -> None:
        self.view.fit()
        if isinstance(self.screen, Dialog):
            self.screen.body.fit()
        self._draw_frame()

    def _redraw(self) -> None:
        self.view.reload()
        self._follow_drafter()
        self._draw_frame()

    def _follow_drafter(self) -> None:
        if self._drafter is not None:
            self._drafter.reload()

    def _draw_frame(self) -> None:
        tabs, is_narrow = Text(), self.size.width < WIDE_FROM
        for tab in _TABS:
            style = Style.parse(f"bold underline {self.palette.key}" if tab is self._tab else self.palette.muted)
            label = _SHORT_LABELS.get(tab, tab.value.label) if is_narrow else tab.value.label
            tabs.append(f"{self.keymap.key(tab)} {label}", style + Style(meta={"tab": tab.name}))
            tabs.append(" " if is_narrow else "  ")
        room = max(1, self.size.width - 2 - len(tabs))
        place = line(self._place(room), "bold")
        self._bar.update(tabs + " " * max(0, room - place.cell_len) + place)
        self._footer.update(self.footer(self.view.hints()))
        if isinstance(self.screen, Dialog):
            self.screen.draw_footer()

    def _place(self, room: int) -> str:
        here, place = self.scope.here, "all projects"
        if here and self.scope.project_id:
            place = f"{here.project.name} · {checkout.branch(here.root)}".strip(" ·")
            place = place if len(place) <= room else here.project.name
        if elsewhere := sum(self.scope.pending_elsewhere().values()):
            note = f"{elsewhere} pending elsewhere"
            return one_line(f"{note} · {place}", room) if len(note) <= room else f"+{elsewhere} elsewhere"
        return one_line(place, room)

    def handlers(self) -> Handlers:
        self.queue.start_showing_cards()  # a key may come before the first diff
        if isinstance(self.screen, Dialog):
            return self.screen.body.handlers()
        if len(self.screen_stack) > 1:
            return {}
        return {
            **{tab: partial(self.show, tab) for tab in _TABS},
            Action.NEXT_VIEW: self._show_next,
            Action.UNDO: self._undo,
            Action.THEME: self._switch_theme,
            Action.PALETTE: self.action_command_palette,
            Action.HELP: self._help,
            Action.QUIT: self.exit,
            **(self._drafter.handlers() if self._drafter is not None else {}),
            **self.view.handlers(),
        }

    def explain_unavailable(self, action: Action) -> None:
        if isinstance(self.screen, Dialog):
            return
        if action in (Action.DRAFT, Action.LAST_RUN):
            self.tell("The demo calls no model.")
        elif action.value.group != Group.EVERYWHERE:
            home = _HOMES.get(action, Action.SHOW_QUEUE)
            self.tell(f"That key works in the {home.value.label} view ({self.keymap.key(home)}).")

    def after_action(self, action: Action) -> None:
        self.queue.after_action(action)
        self._draw_frame()

    def look_for_changes(self) -> None:
        try:
            self._looks += 1
            if self._looks % _LOOKS_BETWEEN_CATCH_UPS == 0:
                self._upkeep.catch_up()
            has_new_files = not self._upkeep.is_comparing and self.scope.has_stale_guidance()
            has_new_data = self.scope.has_changed_outside()
            if has_new_data or (self._drafter is not None and self._drafter.is_reading):
                self._follow_drafter()
            if has_new_data or has_new_files:
                self._are_rules_stale |= has_new_files
                self._upkeep.compare()
        except FAILURES as error:
            self.report(error)

    def compare_soon(self) -> None:
        self._upkeep.compare()

    def _show_changes(self) -> None:
        self.queue.follow()
        # The rules are audited again only when a file changes, since that takes seconds.
        if self.view is not self.queue and (self._tab is not Action.SHOW_RULES or self._are_rules_stale):
            self.view.reload()
        self._are_rules_stale = False
        self._draw_frame()

    async def show(self, tab: Action) -> None:
        if tab not in self._views:
            from curator.tui.tabs import VIEWS  # the first frame does not wait for the other views

            self._views[tab] = VIEWS[tab]()
            await self._body.mount(self._views[tab])
        if tab is not self._tab:
            self.clear_notifications()
        self._tab = tab
        for each in self._views.values():
            each.display = each is self.view
        self.view.reload()

    async def show_proposal(self, proposal: Proposal) -> None:
        await self.show(Action.SHOW_QUEUE)
        self.queue.go_to(proposal.id)
        if proposal.status == Status.COVERED:
            self.tell("The guidance already says this.")
        elif proposal.status != Status.PENDING:
            self.tell(f"That lesson is {proposal.status.label}.")

    async def _show_next(self) -> None:
        await self.show(_TABS[(_TABS.index(self._tab) + 1) % len(_TABS)])

    def _undo(self) -> None:
        undone, notes = undo_last(self.scope)
        more = f" and {len(undone) - 1} more" if len(undone) > 1 else ""
        self.tell(f"Undone: {undone[0].action} “{one_line(undone[0].text, 50)}”{more}", *notes)
        self.queue.go_to(undone[-1].proposal)
        if self.view is not self.queue:
            self.view.reload()

    def _switch_theme(self) -> None:
        self.theme = (LIGHT if self.current_theme.dark else DARK).name

    async def _help(self) -> None:
        parts = []
        for group in Group:
            actions = [action for action in Action if action.value.group == group]
            rows = [(" ".join(self.keymap.keys[action]), action.value.help) for action in actions]
            parts.append(Lines(heading(group, self.palette), labelled(rows, self.palette)))
        await open_dialog(self.queue, Page("Keys", stacked(*parts)))
