"""Did each rule work? How often its lesson came up before and since, and why it may be failing."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from math import comb

from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.records import MANUAL, Edit, Evidence, GitState, Proposal, Status, Strength
from curator.base.state_files import digest
from curator.base.text import counted, one_line
from curator.guards import attempts
from curator.guards.rules import rule_saying
from curator.guidance import reach, routing
from curator.guidance.discovery import folder_of
from curator.guidance.history import Written, rule_states
from curator.guidance.index import Rule
from curator.guidance.placement import open_sections
from curator.hosts.registry import HOSTS
from curator.language.comparing.relation import covers, is_same_wording
from curator.language.comparing.rule_parser import only_describes
from curator.proposals import lifecycle, precedence
from curator.proposals.preview import preview
from curator.reports import outcomes
from curator.reports.guard_effect import GuardEffect
from curator.signals.kinds import INSTRUCTION
from curator.store import evidence, proposals, sessions
from curator.workspace import Workspace

FEWEST_SESSIONS = 10
KEEPS_REPEATING = 2
# A drop is claimed only if chance alone would give one as large less often than this.
_BY_CHANCE = 0.05


class Offer(StrEnum):
    """What may help a rule that is not working."""

    NONE = ""
    MOVE = "move"
    REWORD = "reword"


@dataclass(slots=True)
class RuleEffect:
    id: str
    text: str
    target: str
    since: float
    state: GitState
    # Written by hand, as opposed to accepted.
    by_hand: bool
    # Where it stands in this checkout, if it does.
    rule: Rule | None
    evidence: list[Evidence] = field(default_factory=list)
    sessions_before: int = 0
    sessions_since: int = 0
    causes: list[str] = field(default_factory=list)
    offer: Offer = Offer.NONE
    # It lies past the end of what a host reads of its file.
    is_cut_off: bool = False
    guards: list[GuardEffect] = field(default_factory=list)

    @property
    def repeats(self) -> list[Evidence]:
        """Newest first."""
        return sorted((item for item in self.evidence if item.time > self.since), key=lambda item: -item.time)

    @property
    def repeats_before(self) -> int:
        return len({item.session for item in self.evidence if item.time <= self.since})

    @property
    def repeats_since(self) -> int:
        return len({item.session for item in self.repeats})

    @property
    def verdict(self) -> str:
        if self.state == GitState.REMOVED:
            return "removed"
        if self.repeats_since >= KEEPS_REPEATING and not self._has_dropped():
            return "still being repeated"
        if self.sessions_since < FEWEST_SESSIONS:
            return f"too few sessions since to tell ({self.sessions_since} of {FEWEST_SESSIONS})"
        if self._has_dropped():
            return "comes up less often since"
        if self.repeats_since:
            return "repeated once since"
        return "not repeated since, but too rare before to show an effect"

    def _has_dropped(self) -> bool:
        """Fisher's exact test, one-sided. The occasion that gave the rule is why it exists, so it does not count."""
        before, since = self.repeats_before - 1, self.repeats_since
        earlier, later = self.sessions_before - 1, self.sessions_since
        if before < 1 or later < FEWEST_SESSIONS:
            return False
        ways = sum(comb(later, n) * comb(earlier, before + since - n) for n in range(since + 1))
        return ways / comb(earlier + later, before + since) < _BY_CHANCE


def rule_effects(workspace: Workspace) -> list[RuleEffect]:
    workspace.require_folder()
    outcomes.follow_git(workspace)
    effects = _accepted(workspace)
    _add_written_by_hand(workspace, effects)
    starts = sessions.start_times(workspace.store, workspace.project.id)
    _add_guards(workspace, effects, starts)
    for effect in effects:
        earlier = bisect_right(starts, effect.since)
        effect.sessions_before = max(earlier, effect.repeats_before)
        effect.sessions_since = max(len(starts) - earlier, effect.repeats_since)
        if effect.repeats_since and effect.state != GitState.REMOVED:
            _diagnose(workspace, effect)
    return sorted(effects, key=lambda effect: (-effect.repeats_since, -effect.since))


def _accepted(workspace: Workspace) -> list[RuleEffect]:
    written = outcomes.written_rules(workspace)
    held = evidence.of_proposals(workspace.store, [decision.proposal for decision in written])
    effects: dict[str, RuleEffect] = {}
    for decision in written:
        rules = list(workspace.guidance.coverings(decision.text))
        rule = next((rule for rule in rules if rule.target == decision.target), next(iter(rules), None))
        state: GitState = GitState.UNCOMMITTED if decision.git_state == GitState.MISSING else decision.git_state
        if rule and state == GitState.REMOVED:  # reworded or moved, and still said
            state = _state_of(workspace, rule)
        target = rule.target if rule else decision.target
        effect = RuleEffect(decision.proposal, decision.text, target, decision.time, state, False, rule)
        # A rule that was moved or reworded is judged from then on.
        place = f"{rule.target}:{rule.line}:{rule.text}" if rule else effect.id
        effects.setdefault(place, effect).evidence += held[effect.id]
    return list(effects.values())


def _add_written_by_hand(workspace: Workspace, effects: list[RuleEffect]) -> None:
    covered = proposals.with_status(workspace.store, workspace.project.id, Status.COVERED)
    held = evidence.of_proposals(workspace.store, [proposal.id for proposal in covered])
    for proposal in covered:
        rule = precedence.covering_rule(workspace, proposal) if held[proposal.id] else None
        if rule and _is_a_rule(workspace, rule):
            same = (e for e in effects if e.rule and _place(e.rule) == _place(rule))
            effect = next(same, None)
            if effect is None:
                state = _state_of(workspace, rule)
                effect = RuleEffect(proposal.id, rule.text, rule.target, proposal.covered_since, state, True, rule)
                effects.append(effect)
            effect.evidence += held[proposal.id]


