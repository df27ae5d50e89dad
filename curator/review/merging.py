"""Merging proposals with each other, or into a rule that the guidance already has."""

from collections.abc import Sequence

from curator.base.errors import CuratorError, StaleError
from curator.base.records import Audience, Author, Decision, Edit, Guarding, Proposal, Status, Verdict
from curator.base.text import one_line
from curator.guidance.index import Rule
from curator.guidance.plans import Plan
from curator.language.comparing.relation import Relation, covers, relate, similarity
from curator.language.sentences import sentences
from curator.markdown import inline
from curator.proposals import lifecycle
from curator.proposals.preview import AUDIENCE_NAMES
from curator.redaction.redact import holds_secret
from curator.review import deciding, writing
from curator.store import proposals
from curator.workspace import Workspace

# An existing rule, or the proposals that would become one.
Partner = Rule | list[Proposal]

_PROPOSALS_SUGGESTED, _RULES_SUGGESTED = 30, 6
_COLONS = (":", "：")
_SENTENCE_ENDS = (*".!?。！？", *_COLONS)


def wordings(proposal: Proposal, partner: Partner) -> list[str]:
    """What a merge may start from, the best first."""
    if isinstance(partner, Rule):
        texts = [_corrected(partner.text, proposal.shown_text), proposal.shown_text]
    else:
        # A person's own words come first, then a model's, then the patterns'.
        ranked = sorted(partner, key=lambda part: (not part.edited_text, part.worded_by == Author.DETECTOR))
        texts = [part.shown_text for part in ranked]
    return sorted(dict.fromkeys(texts), key=lambda text: -sum(covers(text, other) for other in texts if other != text))


def combination(parts: Sequence[Proposal], text: str | None = None) -> Proposal:
    """The proposal that merging `parts` would give. Nothing is stored."""
    if len({part.id for part in parts}) < max(2, len(parts)):
        raise CuratorError("A merge takes two or more different proposals.")
    if len({part.project for part in parts}) > 1:
        raise CuratorError("These proposals belong to different projects, so they cannot be merged.")
    for part in parts:
        require_mergeable(part)
    # A repository's rule must not follow a personal one into every project.
    teams = [part for part in parts if part.audience == Audience.TEAM]
    first = (teams or parts)[0]
    personal = next((part for part in parts if part.audience != Audience.TEAM), None) if teams else None
    wording = deciding.validate_rule_text(wordings(first, list(parts))[0] if text is None else text)
    whole = first.successor(wording, Author.MERGE)
    whole.strength, whole.last_seen = max(part.strength for part in parts), max(part.last_seen for part in parts)
    if any(part.paths != first.paths for part in parts):
        whole.paths = []
    notes = [f"Part of this was {AUDIENCE_NAMES[personal.audience]}."] if personal else []
    notes += [
        f"Merged with: {part.shown_text}" for part in parts if text is None and not covers(wording, part.shown_text)
    ]
    # A person's choice of guard outranks a suggestion.
    chosen = max(parts, key=lambda part: (part.guarding == Guarding.ON, bool(part.guarding), bool(part.trigger)))
    whole.trigger, whole.guarding = chosen.trigger, chosen.guarding
    lost = (part for part in parts if part.guarding == Guarding.ON and part.trigger not in ("", chosen.trigger))
    notes += [f"A rule is written with one guard, so this one is left out: {part.trigger}." for part in lost]
    whole.note = " ".join(notes) or whole.note
    return whole


def merge(workspace: Workspace, shown: Sequence[Proposal], text: str | None = None, batch: str = "") -> Proposal:
    """Make one proposal of several, unless one of them has changed since it was `shown`."""
    store = workspace.store
    with writing.one_at_a_time(store), store.transaction():
        parts = [deciding.pending(store, part.id) for part in shown]
        if [part.shown_text for part in parts] != [part.shown_text for part in shown]:
            raise StaleError("One of them was reworded meanwhile, so nothing was merged.")
        whole = combination(parts, text)
        lifecycle.merge(workspace, whole, parts)
        writing.record(workspace, deciding.new_decision(workspace, whole, Verdict.MERGED, batch))
    return whole


