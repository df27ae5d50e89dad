"""Choosing the file and section that a proposal goes to."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rich.console import Group, RenderableType
from rich.text import Text

from curator.base.text import one_line
from curator.hosts.registry import all_hosts
from curator.review import cards, deciding, retargeting
from curator.tui.actions import Action, Hints
from curator.tui.card_drawing import place_title
from curator.tui.dialogs import Picker
from curator.tui.drawing import labelled, line, plan_view, stacked


@dataclass(frozen=True, slots=True)
class Place:
    label: str
    # Empty for the user's personal files.
    target: str
    section: str = ""
    is_new: bool = False
    is_likely: bool = False


class TargetPicker(Picker[Place]):
    TITLE = "Target"
    HINTS = (Action.OPEN, Action.FILTER, Action.BACK)

    def __init__(self, card: cards.Card, changed: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._card, self._changed = card.workspace, card, changed
        self._is_naming, self._filtered_by = False, ""
        self._hosts = card.workspace.hosts or all_hosts()

    def hints(self) -> Hints:
        if self._is_naming:
            return [(Action.OPEN, "use this page"), Action.BACK]
        return [Action.OPEN, (Action.DOWN, "next"), (Action.BACK, "clear the filter")] if self.field else self.HINTS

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
        for spot in retargeting.likely_spots(guidance, self._card.proposal.shown_text, self._card.plan):
            yield Place(spot.section, *spot, is_likely=True)
        for file in retargeting.team_files(guidance):
            yield Place(file.target, file.target)
            yield from (Place(section.name, file.target, section.name) for section in retargeting.sections_of(file))

    def listed(self) -> Sequence[Place]:
        """Filtered, no place stands twice."""
        places = super().listed()
        likely = {(each.target, each.section) for each in places if each.is_likely and self.wanted}
        return [each for each in places if each.is_likely or (each.target, each.section) not in likely]

    def refilter(self) -> None:
        """The best match is the first."""
        if self.wanted != self._filtered_by:
            self._filtered_by, self.rows.items, self.rows.cursor = self.wanted, [], 0
        super().refilter()

    async def end_filter(self) -> None:
        await self.choose()

    def searched(self, row: Place) -> str:
        return f"{row.label} {row.target}"

    def draw(self, row: Place) -> Sequence[Text]:
        if row.section:
            file = one_line(row.target) if row.is_likely or self.wanted else " "
            return [Text.assemble((f"{file} › ", self.palette.muted), line(row.label))]
        if row.target == self._workspace.guidance.layout.guarded_page:
            return [line(row.label, "bold") + Text("  read through its guard", self.palette.muted)]
        loading = self._workspace.guidance.loading
        loaders = [host.name for host in self._hosts if not row.target or loading(host, row.target).is_dependable]
        return [line(row.label, "bold") + Text(f"  {' '.join(loaders) or 'read through its link'}", self.palette.muted)]

    def tail(self, row: Place) -> Text:
        return Text("suggested" if row.is_likely else "", self.palette.good)

    def describe(self, row: Place) -> tuple[str, RenderableType]:
        revision = self._revision(row)
        plan, problem = cards.planned(self._workspace, revision.applied_to(self._card.proposal))
        guidance, view = self._workspace.guidance, plan_view(plan, problem, self.palette, self.is_wide)
        hosts = self._hosts if row.target else []
        loading = [(host.title, guidance.loading(host, plan.target).value) for host in hosts if plan]
        loaded = Group(line("Loaded by", self.palette.key), labelled(loading, self.palette)) if loading else None
        return place_title(self._workspace, plan) if plan else row.label, stacked(view, loaded)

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
