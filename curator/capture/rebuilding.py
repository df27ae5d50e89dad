"""Starting again from the transcripts when the store is damaged."""

from pathlib import Path

from curator.base import log, project_flags, state_files
from curator.base.project_flags import Flag
from curator.capture.unit_of_work import unit_of_work
from curator.store.database import Store, set_aside
from curator.workspace import Workspace


def rebuild() -> None:
    """The notice stays on disk until a command shows it, since a worker has nobody to tell."""
    from curator.capture.importing import Importer  # every command loads this module, and this is slow to load

    kept = set_aside()
    if kept is None:
        return
    notice = (
        f"The store was damaged, and is set aside as {kept}. A new one was built from the transcripts that the hosts "
        "still keep. Your guidance files are untouched; past decisions and memory are only in the old store."
    )
    state_files.write(_notice_file(), notice)
    log.note(notice)
    with Store() as store, unit_of_work(store):
        for project in project_flags.known_projects():
            is_imported = project_flags.is_on(project, Flag.IMPORTED)
            if project.is_dir() and (is_imported or project_flags.is_on(project, Flag.ENABLED)):
                importer = Importer(Workspace.at(store, project))
                # Without an earlier import, the user has agreed only to sessions since `init`.
                importer.run(importer.history(0.0 if is_imported else project_flags.since(project, Flag.ENABLED)))


def pop_notice() -> str:
    if not _notice_file().exists():
        return ""
    notice = _notice_file().read_text(errors="replace")
    _notice_file().unlink(missing_ok=True)
    return notice


def _notice_file() -> Path:
    return state_files.home() / "notice"
