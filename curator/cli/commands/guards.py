import os
from argparse import Namespace
from pathlib import Path

from curator.audit.stale_guards import is_gone
from curator.audit.tree import Tree
from curator.base.errors import CuratorError, UsageError
from curator.base.guard import BLOCK, REMIND, Guard
from curator.cli.command import Parser, add_json, command, open_scope, open_to_change, target_named, working_folder
from curator.cli.guard_output import offer_the_hook, replay_json
from curator.cli.output import print_diff, print_json, print_replay, print_table, print_written, say, warn
from curator.guards import attempts, files, making
from curator.guards.tally import tallies
from curator.reports.guard_effect import guard_json
from curator.review import deciding, guard_changes
from curator.workspace import Workspace

_EXAMPLES = (
    "guards",
    "guards try --command 'npm install'",
    "guards add 'Use pnpm, never npm.' --command 'npm install' --mode block",
    "guards add 'Run `make lint` before you commit.' --command 'git commit' --unless 'make lint'",
    "guards remove 5c0e",
)


def add_arguments(parser: Parser) -> None:
    parser.add_argument("action", nargs="?", choices=("list", "add", "remove", "try"), default="list")
    parser.add_argument("subject", nargs="?", default="", metavar="RULE|ID", help="a rule's text, or a guard's id")
    trigger = parser.add_mutually_exclusive_group()
    trigger.add_argument("--command", default="", help="a program, and words that its arguments include")
    trigger.add_argument("--path", default="", metavar="GLOB", help="edited files, from the top of the repository")
    parser.add_argument(
        "--mode", choices=(REMIND, BLOCK), help="stop a session's first such call (the default), or all"
    )
    parser.add_argument("--unless", default="", metavar="COMMAND", help="stay silent if this ran since the last edit")
    parser.add_argument("--personal", action="store_true", help="add it for you alone, in all your projects")
    parser.add_argument("--target", default="", metavar="PATH", help="the file for a rule that is not written yet")
    add_json(parser)


@command(*_EXAMPLES, arguments=add_arguments)
def run(options: Namespace) -> None:
    """List, try, add or remove the guards, which stop an agent just before it breaks a rule."""
    is_change = options.action in ("add", "remove")
    if is_change and not options.subject:
        raise UsageError(f"Say which {'rule to guard' if options.action == 'add' else 'guard to remove'}.")
    with open_to_change(options, f"{options.action} a guard") if is_change else open_scope(options) as scope:
        {"list": _list, "add": _add, "remove": _remove, "try": _try}[options.action](scope.project(), options)


def _list(workspace: Workspace, options: Namespace) -> None:
    found, problems = tallies(workspace.project.root, files.in_force(workspace.root)), files.problems(workspace.root)
    if options.json:
        print_json([guard_json(tally) | {"file": entry.file.name, "line": entry.line} for entry, tally in found])
    elif found:
        rows = [
            (e.guard.id, "team" if e.file.root else "you", t.fired, e.guard.described, e.guard.rule) for e, t in found
        ]
        print_table(("ID", "FOR", "FIRED", "GUARD", "RULE"), rows)
        offer_the_hook(workspace, may_ask=False)
    elif not problems:
        warn("There is no guard yet. Add one to a proposal in the app, or with `curator guards add`.")
    for problem in problems:
        warn(f"Warning: {problem}")


def _add(workspace: Workspace, options: Namespace) -> None:
    guard = _typed(workspace, options, deciding.validate_rule_text(options.subject, "The rule"))
    target = target_named(workspace, options.target) if options.target else ""
    print_written(workspace, *guard_changes.add(workspace, guard, options.personal, target), options.json)
    if not options.json:
        print_replay(attempts.try_out(workspace, guard))
    if guard.path and not options.personal and is_gone(guard, Tree(workspace.root)):
        warn(f"Warning: `{guard.path}` matches no file, so `curator audit --check` will fail.")
    offer_the_hook(workspace, may_ask=not options.json)


def _remove(workspace: Workspace, options: Namespace) -> None:
    decision, plan = guard_changes.remove(workspace, guard_changes.named(workspace, options.subject))
    if options.json:
        print_written(workspace, decision, plan, as_json=True)
    else:
        print_diff(plan.diff)
        warn("The guard is removed, and its rule stays. `curator undo` brings it back.")


def _try(workspace: Workspace, options: Namespace) -> None:
    """A trigger, a guard, a rule, or with none of them every guard."""
    if options.command or options.path:
        guards = [_typed(workspace, options, options.subject or "(no rule yet)")]
    elif options.subject:
        guards = [_named(workspace, options)]
    elif not (guards := [entry.guard for entry in files.in_force(workspace.root)]):
        raise UsageError("There is no guard to try. Give a trigger, with --command or --path.")
    replays = [attempts.try_out(workspace, guard) for guard in guards]
    if options.json:
        print_json(list(map(replay_json, replays)))
        return
    for replay in replays:
        say(replay.guard.described)
        print_replay(replay)


def _named(workspace: Workspace, options: Namespace) -> Guard:
    try:
        return guard_changes.named(workspace, options.subject).guard
    except CuratorError:
        if making.suggested_by(options.subject) is None:
            raise UsageError(
                f"`{options.subject}` names no guard. To try a trigger, use --command or --path."
            ) from None
        return _typed(workspace, options, options.subject)


def _typed(workspace: Workspace, options: Namespace, rule: str) -> Guard:
    fields = {"rule": rule, "command": options.command, "path": _from_the_top(workspace, options.path)}
    if not (options.command or options.path):
        if (suggested := making.suggested_by(rule)) is None:
            raise UsageError("No trigger follows from that rule. Give one, with --command or --path.")
        fields = suggested.fields
    return making.from_fields(
        fields | {name: value for name in ("mode", "unless") if (value := getattr(options, name))}
    )


def _from_the_top(workspace: Workspace, typed: str) -> str:
    """A shell completes a path from the current folder, or from the root of the disk."""
    full = Path(os.path.realpath(working_folder() / typed))
    if typed.startswith(("./", "../", "/")) and full.is_relative_to(workspace.root):
        inside = full.relative_to(workspace.root).as_posix()
        return inside if "/" in inside else f"/{inside}"
    return typed
