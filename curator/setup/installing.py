"""What `init` and `uninstall` change, worked out before anything is written."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from curator.base import gate, project_flags, resources
from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.base.project_flags import Flag
from curator.guidance import routing
from curator.guidance.index import Guidance, Layout
from curator.guidance.planning import opening_of
from curator.hosts import registration
from curator.hosts.base import Host, titles
from curator.hosts.registry import HOSTS, all_hosts, is_installed
from curator.markdown import splice
from curator.reports import outcomes
from curator.setup import launcher
from curator.store import facts
from curator.workspace import Workspace

SKILLS = ("curator-reflect", "curator-draft")
_NEW_SECTIONS = "\n## Commands\n\n## Conventions\n"

GUARDS_OFFER = "Guards need one more hook in {}, before each shell command and edit. It never approves a call."
_OFFERED = "guards were offered"


@dataclass(frozen=True, slots=True)
class Step:
    change: FileChange
    purpose: str


@dataclass(slots=True)
class Setup:
    steps: list[Step] = field(default_factory=list)
    # Why a guidance file is left as it is. A repository's odd file is no reason to go without hooks.
    left_out: list[str] = field(default_factory=list)


def plan(workspace: Workspace, hosts: Sequence[Host], shared: bool, guards: bool | None = None) -> Setup:
    """Raises if any settings file cannot be edited, so that nothing is half done. None leaves guards as they are."""
    workspace.require_folder()
    setup = Setup()
    guarding = registration.guarding_hosts()
    guarded = hosts if guards else []
    if guards is None and guarding:  # a new host gets them too; one that is set up stays as the user has it
        guarded = [host for host in hosts if host in guarding or not registration.registered(host)]
    others = [_hooks_step(host, False) for host in guarding if guards is False and host not in hosts]
    for step in (*_steps_for_hooks(workspace.root, hosts, shared, guarded), *others):
        _add(setup, step)
    guidance = Guidance(workspace.root, hosts, Layout.of(workspace.config))
    for find_steps in (partial(_new_guidance, guidance), *(partial(loading_steps, host, guidance) for host in hosts)):
        try:
            for found in find_steps():
                _add(setup, found)
        except CuratorError as error:
            setup.left_out.append(str(error))
    return setup


def _add(setup: Setup, step: Step) -> None:
    """Two hosts may share a file, by name or through a link."""
    planned = {os.path.realpath(each.change.path) for each in setup.steps}
    if step.change.before != step.change.after and os.path.realpath(step.change.path) not in planned:
        gate.require_writable(step.change)
        setup.steps.append(step)


def _hooks_step(host: Host, guards: bool) -> Step:
    guards = guards and host.can_guard
    change = registration.register(host, launcher.commands(host.name, guards=guards))
    return Step(change, f"hooks for {host.title}" + ", with one before each shell command and edit" * guards)


def guards_to_offer(workspace: Workspace) -> list[Host]:
    """The hosts in which guards could be turned on. The offer is made once."""
    if registration.guarding_hosts() or facts.get(workspace.store, _OFFERED):
        return []
    hosts = [host for host in registration.registered_hosts() if host.can_guard]
    facts.put(workspace.store, _OFFERED, bool(hosts))
    return hosts


def turn_on_guards(workspace: Workspace, hosts: Sequence[Host]) -> list[str]:
    """Returns what is left to the user."""
    for step in [_hooks_step(host, guards=True) for host in hosts]:
        gate.write(step.change)
    workspace.has_guards_on = True
    return [host.step_after_init for host in hosts if host.step_after_init]


def _steps_for_hooks(root: Path, hosts: Sequence[Host], shared: bool, guarded: Sequence[Host]) -> Iterator[Step]:
    for host in hosts:
        yield _hooks_step(host, host in guarded)
        if shared:
            change = registration.register(host, launcher.commands(host.name, shared=True), root)
            yield Step(change, f"shared hooks for {host.title}, to commit")
        for skill in SKILLS:
            text = (resources.HOOKS / "skills" / skill / "SKILL.md").read_bytes()
            yield Step(_skill_change(host, skill, text), f"the {skill} skill for {host.title}")


def _new_guidance(guidance: Guidance) -> list[Step]:
    main = guidance.open(routing.main_file(guidance))
    if main.content is not None:
        return []
    text = opening_of(guidance, main) + _NEW_SECTIONS
    return [Step(FileChange(main.path, main.root, None, text.encode()), "where accepted rules go")]


def loading_steps(host: Host, guidance: Guidance) -> list[Step]:
    main = routing.main_file(guidance)
    return [_loading_step(host, guidance, main, change) for change in host.link_guidance(guidance.root, main)]


def _loading_step(host: Host, guidance: Guidance, main: str, change: FileChange) -> Step:
    if change.root is None:
        return Step(change, f"a setting by which {host.title} loads {main} in any project that has no AGENTS.md")
    if change.is_link:
        return Step(change, f"a symbolic link to {main}, so that {host.title} loads that file wherever it is started")
    name = change.path.relative_to(guidance.root).as_posix()
    file = guidance.open(name)
    if file is guidance.open(main):
        raise CuratorError(
            f"{name} is a link to {file.target} that git has checked out as text, so {host.title} does not load that "
            "file here. Set git's `core.symlinks`, and check it out again."
        )
    splice.require_no_conflict(file.document, name)
    splice.require_closed_above(file.document, len(file.document.lines), name)
    return Step(change, f"the line `@{main}`, without which {host.title} does not load that file")


def hosts_to_set_up(names: Sequence[str]) -> list[Host]:
    """Those named, or else those installed."""
    hosts = [HOSTS[name] for name in dict.fromkeys(names)] or list(filter(is_installed, all_hosts()))
    if not hosts:
        raise CuratorError(f"None of {titles(all_hosts())} was found. Name one with --host.")
    return hosts


def carry_out(workspace: Workspace, steps: Sequence[Step], reflect: bool | None, store: bool | None) -> None:
    """None leaves a flag as it is."""
    project = workspace.project.path
    launcher.write()
    for step in steps:
        gate.write(step.change)
    outcomes.note_set_up(workspace, [step.change.path for step in steps if step.change.root])
    if store is not None:
        project_flags.turn(project, Flag.NO_STORE, not store)
    if reflect is not None:
        project_flags.turn(project, Flag.REFLECT, reflect)
    project_flags.turn(project, Flag.DISABLED, False)
    project_flags.turn(project, Flag.ENABLED, True)
    workspace.forget_guidance()
    workspace.store.note_change(workspace.project.id)


def disable(workspace: Workspace) -> None:
    _turn_off(workspace.project.path)
    workspace.store.note_change(workspace.project.id)


def _turn_off(project: Path) -> None:
    """A team's shared hooks do not turn it on again."""
    project_flags.turn(project, Flag.DISABLED, True)
    project_flags.turn(project, Flag.ENABLED, False)
    project_flags.turn(project, Flag.REFLECT, False)


