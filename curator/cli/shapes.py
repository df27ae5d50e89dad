"""The JSON that commands print. Fields may be added; none may go or change its meaning."""

from dataclasses import asdict
from typing import Any

from curator.base import clock
from curator.base.events import Event
from curator.base.records import Decision, Evidence, Learning, SessionSummary, Tier
from curator.reports.evaluation import score_json
from curator.review.cards import Card
from curator.review.passing_over import explanation

_MOST_EVIDENCE = 20


def proposal(card: Card) -> dict[str, Any]:
    own, plan, related = card.proposal, card.plan, card.related
    return {
        "id": own.id,
        "kind": own.kind,
        "text": own.shown_text,
        "target": plan.target if plan else own.target,
        "probability": round(card.entry.probability, 4),
        "sessions": list(dict.fromkeys(session.native_id for _, session in card.evidence)),
        "evidence": [_evidence(*pair) for pair in card.evidence[:_MOST_EVIDENCE]] or _note(own.note),
        "diff": plan.diff if plan else "",
        "status": own.status,
        "project": card.workspace.project.root,
        "section": plan.section if plan else own.section,
        "tier": card.entry.tier,
        "score": score_json(card.entry.score),
        "folded": card.entry.is_hidden,
        "audience": own.audience,
        "worded_by": own.worded_by or "curator",
        "source": card.source,
        "confidence": own.confidence,
        "warnings": card.warnings,
        "supersedes": [older.shown_text for older in card.supersedes],
        "others": own.others,
        "objections": own.objections,
        "notes": card.notes,
        "guard": card.guard and card.guard.fields | {"written": bool(plan and plan.guard)},
        "related": related and {"file": related.target, "line": related.line, "text": related.text},
    }


def passed_over(card: Card, reason: str) -> dict[str, Any]:
    return proposal(card) | {"reason": reason, "explanation": explanation(card.workspace, card.proposal)}


def _evidence(item: Evidence, where: SessionSummary) -> dict[str, Any]:
    place = {"session": where.native_id, "host": where.host, "branch": where.branch, "time": clock.iso(item.time)}
    quoted = {"quote": item.quote, "before": item.before, "error": item.error, "exchange": item.exchange}
    return {"kind": item.kind, **quoted, **place}


def _note(note: str) -> list[dict[str, Any]]:
    blank = dict.fromkeys(("before", "error", "session", "host", "branch", "time"), "")
    return [{"kind": "note", "quote": note, "exchange": [], **blank}] if note else []


def session(summary: SessionSummary, tier: Tier, project: str) -> dict[str, Any]:
    return {
        "id": summary.native_id,
        "host": summary.host,
        "tier": tier,
        "score": score_json(summary.score),
        "knowledge_types": summary.knowledge or ["general"],
        "prompts": summary.prompts,
        "commands": summary.commands,
        "failed_commands": summary.failed_commands,
        "project": project,
        "branch": summary.branch,
        "started": clock.iso(summary.started),
        "updated": clock.iso(summary.updated),
    }


def event(each: Event) -> dict[str, Any]:
    return {name: value for name, value in asdict(each).items() if name != "key"} | {"time": clock.iso(each.time)}


def decision(each: Decision) -> dict[str, Any]:
    names = ("proposal", "action", "reason", "text", "target", "automatic")
    return {**{name: getattr(each, name) for name in names}, "time": clock.iso(each.time)}


def learning(each: Learning) -> dict[str, Any]:
    names = ("id", "scope", "category", "text", "source", "pinned", "hits")
    times = {"created": clock.iso(each.created), "last_seen": clock.iso(each.last_seen)}
    return {**{name: getattr(each, name) for name in names}, **times}
