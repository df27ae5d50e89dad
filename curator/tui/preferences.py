"""Checking a key or a theme before `curator config` saves it."""

from textual.keys import Keys
from textual.theme import BUILTIN_THEMES

from curator.base.errors import CuratorError
from curator.config.keys import KEY_BINDINGS, suggest
from curator.tui.actions import Action, key_names
from curator.tui.themes import DARK, LIGHT


def check_preference(name: str, value: str) -> None:
    themes = [DARK.name, LIGHT.name, *BUILTIN_THEMES]
    if name.startswith(KEY_BINDINGS):
        _check_binding(name.removeprefix(KEY_BINDINGS), value)
    elif name == "app.theme" and value and value not in themes:
        raise CuratorError(f"there is no theme `{value}`. {suggest(value, themes)}")


def _check_binding(action: str, typed: str) -> None:
    actions = [each.id for each in Action]
    if action not in actions:
        raise CuratorError(f"the app has no action `{action}`. {suggest(action, actions)}")
    names = {key.value.rpartition("+")[2] for key in Keys if key.value.isprintable()}
    for key in key_names(typed):
        *modifiers, last = key.split("+") if len(key) > 1 else [key]
        if not {*modifiers} <= {"ctrl", "alt", "shift"} or not (len(last) == 1 or last in names):
            raise CuratorError(f"`{key}` is no key. Write keys as in `y`, `Y`, `ctrl+y` or `f2`, with commas between.")
