"""Every action of the app, with its keys. The footer, the help, the commands and the reference come from here."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from enum import Enum, StrEnum
from typing import NamedTuple


class Group(StrEnum):
    QUEUE = "Queue"
    REASONS = "Straight after a rejection"
    OTHER_VIEWS = "Other views"
    EVERYWHERE = "Everywhere"


class Binding(NamedTuple):
    group: Group
    keys: str
    label: str
    help: str


class Action(Enum):
    ACCEPT = Binding(Group.QUEUE, "a", "accept", "Accept: write the diff that is shown")
    EDIT = Binding(Group.QUEUE, "e", "edit", "Edit the wording in place")
    EDITOR = Binding(Group.QUEUE, "E,ctrl+o", "$EDITOR", "Edit the wording in $EDITOR")
    REPLACE = Binding(Group.QUEUE, "ctrl+u", "clear", "Clear the whole wording, to type a new one")
    REWORD = Binding(Group.QUEUE, "R,ctrl+r", "reword", "Have the drafter reword it, as you say in a few words")
    MERGE = Binding(Group.QUEUE, "m", "merge", "Merge with a similar proposal or rule, or merge the marked ones")
    REJECT = Binding(Group.QUEUE, "r", "reject", "Reject, so that it stays away")
    SKIP = Binding(Group.QUEUE, "s", "skip", "Skip, and leave it pending")
    TARGET = Binding(Group.QUEUE, "t", "target", "Choose another file or section")
    EARLIER = Binding(Group.QUEUE, "[", "earlier", "Move the rule to the previous section of its file")
    LATER = Binding(Group.QUEUE, "]", "later", "Move the rule to the next section of its file")
    GUARD = Binding(Group.QUEUE, "b", "guard", "Add, edit or drop the guard that stops an agent before it breaks this")
    KEEP = Binding(Group.QUEUE, "p", "keep", "Keep in memory, and off the queue")
    MARK = Binding(Group.QUEUE, "space", "mark", "Mark several, to accept, reject, keep or merge together")
    EVIDENCE = Binding(Group.QUEUE, "z", "evidence", "Give the evidence the whole screen")
    WHY = Binding(Group.QUEUE, "i", "why", "Show why it ranks as it does")
    TIMELINE = Binding(Group.QUEUE, "l", "timeline", "Show the session's timeline, where any prompt can be proposed")
    FOLDED = Binding(Group.QUEUE, "f", "folded", "Show or hide the folded proposals")
    SAVE = Binding(Group.QUEUE, "ctrl+s", "save", "While editing, keep the wording without deciding")
    NEXT_WORDING = Binding(Group.QUEUE, "ctrl+n", "other wording", "While merging, start from the other wording")
    DRAFT = Binding(Group.QUEUE, "d", "read", "Have the drafter read the unread sessions, or set it up; again to stop")
    LAST_RUN = Binding(Group.QUEUE, "D", "last run", "Show the drafter's last run, its cost, and why it failed")

    ONE_OFF = Binding(Group.REASONS, "o", "one-off", "Reason: it held for that task only")
    WRONG = Binding(Group.REASONS, "w", "wrong", "Reason: it is wrong")
    VAGUE = Binding(Group.REASONS, "v", "vague", "Reason: it is too vague")
    COVERED = Binding(Group.REASONS, "c", "covered", "Reason: the guidance already covers it")

    QUEUE = Binding(Group.OTHER_VIEWS, "+", "queue", "Queue a lesson that was passed over; Enter does too")
    PIN = Binding(Group.OTHER_VIEWS, "p", "pin", "Pin or unpin a learning")
    FORGET = Binding(Group.OTHER_VIEWS, "x", "forget", "Forget a learning")
    ERASE = Binding(Group.OTHER_VIEWS, "x", "erase", "Erase a session from the store")

    DOWN = Binding(Group.EVERYWHERE, "j,down", "down", "Move down")
    UP = Binding(Group.EVERYWHERE, "k,up", "up", "Move up")
    FIRST = Binding(Group.EVERYWHERE, "g,home", "first", "Go to the first row")
    LAST = Binding(Group.EVERYWHERE, "G,end", "last", "Go to the last row")
    PAGE_DOWN = Binding(Group.EVERYWHERE, "pagedown", "page down", "Move a page down")
    PAGE_UP = Binding(Group.EVERYWHERE, "pageup", "page up", "Move a page up")
    SCROLL_DETAIL = Binding(Group.EVERYWHERE, "J", "scroll", "Scroll the details down")
    SCROLL_DETAIL_UP = Binding(Group.EVERYWHERE, "K", "scroll up", "Scroll the details up")
    OPEN = Binding(Group.EVERYWHERE, "enter", "choose", "Choose, open or confirm")
    BACK = Binding(Group.EVERYWHERE, "escape", "back", "Back out. It never decides")
    UNDO = Binding(Group.EVERYWHERE, "u", "undo", "Undo the last decision; in History, the selected one")
    FILTER = Binding(Group.EVERYWHERE, "/", "filter", "Filter the rows")
    SHOW_QUEUE = Binding(Group.EVERYWHERE, "1", "Queue", "Show the queue")
    SHOW_SESSIONS = Binding(Group.EVERYWHERE, "2", "Sessions", "Show all sessions")
    SHOW_HISTORY = Binding(Group.EVERYWHERE, "3", "History", "Show past decisions")
    SHOW_CALIBRATION = Binding(Group.EVERYWHERE, "4", "Calibration", "Show calibration")
    SHOW_MEMORY = Binding(Group.EVERYWHERE, "5", "Memory", "Show memory")
    SHOW_RULES = Binding(Group.EVERYWHERE, "6", "Rules", "Show rules, findings and file sizes")
    SHOW_PASSED_OVER = Binding(Group.EVERYWHERE, "7", "Passed over", "Show what was kept out of the queue, and why")
    NEXT_VIEW = Binding(Group.EVERYWHERE, "tab", "next view", "Show the next view")
    THEME = Binding(Group.EVERYWHERE, "T", "theme", "Switch between light and dark")
    PALETTE = Binding(Group.EVERYWHERE, "ctrl+p", "palette", "Open the command palette")
    HELP = Binding(Group.EVERYWHERE, "?", "help", "Show the keys")
    QUIT = Binding(Group.EVERYWHERE, "q,ctrl+q,ctrl+c", "quit", "Quit, and print a summary")

    @property
    def id(self) -> str:
        """What `[keys]` in the config calls it."""
        return self.name.lower()


# What a view does for each action that it offers.
Handlers = Mapping[Action, Callable[[], Awaitable[None] | None]]
# The actions that the footer names, each with another label if its own does not fit.
Hints = Sequence[Action | tuple[Action, str]]


def key_names(typed: str) -> list[str]:
    """Keys as the config gives them, by Textual's names."""
    return [key if len(key) == 1 else key.lower() for key in typed.replace(" ", "").split(",")]


class Keymap:
    def __init__(self, remapped: Mapping[str, str]) -> None:
        self.keys = {action: key_names(remapped.get(action.id) or action.value.keys) for action in Action}
        self.unknown = sorted(remapped.keys() - {action.id for action in Action})
        # A key that the user chose outranks the same key's default meaning.
        self._ranked = sorted(Action, key=lambda action: action.id not in remapped)

    def matching(self, *names: str | None) -> list[Action]:
        return [action for action in self._ranked if any(key in names for key in self.keys[action])]

    def key(self, action: Action, while_typing: bool = False) -> str:
        first, *others = self.keys[action]
        if while_typing and len(first) == 1 and others:
            return others[0]
        return "esc" if first == "escape" else first
