"""Merging proposals with each other, or into a rule that the guidance already has."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from curator.base.errors import CuratorError
from curator.base.records import Proposal
from curator.language.comparing.relation import Relation, covers, relate, similarity
from curator.proposals import folding, lifecycle
from curator.proposals.preview import describe_audience
from curator.proposals.rule_text import validate_rule_text
from curator.redaction.redact import holds_secret
from curator.review import deciding, writing
from curator.review.deciding import Revision
from curator.store import proposals
from curator.workspace import Workspace

if TYPE_CHECKING:
    from curator.guidance.index import Rule

_COLONS = (":", "：")
_SENTENCE_ENDS = (*".!?。！？", *_COLONS)


def combined_text(texts: Sequence[str]) -> str:
    """One text that says all of them. What another already says is left out."""
    kept: list[str] = []
    for text in texts:
        if not any(covers(earlier, text) for earlier in kept):
            kept = [earlier for earlier in kept if not covers(text, earlier)] + [text]
    return " ".join(text if text.endswith(_SENTENCE_ENDS) or len(kept) == 1 else f"{text}." for text in kept)


def combination(parts: Sequence[Proposal], text: str | None = None) -> Proposal:
    """The proposal that merging `parts` would give. Nothing is stored."""
    if len({part.id for part in parts}) < max(2, len(parts)):
        raise CuratorError("A merge takes two or more different proposals.")
    if len({part.project for part in parts}) > 1:
        raise CuratorError("These proposals belong to different projects, so they cannot be merged.")
    if correction := next((part for part in parts if part.action != "add"), None):
        raise CuratorError(f"Proposal {correction.id} corrects existing text, so it cannot be merged. Edit it instead.")
    # A repository's rule must not follow a personal one into every project.
    teams = [part for part in parts if part.audience == "team"]
    first = (teams or parts)[0]
    personal = next((part for part in parts if part.audience != "team"), None) if teams else None
    wording = validate_rule_text(combined_text([part.shown_text for part in parts]) if text is None else text)
    return replace(
        first,
        id="",
        text=wording,
        wording="",
        key="",
        edited_text="",
        worded_by="merge",
        note=f"Part of this was {describe_audience(personal)}." if personal else first.note,
        paths=first.paths if all(part.paths == first.paths for part in parts) else [],
        strength=max(part.strength for part in parts),
        last_seen=max(part.last_seen for part in parts),
    )


def merge(workspace: Workspace, ids: Sequence[str], text: str | None = None, batch: str = "") -> Proposal:
    store = workspace.store
    with writing.deciding(store), store.transaction():
        parts = [deciding.pending(store, proposal_id) for proposal_id in ids]
        merged = combination(parts, text)
        folding.gather(store, merged, parts)
        lifecycle.carry_out(store, deciding.outcome(workspace, merged, "merged", batch))
    return merged


def into_rule(proposal: Proposal, rule: "Rule", text: str | None = None) -> Revision:
    """The revision that rewrites an existing rule to say the proposal too."""
    if proposal.action != "add":
        raise CuratorError(f"Proposal {proposal.id} already corrects existing text. Accept or edit it instead.")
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
    return Revision(text=text, target=rule.target, section=rule.section, rewrites=rule.text)


def _worked_in(rule: str, text: str) -> str:
    """`text` takes the place of the sentences that it contradicts, and the others stay."""
    from curator.markdown import inline

    sentences = [rule[start:end] for start, end in inline.sentences(rule)]
    outdated = [each for each in sentences if relate(inline.without_supersedes(each), text) is Relation.CONTRADICTS]
    if outdated:
        return combined_text([text if each in outdated else each for each in sentences])
    if relate(rule, text) is Relation.CONTRADICTS:
        return text
    # A rule that ends in a colon has to stay next to the list that it introduces.
    return combined_text([text, rule] if rule.endswith(_COLONS) else [rule, text])


def similar_proposals(workspace: Workspace, proposal: Proposal, limit: int) -> list[Proposal]:
    others = proposals.with_status(workspace.store, proposal.project, "pending")
    others = [other for other in others if other.id != proposal.id and other.action == "add"]
    return sorted(others, key=lambda other: -similarity(proposal.shown_text, other.shown_text))[:limit]
