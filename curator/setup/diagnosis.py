"""Proof that capture works, and that each host loads the guidance."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from curator.base import checkout, clock, gate, log, project_flags, state_files
from curator.base.checkout import shown
from curator.base.errors import CuratorError
from curator.base.state_files import store_path
from curator.base.text import counted
from curator.drafter.status import DrafterStatus, missing_program, status_of
from curator.guards import files as guard_files
from curator.guidance import cautions, routing
from curator.guidance.index import Guidance, GuidanceFile
from curator.hosts import registration
from curator.hosts.base import HOOK_EVENTS, HOOK_MARKER, Fault, HookEvent, Host, Loading
from curator.hosts.registry import all_hosts, is_installed
from curator.hosts.unread import Unread
from curator.markdown import links
from curator.setup import earlier_work, installing, launcher
from curator.setup.rehearsal import rehearse
from curator.store import sessions, soundness
from curator.team import files as team_files
from curator.workspace import Workspace

_SETTLING_SECONDS = 300
_SESSIONS_SAMPLED = 5


@dataclass(slots=True)
class HostReport:
    host: str
    title: str
    registered: bool = False
    approved: bool = False
    rehearsed: bool = False
    guards: bool = False
    last_capture: float = 0.0
    unsupplied_sessions: list[str] = field(default_factory=list)
    # Of its latest sessions' records, how many the reader did not understand.
    unread_records: int = 0
    # When the host loads each guidance file.
    guidance: dict[str, str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    # What is worth knowing, and no fault.
    notes: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Report:
    project: str
    enabled: bool
    interpreter: str
    store: str
    log: str
    hosts: list[HostReport]
    faults: list[Fault]
    drafter: DrafterStatus

    @property
    def ok(self) -> bool:
        return not self.faults and not any(host.faults for host in self.hosts)


def examine(workspace: Workspace) -> Report:
    """Damage to the store is raised, so that it is repaired."""
    soundness.require_sound(workspace.store)
    hosts = [host for host in all_hosts() if shutil.which(host.name) or _has_hooks(host)]
    enabled = project_flags.is_on(workspace.project.path, project_flags.Flag.ENABLED)
    faults = list(_general_faults(workspace, enabled))
    if not hosts:
        faults.append(Fault("No agent CLI was found, and no hooks are registered.", "Run `curator init --host NAME`."))
    reports = [_examine_host(workspace, host) for host in hosts]
    interpreter = launcher.recorded("python")
    drafter = status_of([workspace], workspace.config)
    faults += _drafter_faults(workspace, drafter)
    return Report(
        workspace.project.root, enabled, interpreter, str(store_path()), str(log.path()), reports, faults, drafter
    )


def _drafter_faults(workspace: Workspace, status: DrafterStatus) -> Iterator[Fault]:
    if program := missing_program(workspace.config):
        yield Fault(f"The drafter, `{program}`, is not on the PATH.", "Install it, or name another drafter.")
    if status.drafter and status.unread and status.last_run and status.last_run.failure:
        yield Fault("The drafter's last run failed.", "Mend the cause, then run `curator draft`.")


def _has_hooks(host: Host) -> bool:
    path = host.hooks_file(None)
    return HOOK_MARKER in gate.text_or_nothing(path, None)


def _general_faults(workspace: Workspace, enabled: bool) -> Iterator[Fault]:
    for problem in workspace.config.problems:
        yield Fault(problem, "Until that is mended, sessions are recorded, and nothing is drafted or written.")
    if not enabled:
        yield Fault("Capture is not enabled in this project.", "Run `curator init`.")
    elif gone := [name for name in ("python", "entry") if not os.path.isfile(launcher.recorded(name))]:
        missing = launcher.recorded(gone[0]) or launcher.path()
        yield Fault(f"The hooks run {missing}, which no longer exists.", "Run `curator init`.")
    if os.environ.get("CURATOR_DISABLE", "0") not in ("", "0"):
        yield Fault("CURATOR_DISABLE is set, so sessions started from this shell are not recorded.", "Unset it.")
    if state_files.is_on_network():
        workspace.store.suit_file_system()  # it may have been moved there
        problem = f"{shown(state_files.home())} is on a network file system, where two machines can damage the store."
        yield Fault(problem, "Set CURATOR_HOME to a local folder, and move that one's contents there.")
    for problem in guard_files.problems(workspace.root):
        yield Fault(problem, "Mend it. What cannot be read guards nothing.")
    for problem in team_files.read(workspace.root).problems:
        yield Fault(problem, "Its owner's `curator share` writes it afresh.")
    if refusal := checkout.refusal(workspace.root):
        yield Fault(*refusal)
    _ = workspace.guidance.files
    for problem in workspace.guidance.problems.values():
        yield Fault(problem, "Until then curator leaves that file alone.")
    yield from _empty_guidance(workspace.guidance)


def _empty_guidance(guidance: Guidance) -> Iterator[Fault]:
    """An earlier `init` started one beside the real file, and had other files import it."""
    main, name = routing.main_file(guidance), guidance.layout.root_file
    empty = next(guidance.existing([name]), None)
    if empty is None or empty is guidance.open(main) or not routing.is_empty(empty):
        return
    lines = [
        f"{file.target}:{link.line + 1}"
        for file in guidance.root_files
        for link in links.links(file.document)
        if link.kind == "import" and name in link.candidates(file.target)
    ]
    imports = f", and the line that imports it ({', '.join(lines)})" if lines else ""
    problem = f"{name} is empty, and the project's guidance is in {main}, where accepted rules go."
    yield Fault(problem, f"Delete {name}{imports}. Then run `curator init`, so that every host loads {main}.")


def _examine_host(workspace: Workspace, host: Host) -> HostReport:
    store, project, now = workspace.store, workspace.project.id, clock.now()
    report = HostReport(host.name, host.title, last_capture=sessions.last_hook(store, project, host.name))
    try:
        _examine_hooks(report, host, workspace.root)
    except CuratorError as error:
        report.faults.append(Fault(str(error), f"Then run `curator init --host {host.name}`."))
    waiting = sessions.still_standing_in(store, project, host.name, now - 7 * clock.DAY, now + clock.DAY)
    report.unsupplied_sessions = [s.native_id for s in waiting if s.ended or s.hooked < now - _SETTLING_SECONDS]
    remedy = f"{host.title} may have changed its format. Upgrade curator, then run `curator import`."
    if report.unsupplied_sessions:
        which = counted(len(report.unsupplied_sessions), "recent session")
        report.faults.append(Fault(f"The transcript never supplied the prompts of {which}.", remedy))
    latest = sessions.latest_of_host(store, project, host.name, _SESSIONS_SAMPLED)
    report.unread_records = (unread := Unread(latest)).count
    if unread.shows_a_new_format:
        report.faults.append(Fault(f"In its latest {counted(len(latest), 'session')}, {unread}.", remedy))
    report.faults += [Fault(f"{shown(path)}: {reason}.", remedy) for path, reason in host.history_faults()]
    report.faults += earlier_work.still_running(host, workspace.root)
    if report.registered and host.can_guard and not report.guards and guard_files.in_force(workspace.root):
        report.notes.append("There are guards, and its hook for them is off. `curator init --guards` turns it on.")
    _examine_guidance(report, host, workspace)
    return report


def _examine_hooks(report: HostReport, host: Host, root: Path) -> None:
    commands = registration.registered(host)
    report.registered = set(commands) >= set(HOOK_EVENTS)
    report.guards = HookEvent.GUARD in commands
    remedy = f"Run `curator init --host {host.name}`."
    if not report.registered:
        report.faults.append(Fault(f"The hooks are not all registered in {shown(host.hooks_file(None))}.", remedy))
        return
    for other in filter(is_installed, launcher.appenders_to(host.name)):
        for place, flag in ((None, ""), (root, " --shared")):
            if any(map(launcher.ends_in_comment, registration.registered(host, place).values())):
                problem = f"{other.title} runs {shown(host.hooks_file(place))}, whose old commands let it run a prompt"
                report.faults.append(Fault(f"{problem} as a script.", f"Run `curator init --host {host.name}{flag}`."))
    blocking = host.hook_faults(root)
    report.approved, report.rehearsed = not blocking, rehearse(host, commands)
    report.faults += blocking
    if host.step_after_init and not shutil.which(host.name):
        report.notes.append(f"`{host.name}` is not on the PATH, so this was not checked: {host.step_after_init}")
    if not report.rehearsed:
        report.faults.append(Fault("The registered commands, fired as the host would, recorded nothing.", remedy))


def _examine_guidance(report: HostReport, host: Host, workspace: Workspace) -> None:
    guidance, main = workspace.guidance, routing.main_file(workspace.guidance)
    for file in guidance.files:
        if (loading := guidance.loading(host, file.target)) is not Loading.NEVER:
            report.guidance[file.target] = loading.value
        if cautions.is_cut(guidance, host, file.target, len(file.content or b"")):
            report.guidance[file.target] += ", cut short"
            limit = f"{host.guidance_limit(workspace.root):,} bytes of guidance"
            problem = f"{host.title} reads {limit}, which cuts off the end of {file.target}."
            report.faults.append(Fault(problem, "Shorten it; `curator audit` proposes what to move."))
    if not (workspace.root / main).exists():
        report.faults.append(Fault(f"{main} does not exist.", "Run `curator init`."))
    elif guidance.loading(host, main) is not Loading.ALWAYS:
        problem = f"{host.title} does not load {main}, so accepted rules do not reach it."
        problem = f"{problem} {guidance.obstacle(host, main)}".strip()
        report.faults.append(Fault(problem, _how_to_load(host, workspace)))
    elif caveat := host.caveat(workspace.root, main):
        can_mend = bool(host.link_guidance(workspace.root, main))
        report.notes.append(f"{caveat} `curator init` adds a link, which needs no approval." if can_mend else caveat)
    personal = shown(host.personal_file())
    if host.personal_file().exists() and (obstacle := guidance.obstacle(host, personal)):
        report.notes.append(f"{host.title} does not load {personal}. {obstacle}")


def _always_loads(guidance: Guidance, host: Host, file: GuidanceFile) -> bool:
    return guidance.loading(host, file.target) is Loading.ALWAYS


def _how_to_load(host: Host, workspace: Workspace) -> str:
    guidance = workspace.guidance
    try:
        step = next(iter(installing.loading_steps(host, guidance)), None)
        if step and step.change.root:
            return f"Run `curator init`, which adds the {'link' if step.change.is_link else 'import line'}."
        if read_instead := [file.target for file in guidance.root_files if _always_loads(guidance, host, file)]:
            return f"It loads {read_instead[0]} instead. Remove that and run `curator init`, or change `targets.root`."
        if step:
            return "Run `curator init`, which adds the setting."
    except CuratorError as error:
        return str(error)
    return "Remove what overrides it, or change `targets.root`."
