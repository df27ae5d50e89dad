"""Which of the transcripts that the hosts keep are a project's."""

import os
from pathlib import Path

from curator.base import checkout, project_flags
from curator.base.remotes import Repository
from curator.hosts.base import Host, Recorded
from curator.hosts.registry import all_hosts
from curator.store import projects, sessions
from curator.workspace import Workspace


class History:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._owners: dict[str, str | None] = {}

    def checkouts(self) -> set[Path]:
        """Those that are gone too."""
        project = self._workspace.project
        known = map(Path, sessions.checkouts(self._workspace.store, project.id))
        gone = (path for path in known if not path.exists())
        return {project.path, *checkout.worktrees(project.path), *map(Path, projects.former_roots(project.path)), *gone}

    def transcripts(self, roots: set[Path]) -> list[tuple[Host, Recorded]]:
        project = self._workspace.project.path
        repository = Repository(project)

        def is_ours(kept: Recorded) -> bool:
            if owner := self.owner_of(kept.folder):
                return owner == str(project)
            is_inside = any(Path(kept.folder).is_relative_to(root) for root in roots)
            return is_inside or repository.is_named(kept.remote, kept.commit)

        return [(host, kept) for host in all_hosts() for kept in host.history() if kept.folder and is_ours(kept)]

    def owner_of(self, folder: str) -> str | None:
        if folder not in self._owners:
            place = checkout.place_of(folder) if os.path.isabs(folder) else None
            self._owners[folder] = str(place.project) if place else None
        return self._owners[folder]


def is_off_the_record(host: Host, session_id: str) -> bool:
    """It may have been kept out, or erased, under the name of a host whose hooks this one runs."""
    return any(project_flags.is_excluded("session", name, session_id) for name in (host.name, *host.runs_hooks_of))
