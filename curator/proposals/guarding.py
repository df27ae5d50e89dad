"""The guard that goes with a proposal, as a part of what accepting it would write."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from curator.base import diffs
from curator.base.errors import CuratorError
from curator.base.guard import Guard
from curator.base.records import CLEANUP, Edit, Guarding, Proposal
from curator.guards import files, making
from curator.guards.files import GuardFile
from curator.guidance import routing
from curator.guidance.plans import Plan
from curator.markdown import inline
from curator.redaction.redact import holds_secret
from curator.workspace import Workspace


def require_guardable(proposal: Proposal) -> None:
    if proposal.kind == CLEANUP or proposal.action == Edit.UNGUARD:
        raise CuratorError("This proposal adds no rule, so it takes no guard.")


def guard_alone(workspace: Workspace, proposal: Proposal) -> Plan:
    """Adding or removing the guard of a rule that stays as it is."""
    file = GuardFile.for_rule_in(proposal.target, workspace.root)
    if proposal.action == Edit.GUARD:
        guard = making.from_line(proposal.shown_text, proposal.trigger)
        change = file.change(add=[guard])
    else:
        guard, change = None, file.change(remove=held_for(file, proposal))
    if change.before == change.after:
        raise CuratorError(f"{file.name} {'already has' if guard else 'no longer has'} that guard.")
    diff = diffs.unified(change, file.name)
    if any(line.startswith("-") and holds_secret(line[1:]) for line in diff.splitlines()):
        raise CuratorError(
            f"That guard seems to hold a secret, which undo would have to keep. Edit {file.name} by hand."
        )
    return Plan(file.name, "", proposal.headline, (change,), diff, guard=guard)


def held_for(file: GuardFile, proposal: Proposal) -> list[Guard]:
    held = (entry.guard for entry in file.read()[0])
    return [guard for guard in held if (guard.rule, guard.described) == (proposal.text, proposal.trigger)]


def with_guard(workspace: Workspace, proposal: Proposal, plan: Plan) -> Plan:
    guard = _guard_for(proposal, inline.without_supersedes(plan.text))
    is_wanted = proposal.guarding == Guarding.ON
    if is_wanted and guard is None:
        raise CuratorError("No trigger follows from this rule. Give its guard one, such as `npm install`, or drop it.")
    if guard and (is_wanted or (proposal.guarding == Guarding.UNCHOSEN and workspace.has_guards_on)):
        try:
            plan = _adding(plan, guard, GuardFile.for_rule_in(plan.target, workspace.root), is_wanted)
        except CuratorError as error:
            if is_wanted:
                raise
            plan = replace(plan, warnings=(*plan.warnings, f"It gets no guard. {error}"))
    else:
        plan = replace(plan, suggested_guard=guard)
    return replace(plan, warnings=(*plan.warnings, *_cautions(workspace, plan)))


def _guard_for(proposal: Proposal, rule: str) -> Guard | None:
    if proposal.trigger and proposal.guarding == Guarding.ON:
        return making.from_line(rule, proposal.trigger)
    with suppress(CuratorError):
        if proposal.trigger:
            return making.from_line(rule, proposal.trigger)
    guard = making.suggested_by(rule) if proposal.action == Edit.ADD and proposal.kind != CLEANUP else None
    # A command's guard holds in every folder.
    return None if guard and guard.command and any(path.endswith("/") for path in proposal.paths) else guard


def _adding(plan: Plan, guard: Guard, file: GuardFile, is_wanted: bool) -> Plan:
    if not is_wanted and any(entry.guard.described == guard.described for entry in file.read()[0]):
        return plan
    change = file.change(add=[guard])
    if change.before == change.after:
        return plan
    return replace(
        plan, changes=(*plan.changes, change), diff=plan.diff + diffs.unified(change, file.name), guard=guard
    )


def _cautions(workspace: Workspace, plan: Plan) -> Iterator[str]:
    guidance = workspace.guidance
    page = guidance.layout.guarded_page
    if plan.target == page and plan.only_adds and not plan.guard:
        yield f"Nothing links {page}, so without a guard the rule reaches no agent."
    elif (plan.guard or plan.suggested_guard) and plan.only_adds and _is_over_budget(workspace, plan):
        yield f"With a guard and the target {page}, it would cost no line of {plan.target}."
    if not plan.only_adds and (entries := files.in_force(workspace.root)):
        yield from _outdated(plan, entries)


def _outdated(plan: Plan, entries: list[files.Entry]) -> Iterator[str]:
    changes = plan.changes[:-1] if plan.guard else plan.changes
    before, after = _said_in([each.before for each in changes]), _said_in([each.after for each in changes])
    for entry in entries:
        if (rule := entry.guard.rule.rstrip(".")) in before and rule not in after:
            yield f"A guard still gives the old rule. `curator guards remove {entry.guard.id}` takes it away."


def _is_over_budget(workspace: Workspace, plan: Plan) -> bool:
    lines = (plan.changes[0].after or b"").count(b"\n")
    return lines > workspace.guidance.layout.line_budget and plan.target == routing.main_file(workspace.guidance)


def _said_in(contents: list[bytes | None]) -> str:
    lines = b"\n".join(filter(None, contents)).decode(errors="replace").splitlines()
    return inline.flat(" ".join(map(inline.without_supersedes, lines)))
