"""What `init` and `uninstall` change, worked out before anything is written."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from curator.base import project_flags, resources
from curator.base.errors import CuratorError
from curator.base.files import FileChange, apply_change, read_if_present
from curator.base.project_flags import Flag
from curator.hosts import registration
from curator.hosts.base import Host, titles
from curator.hosts.registry import HOSTS, all_hosts, is_installed
from curator.setup import launcher
from curator.workspace import Workspace

SKILLS = ("curator-reflect", "curator-draft")
_NEW_GUIDANCE = b"# Guidance for agents\n\n## Commands\n\n## Conventions\n"


@dataclass(frozen=True, slots=True)
class Step:
    change: FileChange
    purpose: str


def plan(workspace: Workspace, hosts: Sequence[Host], shared: bool) -> list[Step]:
    """Raises if any settings file cannot be edited, so that nothing is half done."""
    root, main = workspace.root, workspace.config["targets.root"]
    steps = []
    for host in hosts:
        steps.append(Step(registration.register(host, launcher.commands(host.name)), f"hooks for {host.title}"))
        if shared:
            change = registration.register(host, launcher.commands(host.name, shared=True), root)
            steps.append(Step(_inside(change, root), f"shared hooks for {host.title}, to commit"))
        for skill in SKILLS:
            text = (resources.HOOKS / "skills" / skill / "SKILL.md").read_bytes()
            steps.append(Step(_skill_change(host, skill, text), f"the {skill} skill for {host.title}"))
    if not (root / main).exists():
        steps.append(Step(_inside(FileChange(root / main, None, _NEW_GUIDANCE), root), "where accepted rules go"))
    for host in hosts:
        if link := host.link_guidance(root, main):
            purpose = f"the line `@{main}`, without which {host.title} does not load that file"
            steps.append(Step(_inside(link, root), purpose))
    by_file = {step.change.path.resolve(): step for step in steps if step.change.before != step.change.after}
    return list(by_file.values())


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
        apply_change(step.change)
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
        try:
            changes = [registration.unregister(host)]
            if root:
                changes.append(registration.unregister(host, root))
            for change in (*changes, *(_skill_change(host, skill, None) for skill in SKILLS)):
                if change.before != change.after:
                    apply_change(change)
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
    return FileChange(path, read_if_present(path), text)


def _inside(change: FileChange, root: Path) -> FileChange:
    if not change.path.resolve().is_relative_to(root):
        raise CuratorError(f"{change.path} is a link to a place outside the project, so curator will not write it.")
    if b"\0" in (change.before or b""):
        raise CuratorError(f"{change.path} has NUL bytes, as UTF-16 does. Save it as UTF-8.")
    return change
