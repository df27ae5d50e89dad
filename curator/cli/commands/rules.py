"""`rules` and `audit`."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curator.base import clock, locations
from curator.base.errors import CuratorError
from curator.base.records import Proposal
from curator.base.text import counted, one_line
from curator.cli.commands.reading import print_card
from curator.cli.opening import open_scope, open_to_change, working_folder
from curator.cli.output import print_json, say, warn
from curator.review import cards

if TYPE_CHECKING:
    from curator.audit.finding import Finding
    from curator.reports.effect import RuleEffect


def rules(options: Namespace) -> None:
    from curator.reports.effect import rule_effects, take_offer

    with open_to_change(options, "queue a rule's fix") if options.propose else open_scope(options) as scope:
        found = [(w, effect) for w in scope.workspaces() if w.root.is_dir() for effect in rule_effects(w)]
        if options.propose:
            if not (named := [pair for pair in found if pair[1].id == options.propose]):
                raise CuratorError(f"No rule has the id `{options.propose}`. `curator rules` lists them.")
            print_card(scope, cards.card_of(scope, take_offer(*named[0])), options.json)
        elif options.json:
            print_json([_rule_json(effect, workspace.project.root) for workspace, effect in found])
        elif not found:
            warn("No rule has been accepted yet, and no correction has repeated an existing one.")
        else:
            for workspace, effect in found:
                _print_rule(effect, "" if scope.project_id else f"{workspace.project.name}: ")


def _rule_json(effect: "RuleEffect", project: str) -> dict[str, Any]:
    names = (
        "id text target state repeats_before repeats_since sessions_before sessions_since by_hand verdict causes offer"
    )
    return {
        **{name: getattr(effect, name) for name in names.split()},
        "since": clock.iso(effect.since),
        "project": project,
    }


def _print_rule(effect: "RuleEffect", project: str) -> None:
    origin = "written by hand" if effect.by_hand else "accepted"
    before, since = (
        f"{effect.repeats_before} of {effect.sessions_before}",
        f"{effect.repeats_since} of {effect.sessions_since}",
    )
    say(
        f"{effect.id}  {one_line(effect.text)}",
        f"  {project}{effect.target}, {origin} {clock.date(effect.since)}, {effect.state}",
    )
    say(
        f"  Came up in {before} sessions before, and {since} since: {effect.verdict}.",
        *(f"  {cause}" for cause in effect.causes),
    )
    say(*[f"  `curator rules --propose {effect.id}` proposes to {effect.offer} it."] * bool(effect.offer), "")


def audit(options: Namespace) -> int:
    if options.check:
        findings = _without_the_store()
        _print_findings(findings, [None] * len(findings), options.json)
        return int(bool(findings))
    from curator.audit import cleanup

    with open_scope(options) as scope:
        findings = cleanup.findings_of(scope.project())
        _print_findings(findings, cleanup.queue_fixes(scope.project(), findings), options.json)
    return 0


def _without_the_store() -> "list[Finding]":
    """The same on every machine, as CI needs."""
    from curator.audit.run import audit as run_audit
    from curator.config.load import load_config
    from curator.guidance.index import Guidance, Layout

    checkout, project = map(Path, locations.locate(str(working_folder())) or (working_folder(),) * 2)
    return run_audit(Guidance(checkout, (), Layout.of(load_config(project, checkout))))


def _print_findings(findings: "list[Finding]", queued: list[Proposal | None], as_json: bool) -> None:
    pairs = [(f, p.id if p and p.status == "pending" else None) for f, p in zip(findings, queued, strict=True)]
    if as_json:
        print_json(
            [
                {
                    "kind": f.kind,
                    "file": f.target,
                    "line": f.line,
                    "message": f.message,
                    "evidence": f.evidence,
                    "proposal": id_,
                }
                for f, id_ in pairs
            ]
        )
        return
    for finding, proposal in pairs:
        say(
            f"{finding.target}:{finding.line}: {finding.kind}: {finding.message}"
            + f" (proposal {proposal})" * bool(proposal)
        )
        if finding.evidence:
            say(f"    {one_line(finding.evidence, 200)}")
    fixes = len({proposal for _, proposal in pairs if proposal})
    waiting = f" {counted(fixes, 'fix', 'fixes')} queued: run `curator` to review." * bool(fixes)
    warn(f"{counted(len(findings), 'finding')}.{waiting}" if findings else "Nothing is stale.")