def _add_guards(workspace: Workspace, effects: list[RuleEffect], starts: list[float]) -> None:
    for entry, tally in attempts.counted(workspace):
        rule = rule_saying(workspace.guidance, entry.guard.rule)
        place = rule or Rule(entry.file.name, entry.line, entry.guard.rule, "")
        same = (e for e in effects if e.text == entry.guard.rule or (e.rule and _place(e.rule) == _place(place)))
        if (effect := next(same, None)) is None:
            state = _state_of(workspace, place)
            effect = RuleEffect(entry.guard.id, entry.guard.rule, place.target, tally.began, state, True, rule)
            effects.append(effect)
        effect.guards.append(GuardEffect(tally, len(starts) - bisect_right(starts, tally.began)))


def _place(rule: Rule) -> tuple[str, int]:
    return rule.target, rule.line


def _is_a_rule(workspace: Workspace, rule: Rule) -> bool:
    """A description or a line of code may make a lesson needless, but no agent can break it."""
    leaf = workspace.guidance.open(rule.target).document.leaves[rule.line - 1]
    return leaf is not None and leaf.kind == "paragraph" and not only_describes(rule.meaning)


def _other_wording(effect: RuleEffect) -> str:
    """The user's latest words for the rule, if they say all that it says. A command's recovery never does."""
    rule = effect.rule.meaning if effect.rule and not effect.rule.is_forbidden else ""
    said = (item.rule for item in effect.repeats if rule and item.kind == INSTRUCTION.name)
    return next((text for text in said if covers(text, rule) and not is_same_wording(text, rule)), "")


def _state_of(workspace: Workspace, rule: Rule) -> GitState:
    (state,) = rule_states(workspace.root, [Written(rule.target, rule.text, clock.now())])
    return state if state == GitState.COMMITTED else GitState.UNCOMMITTED


def _diagnose(workspace: Workspace, effect: RuleEffect) -> None:
    misplaced = list(_misplacements(workspace, effect))
    effect.causes = [*misplaced, *_other_causes(workspace, effect)]
    main = routing.main_file(workspace.guidance)
    if effect.rule and misplaced and (effect.target != main or effect.is_cut_off):
        effect.offer = Offer.MOVE
    elif effect.rule and effect.repeats_since >= KEEPS_REPEATING and not effect.causes:
        effect.causes.append("Agents are given the rule, so its wording may be what fails.")
        effect.offer = Offer.REWORD if _other_wording(effect) else Offer.NONE


def _misplacements(workspace: Workspace, effect: RuleEffect) -> Iterator[str]:
    guidance = workspace.guidance
    if effect.guards and effect.target == guidance.layout.guarded_page:
        return
    where = sessions.summaries_of(workspace.store, {item.session for item in effect.repeats}).values()
    for host in (HOSTS[name] for name in sorted({summary.host for summary in where})):
        if not guidance.loading(host, effect.target).is_dependable:
            yield f"{host.title}, where it came up again, does not load {effect.target}."
        elif effect.rule and reach.is_cut_off(guidance, host, effect.rule):
            effect.is_cut_off = True
            yield f"It lies past the {host.guidance_limit(guidance.root):,} bytes that {host.title} reads."


def _other_causes(workspace: Workspace, effect: RuleEffect) -> Iterator[str]:
    if effect.state == GitState.UNCOMMITTED and not effect.target.startswith("~"):
        yield "It is not committed, so other worktrees and clones lack it."
    elif effect.state == GitState.COMMITTED:
        where = sessions.summaries_of(workspace.store, {item.session for item in effect.repeats}).values()
        for branch in sorted({summary.branch for summary in where}):
            if reach.is_missing_on(workspace.guidance, branch, effect.target, effect.text):
                yield f"It is on another branch: {branch}, where it came up again, lacks it."
    for rival in workspace.guidance.contradictions(effect.text)[:1]:
        yield f"{rival.target}:{rival.line} contradicts it: {one_line(rival.text, 80)}"


def queue_offer(workspace: Workspace, effect: RuleEffect) -> Proposal:
    """Queue the move or the rewording that a rule's diagnosis offers."""
    store, rule, now = workspace.store, effect.rule, clock.now()
    if not effect.offer or rule is None:
        raise CuratorError("There is nothing to propose for this rule.")
    proposal = Proposal(workspace.project.id, MANUAL, rule.text, replaces=rule.text, first_seen=now, last_seen=now)
    proposal.strength = Strength.CLEAR
    proposal.note = f"Repeated in {counted(effect.repeats_since, 'session')}. {effect.causes[0]}"
    if effect.offer == Offer.MOVE:
        proposal.action, proposal.target = Edit.MOVE, routing.main_file(workspace.guidance)
        if folder := folder_of(rule.target):
            proposal.paths = [f"{folder}/"]
        if effect.is_cut_off:
            sections = open_sections(workspace.guidance.open(proposal.target).document)
            proposal.section = next((section.title for section in sections), "")
    else:
        proposal.action, proposal.target, proposal.section = Edit.REWRITE, rule.target, rule.section
        proposal.text = _other_wording(effect)
    proposal.key = digest(proposal.action, proposal.text, proposal.replaces)
    preview(workspace, proposal)
    with store.transaction():
        for known in proposals.with_key(store, proposal.project, proposal.key):
            if known.status == Status.PENDING:
                return known
        lifecycle.add(workspace, proposal)
    return proposal
