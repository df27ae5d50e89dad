from argparse import BooleanOptionalAction, Namespace

from curator.base import diffs, project_flags
from curator.base.checkout import shown
from curator.base.errors import UsageError
from curator.base.project_flags import Flag
from curator.cli import drafter_setup
from curator.cli.command import Parser, command, open_to_change
from curator.cli.commands.import_ import import_history
from curator.cli.output import ask, confirm, is_interactive, print_diff, say, warn
from curator.drafter import consent, reading
from curator.hosts import registration
from curator.hosts.base import Host, titles
from curator.hosts.registry import DRAFTERS, HOSTS
from curator.setup import earlier_work, installing, launcher
from curator.workspace import Workspace


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--host", action="append", choices=list(HOSTS), help="this host, installed or not; repeatable")
    parser.add_argument("--shared", action="store_true", help="also write project hooks that a team can commit")
    parser.add_argument("--reflect", action=BooleanOptionalAction, help="ask the agent for another turn after a lesson")
    parser.add_argument("--guards", action=BooleanOptionalAction, help="check each command and edit against the guards")
    parser.add_argument("--store", action=BooleanOptionalAction, help="with --no-store, keep only what `learn` submits")
    parser.add_argument("--import", action="store_true", dest="imports", help="import this project's history too")
    parser.add_argument("--drafter", choices=[*DRAFTERS], help="let this CLI read your sessions; it spends your quota")
    parser.add_argument("--yes", "-y", action="store_true", help="confirm the hooks and files")


@command("init", "init --host claude --reflect --yes", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Enable this project, register hooks and create missing guidance."""
    if options.store is False and options.imports:
        raise UsageError("--no-store keeps no sessions, so it cannot go with --import.")
    with open_to_change(options, "set curator up") as scope:
        workspace = scope.project()
        hosts = installing.hosts_to_set_up(options.host or ())
        setup = installing.plan(workspace, hosts, options.shared, options.guards)
        steps = setup.steps
        _announce(workspace, hosts, steps)
        for reason in dict.fromkeys(setup.left_out):
            warn(f"Warning: {reason}")
        confirm("Go ahead?", options.yes or (not steps and project_flags.is_on(workspace.project.path, Flag.ENABLED)))
        installing.carry_out(workspace, steps, options.reflect, options.store)
        for step in steps:
            say(f"Wrote {shown(step.change.path)}")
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
    project, state = workspace.project.path, "Capture is on."
    if project_flags.is_on(project, Flag.NO_STORE):
        state = "Only what `curator learn` submits is stored."
    say(f"{state} Reflection is on." if project_flags.is_on(project, Flag.REFLECT) else state)
    if guarding := registration.guarding_hosts():
        say(f"Guards are on in {titles(guarding)}.")
    if options.guards and (unable := [host for host in hosts if not host.can_guard]):
        warn(f"Guards do not work in {titles(unable)}.")
    is_offered = earlier_work.is_worth_offering(workspace)
    may_ask = is_offered and not options.yes and is_interactive()
    if options.imports or (may_ask and ask("Import this project's past sessions?", True)):
        import_history(workspace)
    elif is_offered:
        say("`curator import` reads this project's past sessions.")
    _settle_drafter(workspace, hosts, options)
    for host in hosts:
        if host.step_after_init:
            say(f"Left to you: {host.step_after_init}")
    say("Work as usual, then run `curator` to review. `curator doctor` checks the set-up.")


def _settle_drafter(workspace: Workspace, hosts: list[Host], options: Namespace) -> None:
    """After any import, so that the price covers it. `--yes` is no consent to spend quota."""
    has_sessions = not project_flags.is_on(workspace.project.path, Flag.NO_STORE)
    if options.drafter:
        drafter_setup.name_drafter(workspace, HOSTS[options.drafter], may_ask=is_interactive() and not options.yes)
    elif has_sessions and not consent.is_settled(workspace.config) and not consent.was_asked():
        if is_interactive() and not options.yes:
            drafter_setup.offer_drafter(workspace, hosts)
        elif workspace.config.has_drafter:
            say(drafter_setup.WITHOUT_PROSE)
        else:
            drafter_setup.recommend_drafter(workspace)
    if workspace.config.has_drafter and reading.unread_ids(workspace, limit=1):
        say("`curator draft` reads the unread sessions now.")