def merged_with(proposal: Proposal, partner: Partner, text: str) -> Proposal:
    """What merging with a partner would give. Nothing is stored."""
    if isinstance(partner, Rule):
        return into_rule(proposal, partner, text).applied_to(proposal)
    return combination(partner, text)


def merge_and_accept(
    workspace: Workspace, proposal: Proposal, partner: Partner, text: str, shown: Plan, batch: str
) -> tuple[Decision, Plan]:
    """One undo takes back both steps."""
    if isinstance(partner, Rule):
        return deciding.accept(workspace, proposal.id, into_rule(proposal, partner, text), shown, batch)
    whole = merge(workspace, partner, text, batch)
    return deciding.accept(workspace, whole.id, shown=shown, batch=batch)


def require_mergeable(proposal: Proposal) -> None:
    if proposal.action != Edit.ADD:
        raise CuratorError(f"“{one_line(proposal.headline, 40)}” adds no new rule, so it cannot be merged.")


def into_rule(proposal: Proposal, rule: "Rule", text: str | None = None) -> deciding.Revision:
    """The revision that rewrites an existing rule as `text`. With none, nothing that still holds may be lost."""
    require_mergeable(proposal)
    if text is None and rule.is_forbidden:
        raise CuratorError(
            f"{rule.target}:{rule.line} is in a list of what not to do, where this would say its opposite. "
            "Accept it as a rule of its own."
        )
    if text is None:
        text = _worked_in(rule.text, proposal.shown_text)
    if holds_secret(rule.text):
        raise CuratorError(
            f"{rule.target}:{rule.line} seems to hold a secret, which a merge would store. "
            "Accept the proposal as a rule of its own, or edit that line by hand."
        )
    return deciding.Revision(text=text, target=rule.target, section=rule.section, rewrites=rule.text)


def _corrected(rule: str, text: str) -> str:
    """`text` takes the place of the sentences that it contradicts, and the others stay."""
    own = [rule[start:end] for start, end in sentences(rule)]
    outdated = [each for each in own if relate(inline.without_supersedes(each), text) is Relation.CONTRADICTS]
    if outdated:
        return _as_sentences([text if each in outdated else each for each in own])
    return text if relate(rule, text) is Relation.CONTRADICTS else rule


def _worked_in(rule: str, text: str) -> str:
    if (corrected := _corrected(rule, text)) != rule:
        return corrected
    # A rule that ends in a colon has to stay next to the list that it introduces.
    return _as_sentences([text, rule] if rule.endswith(_COLONS) else [rule, text])


def _as_sentences(texts: Sequence[str]) -> str:
    """What another already says is left out."""
    kept: list[str] = []
    for text in texts:
        if not any(covers(earlier, text) for earlier in kept):
            kept = [earlier for earlier in kept if not covers(text, earlier)] + [text]
    return " ".join(text if text.endswith(_SENTENCE_ENDS) or len(kept) == 1 else f"{text}." for text in kept)


def partners_for(workspace: Workspace, proposal: Proposal) -> list[Partner]:
    """What a proposal might be merged with, the most alike first."""

    def distance(partner: Partner) -> float:
        return -similarity(proposal.shown_text, text_of(partner))

    pending = proposals.with_status(workspace.store, proposal.project, Status.PENDING)
    others = [other for other in pending if other.id != proposal.id and other.action == Edit.ADD]
    pairs: list[Partner] = [[proposal, other] for other in others]
    rules = workspace.guidance.similar(proposal.shown_text, _RULES_SUGGESTED)
    return sorted([*sorted(pairs, key=distance)[:_PROPOSALS_SUGGESTED], *rules], key=distance)


def text_of(partner: Partner) -> str:
    return partner.text if isinstance(partner, Rule) else partner[-1].shown_text
