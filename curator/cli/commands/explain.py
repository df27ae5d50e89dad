from argparse import Namespace
from typing import Any

from curator.base.records import Strength
from curator.cli.command import Parser, add_json, command
from curator.cli.output import print_json, say
from curator.hosts.machine_text import human_text
from curator.signals.instructions import detector
from curator.signals.kinds import FRAGMENT, rule_for

_VERDICTS = {
    Strength.CLEAR: "an explicit rule: queued in the high tier",
    Strength.BORDERLINE: "a borderline instruction: queued for review",
    Strength.FAINT: "passed over, and queued if it returns",
    None: "not an instruction",
}


def _is_a_fragment(verdict: detector.ClauseVerdict) -> bool:
    return verdict.signal is not None and FRAGMENT in verdict.signal.features


def add_arguments(parser: Parser) -> None:
    parser.add_argument("text", metavar="TEXT", help="a prompt")
    add_json(parser)


@command("explain 'no, we use pnpm here'", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Say why a prompt is or is not an instruction."""
    typed = human_text(options.text)
    clauses: list[dict[str, Any]] = [
        {
            "clause": verdict.clause,
            "features": dict(sorted(verdict.features.items(), key=lambda item: -item[1])),
            "score": verdict.score,
            "strength": verdict.strength.name.lower() if verdict.strength else None,
            "verdict": _VERDICTS[verdict.strength] + _is_a_fragment(verdict) * "; its wording cannot stand alone",
            "rule": rule_for(verdict.signal, "") if verdict.signal else "",
        }
        for verdict in detector.explain(typed)
    ]
    limits = {strength.name.lower(): least for strength, least in detector.thresholds().items()}
    if options.json:
        print_json({"clauses": clauses, "thresholds": limits})
        return
    if not clauses:
        say("There is no prose in this that a human typed, so it is not an instruction.")
    for each in clauses:
        say(f'"{each["clause"]}"', *(f"  {weight:+5.2f}  {name}" for name, weight in each["features"].items()))
        say(f"  {each['score']:5.2f}  {each['verdict']}")
        say(f"  Rule: {each['rule']}\n" if each["rule"] else "")
    thresholds = ", ".join(f"{name} {least:g}" for name, least in limits.items())
    say(f"Thresholds: {thresholds}. A session's context adds features.")
