"""The review app: its views, and keeping them in step with the store and the files."""

import gc
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from itertools import groupby
from typing import Any, ClassVar

from rich.console import Group
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from curator.base import checkout
from curator.base.errors import CuratorError
from curator.base.records import Proposal
from curator.base.text import counted, one_line
from curator.review.scope import Scope
from curator.store.database import StoreFailure
from curator.tui.base_app import Shell
from curator.tui.dialogs import Dialog, Page, open_dialog
from curator.tui.drawing import heading, labelled, line, rule_text, stacked
from curator.tui.queue_view import QueueView
from curator.tui.themes import DARK, LIGHT

VIEWS = ("queue", "sessions", "history", "calibration", "memory", "rules")
_SECONDS_BETWEEN_LOOKS = 0.5
_LOOKS_BETWEEN_CATCH_UPS = 20


def _palette() -> Any:
    from curator.tui.palette import Actions

    return Actions


class ReviewApp(Shell):
    TITLE = "curator"
    CSS_PATH = "style.tcss"
    AUTO_FOCUS = None
    COMMANDS: ClassVar[set[Any]] = {_palette}

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self.queue = QueueView()
        self._views: dict[str, Any] = {"queue": self.queue}
        self._showing = "queue"
        for name in VIEWS:
            setattr(self, f"do_show_{name}", partial(self.show, name))
        self._bar, self._footer = Static(classes="bar"), Static(classes="footer")
        self._body = Container(self.queue)
        self._store_version, self._looks, self._is_prime_stale = scope.store.outside_changes(), 0, False

    @property
    def view(self) -> Any:
        return self._views[self._showing]

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._body, self._footer)

    async def on_mount(self) -> None:
        self._redraw()
        self.call_after_refresh(gc.enable)
        self.theme_changed_signal.subscribe(self, lambda _: self._redraw())
        # Comparing every proposal with the guidance can wait until the first screen is up.
        self.set_timer(_SECONDS_BETWEEN_LOOKS / 2, self.queue.follow)
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self.look_for_changes)
        for name in self.keymap.unknown:
            self.tell(f"The config's [keys] names `{name}`, which is no action.", is_error=True)
        if automatic := self.review_run.automatic:
            written = labelled(
                ((decision.target, rule_text(decision.text, self.ink)) for decision in automatic), self.ink
            )
            note = line(f"History ({self.keymap.key('show_history')}) undoes any of them.", self.ink.muted)
            await open_dialog(
                self.queue, Page(f"{counted(len(automatic), 'rule')} written automatically", stacked(written, note))
            )

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit)

    def on_unmount(self) -> None:
        self._refresh_prime()

    def _fit(self) -> None:
        for each in (self.view, getattr(self.screen, "body", None)):
            if hasattr(each, "refilter"):
                each.refilter()  # type: ignore[union-attr]
        self._draw_frame()

    def _redraw(self) -> None:
        self.view.reload()
        self._draw_frame()

    def _draw_frame(self) -> None:
        tabs, ink, here = Text(), self.ink, self.scope.here
        for name in VIEWS:
            action = self.keymap.actions[f"show_{name}"]
            style = f"bold underline {ink.key}" if name == self._showing else ink.muted
            tabs.append(f"{action.first_key} {action.label}", Style.parse(style) + Style(meta={"tab": name})).append(
                "  "
            )
        place = (
            f"{here.project.name} · {checkout.branch(here.root)}".strip(" ·")
            if here and self.scope.project_id
            else "all projects"
        )
        elsewhere = sum(self.scope.pending_elsewhere().values())
        room = max(1, self.size.width - 2 - len(tabs))
        right = f"{elsewhere} pending elsewhere" if elsewhere else ""
        right = (
            one_line(" · ".join(filter(None, (right, place))), room)
            if len(right) <= room
            else f"+{elsewhere} elsewhere"
        )
        self._bar.update(tabs + " " * max(0, room - line(right).cell_len) + line(right, "bold"))
        self._footer.update(self.hints(self.view.hints(), self.size.width - 2))
        if isinstance(self.screen, Dialog):
            self.screen.draw_footer()

    async def on_click(self, event: Any) -> None:
        if (name := event.style.meta.get("tab")) and not self.is_typing:
            await self.perform(f"show_{name}")

    def handlers(self) -> Sequence[object]:
        if isinstance(self.screen, Dialog):
            return [self.screen.body]
        return [self.view, self] if len(self.screen_stack) == 1 else []

    def explain_unavailable(self, action: str) -> None:
        if not isinstance(self.screen, Dialog) and self.keymap.actions[action].group != "Everywhere":
            home = {"pin": "memory", "forget": "memory", "erase": "sessions"}.get(action, "queue")
            self.tell(f"That key works in the {home.capitalize()} view ({self.keymap.key(f'show_{home}')}).")

    def after_action(self, action: str) -> None:
        self.queue.after_action(action)
        self._is_prime_stale |= action in ("accept", "reject", "keep", "open", "undo", "pin", "merge")
        self._draw_frame()

    def look_for_changes(self) -> None:
        from curator.capture.catching_up import catch_up

        try:
            self._looks += 1
            if self._looks % _LOOKS_BETWEEN_CATCH_UPS == 0:
                catch_up(self.scope.store)
                self._refresh_prime()
            version = self.scope.store.outside_changes()
            changed = [workspace.follow_guidance() for workspace in self.scope.opened()]
            if any(changed) or version != self._store_version:
                self._store_version = version
                self.queue.follow()
                if self.view is not self.queue and (self._showing != "rules" or any(changed)):
                    self.view.reload()
                self._draw_frame()
        except (CuratorError, StoreFailure, OSError) as error:
            self.report(error)

    def _refresh_prime(self) -> None:
        if self._is_prime_stale:
            from curator.memory import prime

            self._is_prime_stale = False
            prime.refresh_all(self.scope.opened())

    async def show(self, name: str) -> None:
        if name not in self._views:
            self._views[name] = getattr(import_module(f"curator.tui.{name}_view"), f"{name.capitalize()}View")()
            await self._body.mount(self._views[name])
        if name != self._showing:
            self.clear_notifications()
        self._showing = name
        for each in self._views.values():
            each.display = each is self.view
        self.view.reload()

    async def show_proposal(self, proposal: Proposal) -> None:
        await self.show("queue")
        self.queue.go_to(proposal.id)
        if proposal.status != "pending":
            self.tell(
                "The guidance already says this."
                if proposal.status == "covered"
                else f"That lesson is {proposal.status}."
            )

    async def do_next_view(self) -> None:
        await self.show(VIEWS[(VIEWS.index(self._showing) + 1) % len(VIEWS)])

    def do_undo(self) -> None:
        from curator.review.undoing import undo_last

        undone = undo_last(self.scope)
        self.tell(
            f"Undone: {undone[0].action} “{one_line(undone[0].text, 50)}”"
            + f" and {len(undone) - 1} more" * (len(undone) > 1)
        )
        self.queue.go_to(undone[-1].proposal)
        if self.view is not self.queue:
            self.view.reload()

    def do_theme(self) -> None:
        self.theme = (LIGHT if self.current_theme.dark else DARK).name

    def do_palette(self) -> None:
        self.action_command_palette()

    async def do_help(self) -> None:
        groups = groupby(self.keymap.actions.values(), key=lambda action: action.group)
        parts = [
            Group(
                heading(name, self.ink), labelled(((f"{a.keys.replace(',', ' ')}", a.help) for a in actions), self.ink)
            )
            for name, actions in groups
        ]
        await open_dialog(self.queue, Page("Keys", stacked(*parts)))

    def do_quit(self) -> None:
        self.exit()
