"""`eval` and `calibration`."""

from argparse import Namespace
from dataclasses import asdict, dataclass, field

from curator.base import clock
from curator.base.enums import Tier
from curator.base.records import SessionSummary
from curator.base.text import counted
from curator.cli.opening import open_scope, open_to_change
from curator.cli.output import print_json, print_table, say, warn
from curator.proposals import queue
from curator.reports import evaluation, outcomes
from curator.review.scope import Scope
from curator.scoring import calibration_report, rubric
from curator.scoring.calibration import Model
from curator.store import evidence, sessions
from curator.workspace import Workspace

_FEATURES_SHOWN = 8


@dataclass(slots=True)
class _Run:
    appended: int = 0
    scored: int = 0
    batched: int = 0
    news: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def evaluate(options: Namespace) -> int:
    with open_scope(options) as scope:
        store, run = scope.store, _Run()
        summaries = sessions.summaries(store, scope.project_id, options.limit)
        if options.semantic and not scope.workspaces():
            scope.project()
        for workspace in scope.workspaces() if options.semantic or options.synthesise else ():
            _use_models(workspace, [s.id for s in summaries if s.project == workspace.project.id], options, run)
        if run.scored or run.news:
            summaries = sessions.summaries(store, scope.project_id, options.limit)
        if options.record_outcomes:
            recorded = outcomes.record(store, scope.workspaces(), [s.id for s in summaries if not s.evaluated])
            run.appended = recorded.evaluations
            run.news += [f"Recorded {counted(run.appended, 'evaluation')}.", *(recorded.news or ["Nothing moved."])]
        if run.news and (options.semantic or options.synthesise):
            _follow_up(scope)
        tiers = queue.session_tiers(store, summaries, queue.queue(store, scope.project_id, scope.config), scope.config)
        (_print_json if options.json else _print_table)(scope, summaries, tiers, run)
    for failure in run.failures:
        warn(f"curator: {failure}")
    return int(bool(run.failures))


def _use_models(workspace: Workspace, ids: list[int], options: Namespace, run: _Run) -> None:
    from curator.drafter import client
    from curator.proposals import synthesis

    if options.semantic and not workspace.config.has_drafter:
        run.failures[:] = [client.HOW_TO_SET]
    elif options.semantic and not run.failures:
        from curator.drafter.jobs import run_semantic

        work = run_semantic(workspace, ids)
        run.scored += work.scored
        run.news.append(
            f"The drafter scored {counted(work.scored, 'session')}, worded {work.worded} and found {work.found} more."
        )
        run.news += [f"It stopped at {client.CALLS_IN_A_RUN} calls; run this again to go on."] * work.is_unfinished
        run.failures += [f"The drafter failed, and no proposal was lost: {work.failure}"] * bool(work.failure)
    if options.synthesise:
        result = synthesis.synthesise(workspace, ids if options.limit else None)
        run.batched += result.batched
        run.news.append(
            f"Synthesis batched {counted(result.batched, 'lesson')} and proposed {counted(result.proposed, 'pattern')}."
        )
        run.failures += [f"The drafter failed, and no proposal was lost: {result.failure}"] * bool(result.failure)


def _follow_up(scope: Scope) -> None:
    from curator.memory import prime

    for workspace in scope.workspaces():
        if workspace.config["policy"] == "auto":
            from curator.review.automatic import apply_confirmed

            apply_confirmed(Workspace(scope.store, workspace.project))
    prime.refresh_all(scope.workspaces())


def _print_json(scope: Scope, summaries: list[SessionSummary], tiers: list[Tier], run: _Run) -> None:
    promoted = evidence.sessions_with_status(scope.store, "accepted")
    print_json(
        {
            "success": not run.failures,
            "command": "eval",
            "results": [
                evaluation.result_json(s, tier, s.id in promoted) for s, tier in zip(summaries, tiers, strict=True)
            ],
            "outcomesAppended": run.appended,
            "semanticScored": run.scored,
            "synthesisBatched": run.batched,
            "improvementSignal": list(map(evaluation.trend_json, evaluation.trends(summaries))),
        }
    )
    if run.news:
        warn(*run.news)


def _print_table(scope: Scope, summaries: list[SessionSummary], tiers: list[Tier], run: _Run) -> None:
    if summaries:
        heads = ("SESSION", "WHEN", "TIER", "SCORE", "GROUNDED", "REUSABLE", "SPECIFIC", "VALIDATED", "SEMANTIC", "")
        rows = (
            (
                s.native_id[:13],
                clock.local(s.updated),
                tier,
                f"{s.score.total}/{rubric.MAXIMUM.total}",
                *s.score[:5],
                rubric.PENALTY_NOTE * s.score.penalty,
            )
            for s, tier in zip(summaries, tiers, strict=True)
        )
        print_table(heads, rows)
    else:
        warn(scope.why_empty())
    trends = [f"Trend for {t.area}: {t.direction} over {t.sessions} sessions." for t in evaluation.trends(summaries)]
    if trends or run.news:
        say("", *trends, *run.news)


def calibration(options: Namespace) -> None:
    if options.reset:
        with open_to_change(options, "reset calibration") as scope:
            outcomes.reset(scope.store)
            warn("Calibration was reset. The rubric orders the queue, and your decisions can still be undone.")
    with open_scope(options) as scope:
        model = outcomes.refit(scope.store)
    if options.json:
        features = [{"feature": name, "weight": weight} for name, weight in model.strongest(_FEATURES_SHOWN)]
        names = ("decisions", "judged", "active", "brier_rubric", "brier_model")
        print_json(
            {
                **{name: getattr(model, name) for name in names},
                "bands": list(map(asdict, model.bands)),
                "features": features,
            }
        )
    elif not options.reset:
        _print_model(model)


def _print_model(model: Model) -> None:
    say(calibration_report.standing(model))
    if not model.judged:
        return
    scores = f"rubric {model.brier_rubric:.3f}, model {model.brier_model:.3f}"
    say(
        f"Decisions counted: {model.decisions}. Brier score on {model.judged}, "
        f"each predicted before it was seen: {scores}.",
        "",
    )
    bands = ((f"{b.low:.0%}-{b.high:.0%}", b.count, f"{b.predicted:.0%}", f"{b.actual:.0%}") for b in model.bands)
    print_table(("BAND", "DECISIONS", "PREDICTED", "ACCEPTED"), bands)
    if strongest := model.strongest(_FEATURES_SHOWN):
        say("")
        print_table(
            ("SHIFT", "FOR"), ((f"{weight:+.2f}", calibration_report.feature_label(name)) for name, weight in strongest)
        )
