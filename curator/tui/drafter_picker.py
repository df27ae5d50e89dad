"""Setting the drafter up: the agent CLIs that could be it, each with its terms."""

from collections.abc import Callable, Sequence

from rich.console import RenderableType
from rich.text import Text

from curator.base.errors import CuratorError
from curator.drafter import consent
from curator.drafter.calls import HOW_TO_SET
from curator.drafter.status import name_of
from curator.review.scope import Scope
from curator.tui.actions import Action
from curator.tui.background import FAILURES, in_background
from curator.tui.dialogs import Picker
from curator.tui.drawing import labelled, line
from curator.workspace import Workspace


def if_consent_is_needed(scope: Scope, agreed: Callable[[], None]) -> "DrafterPicker | None":
    workspaces = [each for each in scope.workspaces() if each.root.is_dir()]
    if not workspaces:
        raise CuratorError(scope.why_empty())
    workspace = next((each for each in workspaces if each.config.has_drafter), scope.here or workspaces[0])
    if not consent.is_needed(workspace.config):
        return None
    if not (choices := consent.choices(workspace)):
        raise CuratorError(f"No agent CLI was found. {HOW_TO_SET}")
    return DrafterPicker(workspace, choices, agreed)


class DrafterPicker(Picker[consent.Choice]):
    TITLE = "Drafter"
    HINTS = ((Action.OPEN, "agree, and read"), (Action.BACK, "no"))

    def __init__(self, workspace: Workspace, choices: Sequence[consent.Choice], agreed: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._choices, self._agreed = workspace, choices, agreed
        self._prices: consent.Prices | None = None

    def on_mount(self) -> None:
        self.run_worker(self._find_prices())

    async def _find_prices(self) -> None:
        try:
            self._prices = await in_background(self._workspace, lambda own: consent.prices(own, self._choices[0].host))
            self.show_detail()
        except FAILURES as error:
            self.owner.report(error)

    def load(self) -> Sequence[consent.Choice]:
        return self._choices

    def identity(self, row: consent.Choice) -> object:
        return row.host

    def draw(self, row: consent.Choice) -> Sequence[Text]:
        return [line(name_of(row.config))]

    def describe(self, row: consent.Choice) -> tuple[str, RenderableType]:
        return row.question, labelled(row.terms(self._prices), self.palette)

    def when_empty(self) -> str:
        return ""

    async def choose(self) -> None:
        if self._prices is None:
            raise CuratorError("The price is not worked out yet. Agree once it shows.")
        if choice := self.rows.current:
            consent.agree(self._workspace, choice.host)
            self.close()
            self._agreed()

    def close(self) -> None:
        consent.note_asked()
        super().close()
