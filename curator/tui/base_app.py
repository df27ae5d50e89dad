"""What views and dialogs need from the app, and how keys reach them.

Textual passes keys through each widget's own queue, so a burst of them can overtake a dialog that is opening. Here
each key is handled to its end before the next is looked at: typing fast does what typing slowly would.
"""

import inspect
from collections.abc import Sequence
from typing import Any, cast

from rich.text import Text
from textual import events
from textual.app import App
from textual.dom import DOMNode

from curator.base.errors import CuratorError
from curator.base.text import plain
from curator.reports.review_run import ReviewRun
from curator.review.scope import Scope
from curator.store.database import StoreFailure, explain_failure
from curator.tui.keys import Keymap
from curator.tui.themes import DARK, LIGHT, Palette

_WHILE_TYPING = ("open", "back", "save", "editor")


class Shell(App[None], inherit_bindings=False):
    def __init__(self, scope: Scope) -> None:
        super().__init__()
        self.scope, self.review_run, self.keymap = scope, ReviewRun(scope), Keymap(scope.config.key_bindings)
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        wanted = scope.config["app.theme"]
        if wanted in ("", DARK.name) or wanted not in self.available_themes:
            # Assigning it would restyle and redraw everything once more before the first frame.
            self.set_reactive(App.theme, DARK.name)
            self.stylesheet.set_variables(self.get_css_variables())
        else:
            self.theme = wanted
        self._inks: dict[str, Palette] = {}

    @property
    def ink(self) -> Palette:
        if self.theme not in self._inks:
            self._inks[self.theme] = Palette.of(self.get_css_variables())
        return self._inks[self.theme]

    @property
    def is_typing(self) -> bool:
        return hasattr(self.focused, "type_text")

    def handlers(self) -> Sequence[object]:
        """What may offer an action now, nearest first. Empty on a screen of Textual's own."""
        raise NotImplementedError

    def explain_unavailable(self, action: str) -> None:
        raise NotImplementedError

    def after_action(self, action: str) -> None:
        raise NotImplementedError

    def tell(self, message: str, is_error: bool = False) -> None:
        self.clear_notifications()
        self.notify(
            plain(message),
            severity="error" if is_error else "information",
            timeout=8 if is_error else 2.5,
            markup=False,
        )

    def hints(self, actions: Sequence[str | tuple[str, str]], width: int) -> Text:
        """As many as fit. The last two always do."""
        pairs = [(each, self.keymap.actions[each].label) if isinstance(each, str) else each for each in actions]
        drawn = [
            Text.assemble((plain(self.keymap.key(id_, self.is_typing)), self.ink.key), f" {label}")
            for id_, label in pairs
        ]
        while len(drawn) > 3 and sum(len(each) + 2 for each in drawn) - 2 > width:
            del drawn[-3]
        return Text("  ").join(drawn)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and self.handlers():
            await self._take_key(event)
        elif isinstance(event, events.Paste) and not event.is_forwarded and self.is_typing:
            cast(Any, self.focused).type_text(plain(event.text.replace("\r\n", "\n").replace("\r", "\n")))
        else:
            await super().on_event(event)

    async def _take_key(self, event: events.Key) -> None:
        actions = [action.id for action in self.keymap.matching(event.key, event.character)]
        if self.is_typing and event.is_printable:
            cast(Any, self.focused).type_text(event.character)
        elif self.is_typing and not (actions := [action for action in actions if action in _WHILE_TYPING]):
            if (active := self.active_bindings.get(event.key)) and active.node is self.focused:
                await self.run_action(active.binding.action, active.node)
        elif actions:
            await self.perform(*actions)

    async def perform(self, *actions: str) -> None:
        """The first of these that is on offer."""
        offered = ((a, method) for a in actions for h in self.handlers() if (method := getattr(h, f"do_{a}", None)))
        action, method = next(offered, (actions[0], None))
        try:
            if method is None:
                self.explain_unavailable(action)
            elif inspect.isawaitable(result := method()):
                await result
        except (CuratorError, StoreFailure, OSError) as error:
            self.report(error)
        self.after_action(action)

    def report(self, error: Exception) -> None:
        self.tell(explain_failure(error) if isinstance(error, StoreFailure) else str(error), is_error=True)


def shell_of(node: DOMNode) -> Shell:
    return cast(Shell, node.app)