@dataclass(slots=True)
class Removal:
    changed: list[Path] = field(default_factory=list)
    # The projects in which capture was on.
    stopped: list[Path] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def uninstall(root: Path | None) -> Removal:
    """Shared hooks go too where `root` is given."""
    removal = Removal()
    for host in all_hosts():
        settings = [partial(registration.unregister, host, each) for each in ((None, root) if root else (None,))]
        # Each on its own, so that a repository's file cannot keep the user's hooks in place.
        for find_change in (*settings, *(partial(_skill_change, host, skill, None) for skill in SKILLS)):
            try:
                if (change := find_change()).before != change.after:
                    gate.write(change)
                    removal.changed.append(change.path)
            except CuratorError as error:
                removal.problems.append(str(error))
        for skill in SKILLS:
            with suppress(OSError):
                (host.skills_folder() / skill).rmdir()
    launcher.path().unlink(missing_ok=True)
    removal.stopped = [each for each in project_flags.known_projects() if project_flags.is_on(each, Flag.ENABLED)]
    for project in removal.stopped:
        _turn_off(project)
    return removal


def _skill_change(host: Host, skill: str, text: bytes | None) -> FileChange:
    path = host.skills_folder() / skill / "SKILL.md"
    return FileChange(path, None, gate.read(path, None), text)
