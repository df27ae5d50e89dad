"""Projects, and finding a folder's project even after the repository has moved."""

import os
import shutil
from pathlib import Path

from curator.base import checkout, locations, project_flags, state_files
from curator.base.records import Project
from curator.store import decisions, sessions
from curator.store.database import Store
from curator.store.table import Table

TABLE = Table("projects", Project, {"clone_id": "birthmark"})
add, save, remove = TABLE.insert, TABLE.update, TABLE.delete


def get(store: Store, project: int) -> Project | None:
    return TABLE.first(store, "id = ?", project)


def at(store: Store, root: str) -> Project | None:
    return TABLE.first(store, "root = ?", root)


def every(store: Store) -> list[Project]:
    return TABLE.select(store, "1 ORDER BY root")


def project_at(store: Store, root: Path) -> Project:
    """The project whose main folder is `root`; it is added if it is new."""
    claim_git_folder(store, root)
    project = at(store, str(root))
    if project and project.first_commit:
        return project
    marks = checkout.first_commit(root), checkout.clone_id(root)
    if project and (project.first_commit, project.clone_id) == marks:
        return project
    with store.transaction():
        project = at(store, str(root)) or follow_move(store, root, marks[0])
        if project is None:
            project = Project(str(root))
            add(store, project)
        project.first_commit, project.clone_id = marks
        save(store, project)
    project_flags.remember_project(root)
    return project


def claim_git_folder(store: Store, root: Path) -> None:
    """Until its main checkout is known, worktrees are filed under a git folder that lies elsewhere. Hand them over."""
    if not (root / ".git").is_file():
        return
    git_folder = os.path.realpath(locations.git_folder(str(root)))
    state_files.write(Path(locations.main_checkout_note(git_folder)), str(root))
    if at(store, git_folder) is None:
        return
    with store.transaction():
        if stray := at(store, git_folder):
            if own := at(store, str(root)):
                _merge(store, own, stray)
            _move(store, stray, root)


def _merge(store: Store, source: Project, destination: Project) -> None:
    holders = "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name = 'project'"
    for (table,) in store.run(f"{holders} AND m.type = 'table'").fetchall():
        store.run(f"UPDATE {table} SET project = ? WHERE project = ?", destination.id, source.id)
    remove(store, source)


def follow_move(store: Store, root: Path, first_commit: str = "") -> Project | None:
    """Hand `root` the project whose folder is gone and was this clone or, given `first_commit`, this repository."""
    clone_id = checkout.clone_id(root)
    gone = [project for project in every(store) if not project.path.exists()]
    same = [p for p in gone if clone_id and p.clone_id == clone_id]
    same += [p for p in gone if first_commit and p.first_commit == first_commit]
    if not same:
        return None
    with store.transaction():
        _move(store, same[0], root)
    return same[0]


def former_roots(root: Path) -> list[str]:
    note = project_flags.state_folder(root) / "former-roots"
    return note.read_text(errors="surrogateescape").splitlines() if note.exists() else []


def _move(store: Store, project: Project, root: Path) -> None:
    store.note_change(project.id)
    old, former = project.root, former_roots(project.path)
    project.root = str(root)
    save(store, project)
    sessions.move_checkout(store, project.id, old, project.root)
    for decision in decisions.of_checkout(store, old):
        decision.move_to(root)
        decisions.save(store, decision)
    if (state := project_flags.state_folder(Path(old))).exists():
        shutil.copytree(state, project_flags.state_folder(root), dirs_exist_ok=True)
        shutil.rmtree(state)
    project_flags.remember_project(root)
    state_files.write(project_flags.state_folder(root) / "former-roots", "\n".join([*former, old]))
