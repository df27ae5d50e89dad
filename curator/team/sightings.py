"""What teammates have seen of the user's own lessons, and what they made of them."""

from collections.abc import Sequence

from curator.base import clock
from curator.base.records import CLEANUP, GUARD, Audience, Proposal, Status
from curator.base.state_files import digest
from curator.hosts.transcripts import file_version
from curator.language.comparing.relation import Relation, RuleIndex, relate
from curator.proposals import lifecycle
from curator.store import facts, proposals
from curator.team import files
from curator.team.files import Shared, Teammate
from curator.workspace import Workspace

_COMPARED = 12


class Sightings:
    def __init__(self, members: Sequence[Teammate]) -> None:
        self._members = members
        # Each wording, with the position of each teammate who has it.
        self._holders: dict[str, list[tuple[int, Shared]]] = {}
        for number, member in enumerate(members):
            for lesson in member.lessons:
                self._holders.setdefault(lesson.text, []).append((number, lesson))
        self._texts = list(self._holders)
        self._index = RuleIndex(self._texts)

    def of(self, proposal: Proposal) -> tuple[int, list[str]]:
        """How many others have seen it, and a sentence for each who rejected it."""
        wordings = {proposal.shown_text, proposal.wording} - {""}
        near = {self._texts[at] for text in wordings for at in self._index.related(text, _COMPARED)}
        same = {text for text in near if any(relate(text, own) is Relation.SAME for own in wordings)}
        held = sorted(each for text in same | wordings for each in self._holders.get(text, []))
        rejections = {number: lesson.reason for number, lesson in held if lesson.verdict == Status.REJECTED}
        others = {number for number, _ in held if number not in rejections}
        names = [member.name for member in self._members]
        return len(others), sorted({f"{names[number]} rejected it{why.phrase}." for number, why in rejections.items()})


def follow(workspace: Workspace) -> None:
    """Compare what is new: every undecided lesson after a pull, and otherwise those that have come up since."""
    store, fact, now = workspace.store, f"team as compared in project {workspace.project.id}", clock.now()
    versions = [f"{path.name} {file_version(path)}" for path in sorted(files.paths_in(workspace.root))]
    version, (known, until) = digest(*versions) if versions else "", facts.get(store, fact, ("", 0.0))
    if not version and not known:
        return
    undecided = (
        each for status in lifecycle.OPEN for each in proposals.with_status(store, workspace.project.id, status)
    )
    fresh = [each for each in undecided if version != known or each.arrived >= until]
    if not fresh and version == known:
        return
    sightings = Sightings(files.read(workspace.root).members)
    for stale in fresh:
        is_the_teams = stale.audience == Audience.TEAM and stale.kind not in (CLEANUP, GUARD)
        found = sightings.of(stale) if is_the_teams else (0, [])
        if found != (stale.others, stale.objections):
            with store.transaction():
                if proposal := proposals.get(store, stale.id):
                    proposal.others, proposal.objections = found
                    lifecycle.update(workspace, proposal)
    facts.put(store, fact, [version, now])
