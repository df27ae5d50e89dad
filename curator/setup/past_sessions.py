"""Importing all that a project already has: each host's transcripts, and earlier tools' records and learnings."""

from pathlib import Path

from curator.base import project_flags
from curator.base.errors import CuratorError
from curator.base.project_flags import Flag
from curator.capture.importing import Importer, Source
from curator.setup import continual_learning
from curator.workspace import Workspace


def is_worth_offering(workspace: Workspace) -> bool:
    return not any(project_flags.is_on(workspace.project.path, flag) for flag in (Flag.NO_STORE, Flag.IMPORTED))


def import_learnings(importer: Importer) -> dict[Path, int]:
    """How many new learnings each of continual-learning's databases gave."""
    taken = {}
    for path, project in continual_learning.databases(importer.workspace).items():
        try:
            taken[path] = continual_learning.import_database(importer.workspace, path, project)
        except CuratorError as error:
            importer.summary.skipped.append((path, str(error)))
    return taken


def start_import(importer: Importer) -> list[Source] | None:
    """Note the user's consent, which a rebuild relies on, and list what to read. None if the project stores nothing."""
    project = importer.workspace.project.path
    if project_flags.is_on(project, Flag.NO_STORE):
        return None
    project_flags.turn(project, Flag.IMPORTED, True)
    return importer.history()
