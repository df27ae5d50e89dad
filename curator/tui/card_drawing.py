"""A proposal's details, and why it scored as it did."""

from rich.console import Group, RenderableType
from rich.text import Text

from curator.base import clock
from curator.base.records import Score
from curator.base.text import counted, one_line
from curator.guidance.planning import Plan
from curator.review import cards
from curator.scoring import calibration_report, rubric
from curator.scoring.calibration import Model
from curator.tui.drawing import bar, diff_view, heading, labelled, line, rule_text, stacked
from curator.tui.themes import Palette

_EVIDENCE_SHOWN = 6


def plan_view(plan: Plan | None, problem: str, palette: Palette, is_wide: bool) -> RenderableType:
    if plan is None:
        return line(f"! {problem}", palette.bad)
    warnings = [line(f"! {warning}", palette.warning) for warning in plan.warnings]
    return Group(*warnings, diff_view(plan.diff, palette, 3 if is_wide else 2))


def card_view(card: cards.Card, palette: Palette, is_wide: bool) -> RenderableType:
    proposal = card.proposal
    title = rule_text(proposal.shown_text, palette)
    title.stylize_before("bold")
    notes = [line(note, f"italic {palette.muted}") for note in card.notes]
    seen = []
    for item, session in card.evidence[:_EVIDENCE_SHOWN]:
        where = " · ".join(filter(None, (session.host, session.branch, clock.local(item.time))))
        colours = {"failed": palette.bad, "error": palette.muted, "worked": palette.good, "you": "bold"}
        lines = cards.labelled_lines(item)
        told = [(label, line(one_line(text, 600), colours.get(label, ""))) for label, text in lines]
        seen.append(Group(line(where, palette.muted), labelled(told, palette)))
    more = line(f"and {len(card.evidence) - len(seen)} more", palette.muted) if len(card.evidence) > len(seen) else None
    if seen and is_wide:
        seen[0] = Group(heading(f"Evidence from {counted(proposal.sessions, 'session')}", palette), seen[0])
    opening = title if is_wide or not card.plan else None
    diff = plan_view(card.plan, card.problem, palette, is_wide)
    return stacked(opening, diff, Group(*notes) if notes else None, *seen, more)


def brief_view(card: cards.Card, palette: Palette, with_diff: bool) -> RenderableType:
    if not with_diff or card.plan is None:
        return rule_text(card.proposal.shown_text, palette)
    warnings = (line(f"! {warning}", palette.warning) for warning in card.warnings)
    return Group(heading(card.plan.target, palette), *warnings, diff_view(card.plan.diff, palette, context=0))


def score_view(score: Score, palette: Palette) -> RenderableType:
    parts = []
    for name, points, most in rubric.parts(score):
        parts.append((name, bar(points / most, 3 * most, palette.good, palette) + f" {points} of {most}"))
    return Group(labelled(parts, palette), Text(), *(line(f"· {reason}") for reason in rubric.reasons(score)))


def why_view(card: cards.Card, model: Model, palette: Palette) -> RenderableType:
    entry, weights = card.entry, card.evidence[0][0].features if card.evidence else {}
    heaviest = sorted(weights.items(), key=lambda pair: -pair[1])
    named = [(f"{weight:+.1f}" if weight else "", name.replace("_", " ")) for name, weight in heaviest]
    largest = model.contributions(entry.features)[:6]
    shifts = [(f"{shift:+.1f}", calibration_report.feature_label(name)) for name, shift in largest]
    chance = f"{entry.probability:.0%} likely to be accepted"
    if model.active:
        chance += f"; the rubric alone says {entry.prior:.0%}"
    total = heading(f"Score {entry.score.total} of {rubric.MAXIMUM.total}", palette)
    learned = labelled(shifts, palette) if shifts else line(calibration_report.status_sentence(model), palette.muted)
    return stacked(
        rule_text(entry.proposal.shown_text, palette),
        Group(total, score_view(entry.score, palette)),
        Group(heading("What the detector saw", palette), labelled(named, palette)) if named else None,
        Group(heading(chance, palette), learned),
    )
