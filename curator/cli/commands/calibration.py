from argparse import Namespace
from dataclasses import asdict

from curator.cli.command import Parser, add_json, command, open_scope, open_to_change
from curator.cli.output import print_json, print_table, say, warn
from curator.review import calibrating
from curator.scoring import calibration_report
from curator.scoring.calibration import Model

_FEATURES_SHOWN = 8


def add_arguments(parser: Parser) -> None:
    add_json(parser)
    parser.add_argument("--reset", action="store_true", help="stop counting the decisions made so far")


@command("calibration", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Show what your decisions have taught the queue."""
    with open_to_change(options, "reset calibration") if options.reset else open_scope(options) as scope:
        if options.reset:
            calibrating.reset(scope.store)
            warn(f"Calibration was reset. {calibration_report.UNCALIBRATED}, and your decisions can still be undone.")
        model = calibrating.refit(scope.store)
    if options.json:
        features = [{"feature": name, "weight": weight} for name, weight in model.strongest(_FEATURES_SHOWN)]
        names = ("decisions", "judged", "active", "brier_rubric", "brier_model")
        fields = {name: getattr(model, name) for name in names}
        print_json(fields | {"bands": list(map(asdict, model.bands)), "features": features})
    elif not options.reset:
        _print_model(model)


def _print_model(model: Model) -> None:
    say(calibration_report.status_sentence(model))
    if not model.judged:
        return
    scores = f"starting percentages {model.brier_rubric:.3f}, calibrated {model.brier_model:.3f}"
    judged = f"Brier score on {model.judged}, each predicted before it was seen: {scores}."
    say(f"Decisions counted: {model.decisions}. {judged}", "")
    bands = ((f"{b.low:.0%}-{b.high:.0%}", b.count, f"{b.predicted:.0%}", f"{b.actual:.0%}") for b in model.bands)
    print_table(("BAND", "DECISIONS", "CALIBRATION PREDICTED", "ACCEPTED"), bands)
    if strongest := model.strongest(_FEATURES_SHOWN):
        say("")
        shifts = [(f"{weight:+.2f}", calibration_report.feature_label(name)) for name, weight in strongest]
        print_table(("SHIFT", "FOR"), shifts)
