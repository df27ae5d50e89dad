"""Where else a proposal might go: the likely sections, and those beside its own."""

from collections.abc import Iterator
from typing import NamedTuple

from curator.base.errors import CuratorError
from curator.base.records import Edit, Proposal
from curator.guidance import placement, routing
from curator.guidance.index import Guidance, GuidanceFile
from curator.guidance.plans import Plan
from curator.language.comparing.parsed_rule import terms
from curator.markdown.document import Section
from curator.review import cards, deciding
from curator.workspace import Workspace

_MOST_LIKELY = 6
_DEEPEST_LEVEL = 3
_RULES_CONSULTED = 8


class Spot(NamedTuple):
    target: str
    section: str


def is_movable(proposal: Proposal) -> bool:
    return proposal.action in (Edit.ADD, Edit.MOVE)


def require_movable(proposal: Proposal) -> None:
    if not is_movable(proposal):
        raise CuratorError("This proposal corrects text where it stands, so it has no other target.")


def team_files(guidance: Guidance) -> list[GuidanceFile]:
    """The main one first, even if it does not exist yet."""
    files = dict.fromkeys([guidance.open(routing.main_file(guidance)), *guidance.files])
    return [file for file in files if file.kind != "personal" and file.target != guidance.layout.guarded_page]


def sections_of(file: GuidanceFile) -> list[Section]:
    """Not its title, and none so deep that the list would be long."""
    highest = 2 if file.document.has_title else 1
    return [each for each in placement.open_sections(file.document) if highest <= each.level <= _DEEPEST_LEVEL]


def likely_spots(guidance: Guidance, text: str, plan: Plan | None) -> list[Spot]:
    """The best first, without the one that it has."""
    files = [file for file in team_files(guidance) if file.kind != "skill"]
    offered = {Spot(file.target, section.name) for file in files for section in sections_of(file)}
    if plan:
        offered.discard(Spot(plan.target, plan.section))
    return [spot for spot in dict.fromkeys(_guesses(guidance, files, text)) if spot in offered][:_MOST_LIKELY]


def _guesses(guidance: Guidance, files: list[GuidanceFile], text: str) -> Iterator[Spot]:
    """Beside a related rule; under a heading that it names; under one on its topic; beside a rule with its words."""
    yield from (Spot(rule.target, rule.section) for rule in guidance.relatives(text))
    general = [file for file in files if not routing.is_narrow(file)]
    for file in general:
        named = (each for each in sections_of(file) if terms(each.title) and terms(each.title) <= terms(text))
        yield from (Spot(file.target, section.name) for section in named)
    for file in general:
        yield from (Spot(file.target, section.name) for section in placement.by_fit(sections_of(file), text)[:2])
    yield from (Spot(rule.target, rule.section) for rule in guidance.similar(text, _RULES_CONSULTED))


def move_by_section(workspace: Workspace, proposal: Proposal, plan: Plan, is_later: bool) -> None:
    """To the nearest section of its file, in that direction, that can take it."""
    require_movable(proposal)
    file = workspace.guidance.open(plan.target)
    # A section that the plan would add stands at the end.
    here = next((each.start for each in file.document.sections if each.name == plan.section), len(file.document.lines))
    if is_later:
        beyond = [each for each in sections_of(file) if each.start > here]
    else:
        beyond = [each for each in reversed(sections_of(file)) if each.start < here]
    for section in beyond:
        revision = deciding.Revision(target=None if file.kind == "personal" else file.target, section=section.name)
        moved, _ = cards.planned(workspace, revision.applied_to(proposal))
        if moved and moved.section == section.name and moved.diff != plan.diff:
            deciding.revise(workspace, proposal.id, revision)
            return
    raise CuratorError(f"{file.target} has no {'later' if is_later else 'earlier'} section.")
