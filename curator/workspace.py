"""One project, as seen from one of its checkouts."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curator.base import checkout
from curator.base.errors import CuratorError
from curator.base.records import Decision, Project
from curator.config.load import Config, read_config
from curator.hosts.base import Host
from curator.hosts.registration import guarding_hosts, registered_hosts
from curator.hosts.registry import all_hosts
from curator.store import projects, sessions
from curator.store.database import Store

if TYPE_CHECKING:
    from curator.guidance.index import Guidance


class Workspace:
    """Holds what is costly to work out. With no checkout named, it is the main one.

    With `near`, its guidance is only the whole project's and that above those paths. A hook's work then costs the same
    however many folders have a file. The queue is compared with them all when it is shown.
    """

    def __init__(
        self, store: Store, project: Project, root: Path | None = None, near: Iterable[str] | None = None
    ) -> None:
        self.store, self.project = store, project
        self.root = checkout.working_tree(root or project.path)
        self._near = None if near is None else frozenset(near)
        self._guidance: Guidance | None = None
        self._whole: Workspace | None = None
        # What higher layers have worked out, by their names. A reopened workspace shares it.
        self.remembered: dict[str, Any] = {}

    @classmethod
    def at(
        cls, store: Store, project: Path, root: Path | None = None, near: Iterable[str] | None = None
    ) -> "Workspace":
        return cls(store, projects.project_at(store, project), root, near)

    def come_near(self, paths: Iterable[str]) -> None:
        if self._near is not None and (fresh := set(paths) - self._near):
            self._near |= fresh
            self.forget_guidance()

    def with_all_guidance(self) -> "Workspace":
        if self._near is None:
            return self
        self._whole = self._whole or Workspace(self.store, self.project, self.root)
        return self._whole

    @contextmanager
    def reopened(self) -> Iterator["Workspace"]:
        """The same, with a connection to the store of its own."""
        with Store() as store:
            own = Workspace(store, self.project, self.root)
            own.remembered = self.remembered
            yield own

    @cached_property
    def config(self) -> Config:
        """With any faults noted, and not raised: capture goes on."""
        return read_config(self.project.path, self.root)

    def reload_config(self) -> None:
        self.config = read_config(self.project.path, self.root)

    @cached_property
    def hosts(self) -> list[Host]:
        """The user's hosts: those registered, else those seen in this project."""
        seen = sessions.hosts_seen(self.store, self.project.id)
        return registered_hosts() or [host for host in all_hosts() if host.name in seen]

    @cached_property
    def has_guards_on(self) -> bool:
        return bool(guarding_hosts())

    @property
    def guidance(self) -> "Guidance":
        if self._guidance is None:
            from curator.guidance.index import Guidance, Layout  # slow to load, and most turns need none

            self._guidance = Guidance(self.root, self.hosts, Layout.of(self.config), self._near)
        return self._guidance

    def forget_guidance(self) -> None:
        self._guidance = self._whole = None

    def has_stale_guidance(self) -> bool:
        """Whether a guidance file or the branch has changed since they were read."""
        return self._guidance is not None and self._guidance.is_out_of_date()

    def drop_stale_guidance(self) -> bool:
        """Says whether there was any."""
        if is_stale := self.has_stale_guidance():
            self.forget_guidance()
        return is_stale

    def take_guidance_from(self, other: "Workspace | None") -> None:
        """In the place of any that is stale, what another thread has read. That thread must be done with it."""
        self.drop_stale_guidance()
        if self._guidance is None and other and not other.has_stale_guidance():
            self._guidance = other._guidance

    def checkout_of(self, decision: Decision) -> Path:
        """Where a decision was written, or this checkout if that one is gone."""
        return Path(decision.checkout) if Path(decision.checkout).is_dir() else self.root

    def describe(self, target: str) -> str:
        """A target with the branch that it would be written on."""
        branch = "" if target.startswith("~") else checkout.branch(self.root)
        return f"{target} on {branch}" if branch else target

    @cached_property
    def _is_bare(self) -> bool:
        return checkout.is_bare(self.root)

    def require_folder(self) -> None:
        if not self.root.is_dir():
            raise CuratorError(
                f"{self.root} no longer exists. If the repository was moved, run curator in its new folder."
            )
        if self._is_bare:
            raise CuratorError(f"{self.root} is a bare repository. Add a worktree, and run curator there.")
