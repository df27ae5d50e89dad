"""Drawing a proposal: its diff, its evidence, and why it scored as it did."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.records import Confidence
from curator.base.text import counted, one_line
from curator.guidance.plans import Plan
from curator.review import cards
from curator.scoring import calibration_report, rubric
from curator.scoring.calibration import Model
from curator.tui.drawing import diff_view, heading, labelled, line, plan_view, rule_text, score_view, stacked
from curator.tui.themes import Palette
from curator.workspace import Workspace

if TYPE_CHECKING:
    from curator.conversations.exchange import Excerpt

_EVIDENCE_SHOWN = 6
_CONFIDENCES = {Confidence.SURE: "The drafter was sure of it", Confidence.UNSURE: "The drafter thought it worth a look"}


def card_view(card: cards.Card, palette: Palette, is_wide: bool, guard: RenderableType | None = None) -> RenderableType:
    notes = [line(note, f"italic {palette.muted}") for note in card.notes]
    opening = title_of(card, palette) if is_wide or not card.plan else None
    diff = plan_view(card.plan, card.problem, palette, is_wide)
    return stacked(opening, diff, guard, Group(*notes) if notes else None, best_evidence_view(card, palette))


def place_title(workspace: Workspace, plan: Plan) -> str:
    return " › ".join(filter(None, (workspace.describe(plan.place), plan.section)))


def title_of(card: cards.Card, palette: Palette) -> Text:
    title = rule_text(card.proposal.headline, palette)
    title.stylize_before("bold")
    return title


def best_evidence_view(card: cards.Card, palette: Palette) -> RenderableType | None:
    from curator.conversations.exchange import exchange_of  # the first frame does not wait for it

    exchanges = [exchange_of(card.workspace, item) for item, _ in card.best_evidence[:_EVIDENCE_SHOWN]]
    return evidence_view(card, exchanges, palette)


def evidence_view(card: cards.Card, exchanges: Sequence[list["Excerpt"]], palette: Palette) -> RenderableType | None:
    """`exchanges` are those of the first items of the card's best evidence."""
    parts: list[RenderableType] = []
    for (item, session), exchange in zip(card.best_evidence, exchanges, strict=False):
        where = " · ".join(filter(None, (session.host, clock.local(item.time), session.branch)))
        source = "" if parts else heading(origin_of(card), palette) + "  "
        title = Text.assemble(source, line(where, palette.muted), no_wrap=True, overflow="ellipsis")
        rows = [(excerpt.label, _excerpt_text(excerpt, palette)) for excerpt in exchange]
        parts.append(Group(title, labelled(rows, palette)))
    left = len(card.evidence) - len(parts)
    return stacked(*parts, line(f"and {left} more", palette.muted) if left else None) if parts else None


def origin_of(card: cards.Card) -> str:
    sessions = f", in {counted(card.proposal.sessions, 'session')}" if card.proposal.sessions > 1 else ""
    return f"From {card.source}{sessions}" if card.source else ""


def origin_with_quote(card: cards.Card) -> str:
    quote = card.best_evidence[0][0].quote if card.evidence else ""
    return ": ".join(filter(None, (origin_of(card), one_line(quote, 200))))


def _excerpt_text(excerpt: "Excerpt", palette: Palette) -> Text:
    """The message that holds the quote stands out from those round it, and the quote from its message."""
    colours = {"failed": palette.bad, "worked": palette.good}
    drawn = line(excerpt.text, colours.get(excerpt.label, "" if excerpt.quote else palette.muted))
    if excerpt.quote and (start := drawn.plain.find(quote := one_line(excerpt.quote))) >= 0:
        drawn.stylize(palette.quoted, start, start + len(quote))
    return drawn


def brief_view(card: cards.Card, palette: Palette, with_diff: bool) -> RenderableType:
    if not with_diff or card.plan is None:
        return rule_text(card.proposal.shown_text, palette)
    warnings = (line(f"! {warning}", palette.warning) for warning in card.warnings)
    return Group(heading(card.plan.target, palette), *warnings, diff_view(card.plan.diff, palette, context=0))


def why_view(card: cards.Card, model: Model, palette: Palette) -> RenderableType:
    entry, weights = card.entry, card.evidence[0][0].features if card.evidence else {}
    heaviest = sorted(weights.items(), key=lambda pair: -pair[1])
    named = [(f"{weight:+.1f}" if weight else "", name.replace("_", " ")) for name, weight in heaviest]
    largest = model.contributions(entry.features)[:6]
    shifts = [(f"{shift:+.1f}", calibration_report.feature_label(name)) for name, shift in largest]
    chance = f"{entry.probability:.0%} likely to be accepted"
    if model.applies_to(entry.features):
        chance += f"; it started at {entry.prior:.0%}"
    legend = "Your decisions move it by these, in log-odds:" if shifts else _why_uncalibrated(model)
    learned = Group(line(legend, palette.muted), *([labelled(shifts, palette)] if shifts else []))
    start = line(f"Such lessons start at {entry.prior:.0%}: about that many were kept on real history.")
    if confidence := entry.proposal.confidence:
        grounds = Group(heading(_CONFIDENCES[confidence], palette), start)
    else:
        total = heading(f"Score {entry.score.total} of {rubric.MAXIMUM.total}", palette)
        grounds = Group(total, score_view(entry.score, palette))
        if entry.proposal.kind in rubric.OFFLINE_PRIORS:
            grounds = Group(grounds, start)
    return stacked(
        rule_text(entry.proposal.shown_text, palette),
        grounds,
        Group(heading("What the detector saw", palette), labelled(named, palette)) if named else None,
        Group(heading(chance, palette), learned),
    )


def _why_uncalibrated(model: Model) -> str:
    if model.active:
        return "Your decisions move this once there are enough of them on the drafter's lessons."
    return "Your decisions do not move this yet. The Calibration view says why."
