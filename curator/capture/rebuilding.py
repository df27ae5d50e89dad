"""Mending a damaged store: from what can still be read of it, from the backup, and from the transcripts."""

from pathlib import Path

from curator.base import log, project_flags, state_files
from curator.base.project_flags import Flag
from curator.base.text import counted
from curator.capture import catching_up
from curator.capture.unit_of_work import unit_of_work
from curator.hosts import transcripts
from curator.proposals import lifecycle
from curator.review import writing
from curator.store import projects, salvage, sessions
from curator.store.database import Store
from curator.workspace import Workspace


def rebuild() -> None:
    """The notice stays on disk until a command shows it, since a worker has nobody to tell."""
    from curator.capture.importing import Importer  # every command loads this module, and this is slow to load

    with state_files.lock(writing.LOCK):
        salvaged = salvage.replace_damaged(_mark_for_reading)
    if salvaged is None:
        return
    state_files.write(_notice_file(), notice := _notice(salvaged))
    log.note(notice)
    with Store() as store, unit_of_work(store):
        store.note_change(None)
        catching_up.catch_up(store)
        for project in filter(Path.is_dir, project_flags.known_projects()):
            is_imported = project_flags.is_on(project, Flag.IMPORTED)
            if project_flags.is_recording(project) and (is_imported or project_flags.is_on(project, Flag.ENABLED)):
                importer = Importer(Workspace.at(store, project), project_flags.pauses(project))
                # Without an earlier import, the user has agreed only to sessions since `init`.
                importer.run(importer.history(0.0 if is_imported else project_flags.since(project, Flag.ENABLED)))


def _mark_for_reading(store: Store) -> None:
    """Any session may have lost rows, so each that still has its transcript is read again."""
    with store.transaction():
        lifecycle.index_again(store)
        lifecycle.count_again(store)
        for project in projects.every(store):
            for session in sessions.of_project(store, project.id) if project_flags.is_recording(project.path) else ():
                if transcripts.still_holds(Path(session.transcript), session.cursor):
                    sessions.start_over(store, session.id)


def _notice(salvaged: salvage.Salvaged) -> str:
    found = (
        f"was damaged, and is set aside as {salvaged.damaged_copy}" if salvaged.damaged_copy else "was empty or gone"
    )
    held = f"{counted(salvaged.decisions, 'decision')} and {counted(salvaged.learnings, 'learning')}"
    source = "what could be read and the backup" if salvaged.had_backup else "what could be read; there was no backup"
    return (
        f"The store {found}. A new one has {held}, from {source}. Sessions were read again from the transcripts that "
        "the hosts still keep. Your guidance files are untouched."
    )


def pop_notice() -> str:
    if not _notice_file().exists():
        return ""
    notice = _notice_file().read_text(errors="replace")
    _notice_file().unlink(missing_ok=True)
    return notice


def _notice_file() -> Path:
    return state_files.home() / "notice"
