"""Every action, in the command palette."""

from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider

from curator.base.text import plain
from curator.tui.actions import Action
from curator.tui.base_app import app_of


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
