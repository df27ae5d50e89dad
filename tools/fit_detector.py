"""Fits the instruction detector's weights and thresholds to labelled prompts, and measures it on unseen sources.

Each line of the file is JSON with `text`, `label` ("durable" or anything else), `source` and, optionally, `stratum`
("random" unless it is "enriched"). docs/maintainers/detection.md describes the method.
"""

import argparse
import hashlib
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from curator.base.records import Strength
from curator.scoring.logistic import sigmoid
from curator.signals.instructions.detector import explain
from curator.signals.instructions.model import WEIGHTS_FILE, Model, may_be_clear, read_model
from curator.signals.kinds import FRAGMENT

PRIORS_FILE = Path(__file__).with_name("detector_priors.toml")
EXAMPLES_FILE = Path(__file__).with_name("detector_examples.jsonl")
GROUPS = ("durable", "random", "enriched")
# The greatest share of randomly drawn other prompts that may reach a strength.
LIMITS = {Strength.BORDERLINE: 0.006, Strength.CLEAR: 0.0015}
MARGIN = 0.75  # of each limit is spent, since new sources bring more false alarms than the fitted ones
BASE_RATE = 0.018
EXAMPLE_WEIGHT = 0.3  # written examples are tidier than real prompts, and must not outvote them
PULL = 3.0
FOLDS = 5
STEPS = 200
FAINT_GAP = 1.0


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    group: str
    source: str
    lang: str
    weight: float
    clauses: tuple[frozenset[str], ...]  # the features of each clause that could carry a rule


def read_rows(path: Path, weight: float = 1.0) -> list[Row]:
    rows = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            text, label, source = record["text"], record["label"], str(record["source"])
            verdicts = explain(text)
        except (ValueError, KeyError, TypeError) as error:
            raise SystemExit(f"{path}:{number}: expected JSON with text, label and source ({error!r})") from error
        group = "durable" if label == "durable" else "enriched" if record.get("stratum") == "enriched" else "random"
        readable = [v for v in verdicts if not (v.signal and FRAGMENT in v.signal.features)]
        clauses = [frozenset(v.features) for v in readable if v.features and "no_object" not in v.features]
        rows.append(Row(text, group, source, record.get("lang", "en"), weight, tuple(clauses)))
    return rows


def shuffled_sources(rows: Sequence[Row], seed: str) -> list[str]:
    return sorted({row.source for row in rows}, key=lambda name: hashlib.sha256(f"{seed}:{name}".encode()).hexdigest())


def best_clause(clauses: Sequence[frozenset[str]], weights: Mapping[str, float]) -> tuple[float, frozenset[str]]:
    scored = ((math.fsum(weights.get(name, 0.0) for name in clause), clause) for clause in clauses)
    return max(scored, key=lambda pair: pair[0], default=(-math.inf, frozenset()))


def fit_weights(rows: Sequence[Row], priors: Mapping[str, float]) -> dict[str, float]:
    """Logistic regression on each prompt's best clause, with an L2 pull to the priors, whose signs are kept."""
    weights, bias = defaultdict(float, priors), -3.0
    squares: defaultdict[str, float] = defaultdict(lambda: 1.0)
    rows = [row for row in rows if row.clauses]
    for _ in range(STEPS):
        slopes: defaultdict[str, float] = defaultdict(float)
        for row in rows:
            score, clause = best_clause(row.clauses, weights)
            error = row.weight * (sigmoid(score + bias) - (row.group == "durable"))
            for name in ("", *clause):
                slopes[name] += error
        for name, slope in slopes.items():
            prior = priors.get(name, 0.0)
            slope += PULL * (weights[name] - prior) if name else 0.0
            squares[name] += slope * slope
            step = 0.3 * slope / math.sqrt(squares[name])  # AdaGrad, since some features are rare
            if name:
                weights[name] = weights[name] - step if (weights[name] - step) * prior >= 0 else 0.0
            else:
                bias -= step
    return {name: round(weight, 2) for name, weight in weights.items()}


