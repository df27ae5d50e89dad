"""Every action of the app, with its keys. The footer, the help, the palette and the reference come from here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from curator.base.errors import CuratorError
from curator.config.keys import suggest


@dataclass(frozen=True, slots=True)
class Action:
    # What `[keys]` in the config calls it. A view that offers it has a method `do_<id>`.
    id: str
    keys: str
    label: str
    help: str
    group: str

    @property
    def first_key(self) -> str:
        key = self.keys.split(",")[0].strip()
        return {"escape": "esc"}.get(key, key)


def _group(name: str, *rows: tuple[str, str, str, str]) -> list[Action]:
    return [Action(*row, name) for row in rows]


ACTIONS = [
    *_group(
        "Queue",
        ("accept", "a", "accept", "Accept: write the diff that is shown"),
        ("edit", "e", "edit", "Edit the wording in place"),
        ("editor", "E,ctrl+o", "$EDITOR", "Edit the wording in $EDITOR"),
        ("merge", "m", "merge", "Merge with a similar proposal or rule, or merge the marked ones"),
        ("reject", "r", "reject", "Reject, so that it stays away"),
        ("skip", "s", "skip", "Skip, and leave it pending"),
        ("target", "t", "target", "Choose another file or section"),
        ("keep", "p", "keep", "Keep in memory, and off the queue"),
        ("mark", "space", "mark", "Mark several, to accept, reject, keep or merge together"),
        ("why", "i", "why", "Show why it scored as it did"),
        ("timeline", "l", "timeline", "Show the session's timeline, where any prompt can be proposed"),
        ("folded", "f", "folded", "Show or hide the unlikely proposals"),
        ("save", "ctrl+s", "save", "While editing, keep the wording without deciding"),
    ),
    *_group(
        "Straight after a rejection",
        ("one_off", "o", "one-off", "Reason: it held for that task only"),
        ("wrong", "w", "wrong", "Reason: it is wrong"),
        ("vague", "v", "vague", "Reason: it is too vague"),
        ("covered", "c", "covered", "Reason: the guidance already covers it"),
    ),
    *_group(
        "Other views",
        ("pin", "p", "pin", "Pin or unpin a learning"),
        ("forget", "x", "forget", "Forget a learning"),
        ("erase", "x", "erase", "Erase a session from the store"),
    ),
    *_group(
        "Everywhere",
        ("down", "j,down", "down", "Move down"),
        ("up", "k,up", "up", "Move up"),
        ("first", "g,home", "first", "Go to the first row"),
        ("last", "G,end", "last", "Go to the last row"),
        ("page_down", "pagedown", "page down", "Move a page down"),
        ("page_up", "pageup", "page up", "Move a page up"),
        ("scroll_detail", "J", "scroll", "Scroll the details down"),
        ("scroll_detail_up", "K", "scroll up", "Scroll the details up"),
        ("open", "enter", "choose", "Choose, open or confirm"),
        ("back", "escape", "back", "Back out. It never decides"),
        ("undo", "u", "undo", "Undo the last decision; in History, the selected one"),
        ("filter", "/", "filter", "Filter the rows"),
        ("show_queue", "1", "Queue", "Show the queue"),
        ("show_sessions", "2", "Sessions", "Show all sessions"),
        ("show_history", "3", "History", "Show past decisions"),
        ("show_calibration", "4", "Calibration", "Show calibration"),
        ("show_memory", "5", "Memory", "Show memory"),
        ("show_rules", "6", "Rules", "Show rules, findings and file sizes"),
        ("next_view", "tab", "next view", "Show the next view"),
        ("theme", "T", "theme", "Switch between light and dark"),
        ("palette", "ctrl+p", "palette", "Open the command palette"),
        ("help", "?", "help", "Show the keys"),
        ("quit", "q,ctrl+q,ctrl+c", "quit", "Quit, and print a summary"),
    ),
]


def check_action(name: str) -> None:
    if name not in (names := [action.id for action in ACTIONS]):
        raise CuratorError(f"the app has no action `{name}`. {suggest(name, names)}")


def check_keys(typed: str) -> None:
    from textual.keys import Keys

    names = sorted({key.value.rpartition("+")[2] for key in Keys if key.value.isprintable()})
    for key in _as_textual_names(typed).split(","):
        *modifiers, last = key.split("+") if len(key) > 1 else [key]
        if not {*modifiers} <= {"ctrl", "alt", "shift"} or not (len(last) == 1 or last in names):
            raise CuratorError(f"`{key}` is no key. Write keys as in `y`, `Y`, `ctrl+y` or `f2`, with commas between.")


def _as_textual_names(typed: str) -> str:
    return ",".join(key if len(key) == 1 else key.lower() for key in typed.replace(" ", "").split(","))


class Keymap:
    def __init__(self, remapped: Mapping[str, str]) -> None:
        self.actions = {a.id: replace(a, keys=_as_textual_names(remapped.get(a.id) or a.keys)) for a in ACTIONS}
        self.unknown = sorted(remapped.keys() - self.actions.keys())
        # A key that the user chose outranks the same key's default meaning.
        self._ranked = sorted(self.actions.values(), key=lambda action: action.id not in remapped)

    def matching(self, *names: str | None) -> list[Action]:
        return [action for action in self._ranked if any(key.strip() in names for key in action.keys.split(","))]

    def key(self, action: str, while_typing: bool = False) -> str:
        first, *others = self.actions[action].keys.split(",")
        return others[0].strip() if while_typing and len(first) == 1 and others else self.actions[action].first_key
