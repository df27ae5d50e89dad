"""What views and dialogs need from the app, and how keys reach them.

Textual passes keys through each widget's own queue, so a burst of them can overtake a dialog that is opening. Here
each key is handled to its end before the next is looked at: typing fast does what typing slowly would.
"""

import asyncio
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from math import inf
from typing import Protocol, runtime_checkable

from rich.text import Text
from textual import events
from textual.app import App
from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.dom import DOMNode
from textual.notifications import SeverityLevel

from curator.base.records import Proposal
from curator.base.text import plain
from curator.reports.outcomes import ReviewRun
from curator.review.scope import Scope
from curator.store.store_errors import StoreFailure, explain_failure
from curator.tui.actions import Action, Handlers, Hints, Keymap
from curator.tui.background import FAILURES, started
from curator.tui.themes import DARK, LIGHT, Palette
from curator.workspace import Workspace

_WHILE_TYPING = (
    Action.OPEN,
    Action.BACK,
    Action.SAVE,
    Action.EDITOR,
    Action.REPLACE,
    Action.REWORD,
    Action.NEXT_WORDING,
    Action.QUIT,
)


@runtime_checkable
class TextInput(Protocol):
    # Whether the arrow keys go to the list, as they do from a filter.
    moves_rows: bool

    def type_text(self, text: str) -> None: ...


class BaseApp(App[None], inherit_bindings=False):
    def __init__(self, scope: Scope) -> None:
        super().__init__()
        # While a thread works, each read of a file or the store makes a key wait this long. The default is 5 ms.
        sys.setswitchinterval(0.0002)
        self.scope, self.review_run, self.keymap = scope, ReviewRun(scope), Keymap(scope.config.key_bindings)
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        # Assigning the usual theme would have Textual parse every style a second time.
        self.set_reactive(App.theme, DARK.name)
        self.stylesheet.set_variables(self.get_css_variables())
        if scope.config["app.theme"] in self.available_themes:
            self.theme = scope.config["app.theme"]
        self._palettes: dict[str, Palette] = {}
        self._unfinished: list[Future[list[str]]] = []
        self._is_error_shown = False
        # When the first screen was ready. What was typed before it was meant for the shell.
        self.opened_at = inf

    @property
    def palette(self) -> Palette:
        if self.theme not in self._palettes:
            self._palettes[self.theme] = Palette.of(self.get_css_variables())
        return self._palettes[self.theme]

    @property
    def text_input(self) -> TextInput | None:
        """The field that is being typed in."""
        focused: object = self.focused
        return focused if isinstance(focused, TextInput) else None

    def handlers(self) -> Handlers:
        """The actions on offer now. Empty on a screen of Textual's own."""
        raise NotImplementedError

    def explain_unavailable(self, action: Action) -> None:
        raise NotImplementedError

    def after_action(self, action: Action) -> None:
        raise NotImplementedError

    async def show_proposal(self, proposal: Proposal) -> None:
        raise NotImplementedError

    def compare_soon(self) -> None:
        """Have the whole queue compared with the guidance."""
        raise NotImplementedError

    def run_to_the_end(self, workspace: Workspace, work: Callable[[Workspace], list[str]]) -> None:
        """On a thread, which quitting waits for. `work` returns what to tell the user, if anything."""
        self._unfinished.append(outcome := started(workspace, work))

        async def tell_when_done() -> None:
            with suppress(*FAILURES):
                await asyncio.wrap_future(outcome)
            self._unfinished.remove(outcome)
            if told := _told_by(outcome):
                self.tell(*told, is_error=bool(outcome.exception()))

        self.run_worker(tell_when_done())

    def finish_work(self) -> list[str]:
        """Once the app has closed. Returns what it had no time to tell."""
        return [told for outcome in self._unfinished for told in _told_by(outcome)]

    def leave(self) -> None:
        """Quit, from a signal's handler or from any thread."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self.exit)

    def tell(self, message: str, *notes: str, is_error: bool = False) -> None:
        self.clear_notifications()
        self._is_error_shown = is_error
        severity: SeverityLevel = "error" if is_error else "information"
        timeout = 8 if is_error or notes else 2.5
        self.notify(plain("\n".join([message, *notes])), severity=severity, timeout=timeout, markup=False)

    def report(self, error: Exception) -> None:
        self.tell(_explained(error), is_error=True)

    def clear_error(self) -> None:
        """It would hide a part of what opens next, which it is not about."""
        if self._is_error_shown:
            self.clear_notifications()

    def footer(self, hints: Hints) -> Text:
        """As many as fit. The last two always do."""
        drawn = []
        for hint in hints:
            action, label = (hint, hint.value.label) if isinstance(hint, Action) else hint
            key = plain(self.keymap.key(action, while_typing=self.text_input is not None))
            drawn.append(Text.assemble((key, self.palette.key), f" {label}"))
        while len(drawn) > 3 and sum(len(each) + 2 for each in drawn) > self.size.width:
            del drawn[-3]
        return Text("  ").join(drawn)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and self.handlers():
            await self._handle_key(event)
        elif isinstance(event, events.Paste) and not event.is_forwarded and self.text_input:
            self.text_input.type_text(plain(event.text.replace("\r\n", "\n").replace("\r", "\n")))
        else:
            await super().on_event(event)

    async def _handle_key(self, event: events.Key) -> None:
        actions: Sequence[Action] = self.keymap.matching(event.key, event.character)
        if event.time < self.opened_at:
            actions = [action for action in actions if action is Action.QUIT]
        elif self.text_input:
            if event.is_printable and event.character:
                self.text_input.type_text(event.character)
                return
            allowed = (*_WHILE_TYPING, Action.UP, Action.DOWN) if self.text_input.moves_rows else _WHILE_TYPING
            actions = [action for action in actions if action in allowed and action in self.handlers()]
            active = self.active_bindings.get(event.key)
            if not actions and active and active.node is self.focused:
                await self.run_action(active.binding.action, active.node)
        if actions:
            await self.perform(*actions)

    async def perform(self, *actions: Action) -> None:
        """The first of these that is on offer."""
        handlers = self.handlers()
        action = next((action for action in actions if action in handlers), actions[0])
        try:
            if action not in handlers:
                self.explain_unavailable(action)
            elif running := handlers[action]():
                await running
        except FAILURES as error:
            self.report(error)
        self.after_action(action)


def _explained(error: Exception) -> str:
    return explain_failure(error) if isinstance(error, StoreFailure) else str(error)


def _told_by(outcome: Future[list[str]]) -> list[str]:
    try:
        return outcome.result()
    except FAILURES as error:
        return [_explained(error)]


def app_of(node: DOMNode) -> BaseApp:
    app = node.app
    assert isinstance(app, BaseApp)
    return app


class ActionProvider(Provider):
    async def discover(self) -> Hits:
        for action in Action:
            yield DiscoveryHit(action.value.help, partial(app_of(self.screen).perform, action), help=self._key(action))

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for action in Action:
            if score := matcher.match(action.value.help):
                perform = partial(app_of(self.screen).perform, action)
                yield Hit(score, matcher.highlight(action.value.help), perform, help=self._key(action))

    def _key(self, action: Action) -> str:
        return plain(app_of(self.screen).keymap.key(action)).replace("[", r"\[")
