"""Every action, in the command palette."""

from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider

from curator.base.text import plain
from curator.tui.base_app import shell_of


class Actions(Provider):
    async def discover(self) -> Hits:
        shell = shell_of(self.screen)
        for action in shell.keymap.actions.values():
            yield DiscoveryHit(action.help, partial(shell.perform, action.id), help=_key(action.first_key))

    async def search(self, query: str) -> Hits:
        shell, matcher = shell_of(self.screen), self.matcher(query)
        for action in shell.keymap.actions.values():
            if score := matcher.match(action.help):
                yield Hit(
                    score,
                    matcher.highlight(action.help),
                    partial(shell.perform, action.id),
                    help=_key(action.first_key),
                )


def _key(name: str) -> str:
    return plain(name).replace("[", r"\[")