def fit_thresholds(rows: Sequence[Row], weights: Mapping[str, float]) -> dict[Strength, float]:
    """The lowest thresholds that keep within the limits. Only real prompts show how common a false alarm is."""
    others = [row for row in rows if row.weight == 1 and row.group != "durable"]
    drawn = [row for row in others if row.group == "random"] or others
    found = {}
    for strength, limit in LIMITS.items():
        eligible = ([each for each in row.clauses if strength < Strength.CLEAR or may_be_clear(each)] for row in drawn)
        scores = sorted((max(best_clause(clauses, weights)[0], -10.0) for clauses in eligible), reverse=True)
        found[strength] = round(scores[int(MARGIN * limit * len(scores))] + 0.05, 2)
    return found


def fitted(rows: Sequence[Row]) -> Model:
    weights = fit_weights(rows, read_model(PRIORS_FILE).weights)
    found = fit_thresholds(rows, weights)
    return Model(weights, {Strength.FAINT: round(found[Strength.BORDERLINE] - FAINT_GAP, 2), **found})


def judged(rows: Iterable[Row], model: Model) -> list[tuple[Row, int]]:
    """Each prompt with the strength that it reaches, or 0."""
    return [(row, max((v.signal.strength for v in explain(row.text, model) if v.signal), default=0)) for row in rows]


def cross_validate(rows: Sequence[Row], examples: Sequence[Row], seed: str) -> list[tuple[Row, int]]:
    sources = shuffled_sources(rows, seed)
    results = []
    for fold in range(min(FOLDS, len(sources))):
        unseen = set(sources[fold::FOLDS])
        model = fitted([*(row for row in rows if row.source not in unseen), *examples])
        results += judged((row for row in rows if row.source in unseen), model)
    return results


def report(name: str, results: Sequence[tuple[Row, int]]) -> None:
    totals = Counter(row.group for row, _ in results)
    for tier, strength in (("queue", Strength.BORDERLINE), ("high-signal", Strength.CLEAR)):
        hits = Counter(row.group for row, reached in results if reached >= strength)
        shares = {group: hits[group] / totals[group] for group in GROUPS if totals[group]}
        cells = [f"{shares[g]:.2%} ({hits[g]}/{totals[g]})" if g in shares else "-" for g in GROUPS]
        true = BASE_RATE * shares.get("durable", 0.0)
        precision = f"{true / (true + (1 - BASE_RATE) * shares['random']):.0%}" if shares.get("random") else "-"
        print(f"| {name} | {tier} | {' | '.join(cells)} | {precision} |")


def write_weights(model: Model, path: Path) -> None:
    """The priors' file with the fitted numbers, so that its order and headings stay."""
    values = model.weights | {strength.name.lower(): least for strength, least in model.thresholds.items()}
    body = PRIORS_FILE.read_text(encoding="utf-8").partition("\n\n")[2]
    body = re.sub(r"^(\w+) = .*", lambda match: f"{match[1]} = {values[match[1]]}", body, flags=re.M)
    path.write_text(f"# Written by tools/fit_detector.py. Change tools/detector_priors.toml instead.\n\n{body}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="labelled prompts, as JSON lines")
    parser.add_argument("--seed", default="curator-1", help="orders the sources into folds")
    parser.add_argument(
        "--hold-out", action="store_true", help="fit without a third of the sources, and measure on them"
    )
    parser.add_argument(
        "--write", nargs="?", type=Path, const=WEIGHTS_FILE, help="save the weights, by default in place"
    )
    options = parser.parse_args()
    for missing in (path for path in options.files if not path.is_file()):
        parser.error(f"{missing} is not a file")
    everything = [row for path in options.files for row in read_rows(path)]
    examples = read_rows(EXAMPLES_FILE, EXAMPLE_WEIGHT)
    sources = shuffled_sources(everything, options.seed)
    held = set(sources[: round(len(sources) / 3)] if options.hold_out else ())
    rows = [row for row in everything if row.source not in held]
    if len({row.source for row in rows if row.group != "durable"}) < FOLDS:
        parser.error(f"cross-validation needs other prompts from at least {FOLDS} sources")

    print("| Prompts | Tier | Durable found | Random others | Others with cue words | Precision |\n" + "|---" * 6 + "|")
    report("Cross-validated", cross_validate(rows, examples, options.seed))
    model = fitted([*rows, *examples])
    if held:
        report("Held-out sources", judged((row for row in everything if row.source in held), model))
    report("Examples in English (fitted)", judged((row for row in examples if row.lang == "en"), model))
    report("Examples in other languages (fitted)", judged((row for row in examples if row.lang != "en"), model))
    if options.write:
        write_weights(model, options.write)


if __name__ == "__main__":
    main()
