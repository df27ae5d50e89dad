"""`init`, `disable` and `uninstall`."""

from argparse import Namespace

from curator.base import diffs, project_flags
from curator.base.checkout import shown
from curator.base.errors import CuratorError, UsageError
from curator.cli.commands.importing import import_history
from curator.cli.opening import open_to_change
from curator.cli.output import ask, confirm, is_interactive, print_diff, say, warn
from curator.hosts.base import Host, titles
from curator.hosts.registry import HOSTS, all_hosts, is_installed
from curator.setup import installing, launcher
from curator.workspace import Workspace


def init(options: Namespace) -> None:
    if options.store is False and options.imports:
        raise UsageError("--no-store keeps no sessions, so it cannot go with --import.")
    hosts = [HOSTS[name] for name in dict.fromkeys(options.host or ())] or list(filter(is_installed, all_hosts()))
    with open_to_change(options, "set curator up") as scope:
        workspace = scope.project()
        if not hosts:
            raise CuratorError(f"None of {titles(all_hosts())} was found. Name one with --host.")
        steps = installing.plan(workspace, hosts, options.shared)
        _announce(workspace, hosts, steps)
        confirm("Go ahead?", options.yes or (not steps and project_flags.is_on(workspace.project.path, "enabled")))
        installing.carry_out(workspace, steps, options.reflect, options.store)
        for step in steps:
            say(f"Wrote {shown(step.change.path)}")
        if options.drafter:
            from curator.config.edit import set_user_value

            say(f"Wrote {shown(set_user_value('drafter.host', options.drafter))}")
        _conclude(workspace, hosts, options)


def _announce(workspace: Workspace, hosts: list[Host], steps: list[installing.Step]) -> None:
    say(f"curator will record {titles(hosts)} sessions in {shown(workspace.project.root)}.")
    if steps:
        say(f"Its hooks run {shown(launcher.path())}. It will write:")
    for step in steps:
        change = step.change
        say(f"  {shown(change.path)}: {step.purpose}")
        if change.before is not None and change.path.suffix == ".md" and change.path.is_relative_to(workspace.root):
            print_diff(diffs.unified(change, change.path.relative_to(workspace.root).as_posix()))


def _conclude(workspace: Workspace, hosts: list[Host], options: Namespace) -> None:
    project = workspace.project.path
    is_storing = not project_flags.is_on(project, "no-store")
    reflection = " Reflection is on." * project_flags.is_on(project, "reflect")
    say(f"Capture is on.{reflection}" if is_storing else f"Only what `curator learn` submits is stored.{reflection}")
    is_offered = is_storing and not project_flags.is_on(project, "imported")
    if options.imports or (
        is_offered and not options.yes and is_interactive() and ask("Import this project's past sessions?", True)
    ):
        import_history(workspace)
    elif is_offered:
        say("`curator import` reads this project's past sessions.")
    for host in hosts:
        if host.step_after_init:
            say(f"Left to you: {host.step_after_init}")
    say("Work as usual, then run `curator` to review. `curator doctor` checks the set-up.")


def disable(options: Namespace) -> None:
    with open_to_change(options, "disable capture") as scope:
        installing.disable(scope.project().project.path)
        say(
            f"Capture is off in {shown(scope.project().project.root)}. What is stored stays; "
            "`curator init` turns it on again."
        )


def uninstall(options: Namespace) -> int:
    with open_to_change(options, "uninstall curator") as scope:
        changed, problems = installing.uninstall(scope.project().root if options.shared else None)
        for path in changed:
            say(f"Removed curator from {shown(path)}")
        if not changed and not problems:
            say("No host had curator's hooks.")
        for project in project_flags.known_projects():
            if project_flags.is_on(project, "enabled"):
                installing.disable(project)
                say(f"Capture has stopped in {shown(project)}")
        say(f"The store stays in {shown(launcher.path().parent)}.")
    for problem in problems:
        warn(f"curator: {problem}")
    return int(bool(problems))
