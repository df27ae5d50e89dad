"""Choosing the file and section that a proposal goes to."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rich.console import Group, RenderableType
from rich.text import Text

from curator.guidance import routing
from curator.guidance.placement import open_sections
from curator.hosts.registry import all_hosts
from curator.review import cards, deciding
from curator.tui.actions import Action, Hints
from curator.tui.dialogs import Picker
from curator.tui.drawing import labelled, line, plan_view, stacked


@dataclass(frozen=True, slots=True)
class Place:
    label: str
    # Empty for the user's personal files.
    target: str
    section: str = ""
    is_new: bool = False


class TargetPicker(Picker[Place]):
    TITLE = "Target"
    HINTS = (Action.OPEN, Action.FILTER, Action.BACK)

    def __init__(self, card: cards.Card, changed: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._card, self._changed = card.workspace, card, changed
        self._is_naming = False
        self._hosts = card.workspace.hosts or all_hosts()

    def hints(self) -> Hints:
        return [(Action.OPEN, "use this page"), Action.BACK] if self._is_naming else super().hints()

    def load(self) -> Sequence[Place]:
        guidance = self._workspace.guidance
        docs, words = guidance.layout.docs.rstrip("/"), self._card.plan.section if self._card.plan else ""
        page = f"{docs}/{re.sub(r'[^a-z0-9]+', '-', words.lower()).strip('-') or 'notes'}.md"
        extras = [Place(f"A new page in {docs}/…", page, is_new=True), Place("Your personal guidance", "")]
        page = guidance.layout.guarded_page
        guarded = [Place(page, page)] if self._card.guard else []
        return [*self._places(), *guarded, *extras]

    def _places(self) -> Iterator[Place]:
        guidance = self._workspace.guidance
        files = [guidance.open(routing.main_file(guidance)), *guidance.files]
        for file in dict.fromkeys(file for file in files if file.kind != "personal"):
            if file.target == guidance.layout.guarded_page:
                continue
            yield Place(file.target, file.target)
            for section in open_sections(file.document):
                if 1 < section.level <= 3:
                    yield Place(section.name, file.target, section.name)

    def searched(self, row: Place) -> str:
        return f"{row.label} {row.target}"

    def draw(self, row: Place) -> Sequence[Text]:
        if row.section:
            return [Text.assemble(("  › ", self.palette.muted), line(row.label))]
        if row.target == self._workspace.guidance.layout.guarded_page:
            return [line(row.label, "bold") + Text("  read through its guard", self.palette.muted)]
        loading = self._workspace.guidance.loading
        loaders = [host.name for host in self._hosts if not row.target or loading(host, row.target).is_dependable]
        return [line(row.label, "bold") + Text(f"  {' '.join(loaders) or 'read through its link'}", self.palette.muted)]

    def describe(self, row: Place) -> tuple[str, RenderableType]:
        revision = self._revision(row)
        plan, problem = cards.planned(self._workspace, revision.applied_to(self._card.proposal))
        guidance, view = self._workspace.guidance, plan_view(plan, problem, self.palette, self.is_wide)
        hosts = self._hosts if row.target else []
        loading = [(host.title, guidance.loading(host, plan.target).value) for host in hosts if plan]
        loaded = Group(line("Loaded by", self.palette.key), labelled(loading, self.palette)) if loading else None
        return self._workspace.describe(plan.target) if plan else row.label, stacked(view, loaded)

    def when_empty(self) -> str:
        return ""

    def _revision(self, place: Place) -> deciding.Revision:
        typed = self.field.text.strip() if self._is_naming and self.field else ""
        if typed and "." not in typed:
            typed += ".md"
        guarded = place.target == self._workspace.guidance.layout.guarded_page or None
        return deciding.Revision(
            target=typed or place.target, section=place.section, personal=not place.target, guarded=guarded
        )

    async def choose(self) -> None:
        place = self.rows.current
        if place is None:
            return
        if place.is_new and not self._is_naming:
            self._is_naming = True
            await self.open_field(place.target, self.show_detail, "The page's path")
            return
        deciding.revise(self._workspace, self._card.proposal.id, self._revision(place))
        self.close()
        self._changed()

    def back(self) -> None:
        self._is_naming = False
        super().back()
