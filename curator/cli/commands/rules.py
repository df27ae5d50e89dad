from argparse import Namespace
from typing import Any

from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.text import one_line
from curator.cli.command import Parser, add_listing, command, open_scope, open_to_change
from curator.cli.output import print_json, print_proposal, say, warn
from curator.reports.effect import RuleEffect, queue_offer, rule_effects


def add_arguments(parser: Parser) -> None:
    add_listing(parser)
    parser.add_argument("--propose", metavar="ID", help="queue the move or rewording that this rule is offered")


@command("rules", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Say whether each accepted rule worked."""
    with open_to_change(options, "queue a rule's fix") if options.propose else open_scope(options) as scope:
        found = [(w, effect) for w in scope.workspaces() if w.root.is_dir() for effect in rule_effects(w)]
        if options.propose:
            named = [(workspace, effect) for workspace, effect in found if effect.id == options.propose]
            if not named:
                raise CuratorError(f"No rule has the id `{options.propose}`. `curator rules` lists them.")
            print_proposal(scope, queue_offer(*named[0]), options.json)
        elif options.json:
            print_json([_rule_json(effect, workspace.project.root) for workspace, effect in found])
        elif not found:
            warn("No rule has been accepted yet, and no correction has repeated an existing one.")
        else:
            for workspace, effect in found:
                _print_rule(effect, "" if scope.project_id else f"{workspace.project.name}: ")


def _rule_json(effect: RuleEffect, project: str) -> dict[str, Any]:
    names = ["id", "text", "target", "state", "repeats_before", "repeats_since", "sessions_before", "sessions_since"]
    names += ["by_hand", "verdict", "causes", "offer"]
    rest = {"since": clock.iso(effect.since), "project": project, "guards": [each.as_json for each in effect.guards]}
    return {name: getattr(effect, name) for name in names} | rest


def _print_rule(effect: RuleEffect, project: str) -> None:
    origin = "written by hand" if effect.by_hand else "accepted"
    before = f"{effect.repeats_before} of {effect.sessions_before}"
    since = f"{effect.repeats_since} of {effect.sessions_since}"
    say(f"{effect.id}  {one_line(effect.text)}")
    say(f"  {project}{effect.target}, {origin} {clock.date(effect.since)}, {effect.state}")
    say(f"  Came up in {before} sessions before, and {since} since: {effect.verdict}.")
    for label, fact in (fact for guard in effect.guards for fact in guard.facts):
        say(f"  {label.capitalize()}: {fact}.")
    for cause in effect.causes:
        say(f"  {cause}")
    if effect.offer:
        say(f"  `curator rules --propose {effect.id}` proposes to {effect.offer} it.")
    say("")
