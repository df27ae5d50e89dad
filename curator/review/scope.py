"""What a command or the app is looking at: one project, or all of them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from curator.base import checkout, locations, project_flags
from curator.base.errors import CuratorError
from curator.base.project_flags import Flag
from curator.base.records import Proposal, Session, SessionSummary
from curator.config.load import Config, read_config
from curator.proposals.queue import QueueEntry, queue
from curator.store import decisions, projects, proposals, sessions
from curator.store.database import Store
from curator.workspace import Workspace


class Scope:
    """Under `everything`, and outside a project, it covers every project, each in its main checkout."""

    def __init__(self, store: Store, folder: Path, everything: bool = False) -> None:
        self.store, self.folder = store, Path(os.path.realpath(folder))
        self._workspaces: dict[int, Workspace] = {}
        self.here: Workspace | None = None
        if place := checkout.place_of(self.folder):
            self._open_here(place.project, None if everything else place.checkout)
        self._everything, self._store_version = everything, store.outside_changes()

    @property
    def project_id(self) -> int | None:
        """None where it covers every project."""
        return None if self._everything or self.here is None else self.here.project.id

    @cached_property
    def config(self) -> Config:
        return self.here.config if self.here else read_config()

    def project(self) -> Workspace:
        """The project here. A folder outside git becomes one."""
        if self.here:
            return self.here
        if not locations.can_be_project(str(self.folder)):
            raise CuratorError(f"{self.folder} cannot be a project. Run this in a repository or a project's folder.")
        return self._open_here(self.folder, self.folder)

    def workspace(self, project: int) -> Workspace:
        if project not in self._workspaces:
            if (found := projects.get(self.store, project)) is None:
                raise CuratorError("That project has been erased from the store.")
            self._workspaces[project] = Workspace(self.store, found)
        return self._workspaces[project]

    def workspace_at(self, folder: str) -> Workspace:
        """The project that is in `folder`, or was until that was deleted."""
        real = Path(os.path.realpath(os.path.expanduser(folder)))
        place = checkout.place_of(real) if real.is_dir() else None
        project = projects.at(self.store, str(place.project if place else real))
        if project is None:
            raise CuratorError(f"The store holds no project at {real}.")
        return self.workspace(project.id)

    def workspaces(self) -> list[Workspace]:
        ids = [self.project_id] if self.project_id else [project.id for project in projects.every(self.store)]
        return [self.workspace(project) for project in ids]

    def has_stale_guidance(self) -> bool:
        return any(workspace.has_stale_guidance() for workspace in self._workspaces.values())

    def drop_stale_guidance(self) -> None:
        for workspace in self._workspaces.values():
            workspace.drop_stale_guidance()

    def take_guidance_from(self, other: "Scope") -> None:
        for project, workspace in self._workspaces.items():
            workspace.take_guidance_from(other._workspaces.get(project))

    @contextmanager
    def reopened(self) -> Iterator["Scope"]:
        """The same, with a connection to the store of its own, for another thread."""
        with Store() as store:
            yield Scope(store, self.folder, self._everything)

    def queue(self) -> list[QueueEntry]:
        return queue(self.store, self.project_id, self.config)

    def has_changed_outside(self) -> bool:
        """Whether another process has changed the store since this was last asked."""
        before, self._store_version = self._store_version, self.store.outside_changes()
        return before != self._store_version

    def reload_config(self) -> None:
        for workspace in self._workspaces.values():
            workspace.reload_config()
        self.config = (self.here.config if self.here else read_config()).require_sound()

    def note_config_change(self) -> None:
        """Every project's prime may depend on it."""
        self.store.note_change(None)

    def pending_elsewhere(self) -> dict[str, int]:
        counts = proposals.pending_counts(self.store) if self.project_id else {}
        return {p.root: counts[p.id] for p in projects.every(self.store) if p.id in counts and p.id != self.project_id}

    def why_empty(self) -> str:
        """What an empty queue means, and what to do next."""
        has_decided = decisions.active(self.store, self.project_id, limit=1)
        if has_decided or sessions.exist(self.store, self.project_id):
            state = "All reviewed." if has_decided else "There is nothing to review so far."
            return f"{state} New lessons appear here as you work; `curator audit` checks the guidance that you have."
        if any(project_flags.is_on(workspace.project.path, Flag.ENABLED) for workspace in self.workspaces()):
            return (
                "Nothing is captured yet. Work with your agent as usual, or run `curator import` to read past sessions."
            )
        return "curator is not set up here. Run `curator init` in a repository, or `curator demo` to look around."

    def proposal_or_session(self, prefix: str, sessions_first: bool = False) -> Proposal | Session:
        is_session = bool(sessions.starting_with(self.store, prefix, limit=1))
        if prefix and not (is_session and sessions_first) and proposals.starting_with(self.store, prefix):
            return self.proposal(prefix)
        if is_session:
            return self.session(prefix)
        raise CuratorError(f"No proposal or session has the id `{prefix}`. See `curator list` and `curator sessions`.")

    def proposal(self, prefix: str) -> Proposal:
        found = proposals.starting_with(self.store, prefix) if prefix else []
        if len(found) > 1:
            raise CuratorError(f"`{prefix}` starts several ids ({', '.join(p.id for p in found)}). Type more of it.")
        if not found:
            raise CuratorError(f"No proposal has the id `{prefix}`. `curator list` shows the pending ones.")
        return found[0]

    def session(self, prefix: str) -> Session:
        found = sessions.starting_with(self.store, prefix, limit=2) if prefix else []
        if not found:
            raise CuratorError(f"No session has the id `{prefix}`. `curator sessions` lists them.")
        if len(found) > 1 and found[0].native_id != prefix:
            raise CuratorError(f"`{prefix}` starts the ids of several sessions. Type more of it.")
        return found[0]

    def session_of(self, summary: SessionSummary) -> Session:
        session = sessions.get(self.store, summary.id)
        if session is None:
            raise CuratorError("That session has been erased from the store.")
        return session

    def _open_here(self, project: Path, root: Path | None) -> Workspace:
        self.here = Workspace.at(self.store, project, root)
        self._workspaces[self.here.project.id] = self.here
        return self.here
