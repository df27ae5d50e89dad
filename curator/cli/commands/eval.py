from argparse import Namespace

from curator.base import clock
from curator.cli.command import add_evaluation, command, open_scope
from curator.cli.output import print_json, print_table, say, warn
from curator.reports import evaluation
from curator.reports.evaluating import Evaluation, evaluate
from curator.review.scope import Scope
from curator.scoring import rubric

_HEADS = ("SESSION", "WHEN", "TIER", "SCORE", "GROUNDED", "REUSABLE", "SPECIFIC", "VALIDATED", "SEMANTIC", "")


@command("eval --limit 20", "--record-outcomes", arguments=add_evaluation)
def run(options: Namespace) -> int:
    """Score the sessions; its flags also work directly on `curator`."""
    result = Evaluation(options.limit, options.semantic, options.synthesise, options.record_outcomes)
    with open_scope(options) as scope:
        evaluate(scope, result)
        trends = evaluation.trends([summary for summary, _ in result.sessions])
        if options.json:
            _print_json(result, trends)
        else:
            _print_table(scope, result, trends)
    for failure in result.failures:
        warn(f"curator: {failure}")
    return int(bool(result.failures))


def _print_json(result: Evaluation, trends: list[evaluation.Trend]) -> None:
    report = {
        "success": not result.failures,
        "command": "eval",
        "results": [evaluation.result_json(each, tier, each.id in result.promoted) for each, tier in result.sessions],
        "outcomesAppended": result.appended,
        "semanticScored": result.scored,
        "synthesisBatched": result.batched,
        "improvementSignal": list(map(evaluation.trend_json, trends)),
    }
    print_json(report)
    if result.news:
        warn(*result.news)


def _print_table(scope: Scope, result: Evaluation, trends: list[evaluation.Trend]) -> None:
    rows = []
    for each, tier in result.sessions:
        score, note = f"{each.score.total}/{rubric.MAXIMUM.total}", rubric.PENALTY_NOTE if each.score.penalty else ""
        rows.append((each.native_id[:13], clock.local(each.updated), tier.label, score, *each.score[:5], note))
    if rows:
        print_table(_HEADS, rows)
    else:
        warn(scope.why_empty())
    lines = [each.sentence for each in trends if each.is_clear]
    if lines or result.news:
        say("", *lines, *result.news)
