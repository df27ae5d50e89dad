"""Bringing continual-learning's learnings into memory."""

from pathlib import Path
from typing import Any

from curator.base import clock, project_flags
from curator.base.enums import LearningSource
from curator.base.limits import RULE_CHARS
from curator.base.project_flags import Flag
from curator.base.records import CATEGORIES, Learning
from curator.base.state_files import digest
from curator.hosts.reading import clean
from curator.hosts.registry import HOSTS
from curator.store import learnings, legacy
from curator.workspace import Workspace


def databases(workspace: Workspace) -> dict[Path, int | None]:
    """Each one that exists, with the project to whose tier it belongs."""
    found: dict[Path, int | None] = {Path("~/.copilot/learnings.db").expanduser(): None}
    found[HOSTS["copilot"].home() / "learnings.db"] = None
    if not project_flags.is_on(workspace.project.path, Flag.ERASED):
        found |= {
            root / ".copilot-memory/learnings.db": workspace.project.id
            for root in (workspace.project.path, workspace.root)
        }
    return {path: project for path, project in found.items() if path.is_file()}


def import_database(workspace: Workspace, path: Path, project: int | None) -> int:
    """Returns how many learnings were new."""
    store, now, added = workspace.store, clock.now(), 0
    rows = legacy.rows_in(path)
    with store.transaction():
        for row in rows:
            text = clean(str(row.get("content") or ""), RULE_CHARS)
            key = digest("imported", text, workspace.project.first_commit if project else "")
            created = _moment(row.get("created_at")) or now
            hits, seen = row.get("hit_count"), _moment(row.get("last_seen") or row.get("updated_at")) or created
            hits = hits if isinstance(hits, int) else 1
            if known := learnings.with_key(store, project, key):
                known.hits, known.last_seen = max(known.hits, hits), max(known.last_seen, seen)
                learnings.save(store, known)
            # A row that says it is local to some project must not reach every project.
            elif text and not project_flags.is_excluded("learning", key) and (project or row.get("scope") != "local"):
                category = row["category"] if row.get("category") in CATEGORIES else "pattern"
                learnings.add(
                    store,
                    Learning(project, category, text, LearningSource.IMPORTED, created, seen, now, hits=hits, key=key),
                )
                added += 1
    return added


def _moment(value: Any) -> float:
    if isinstance(value, int | float):
        return float(value)
    return clock.parse(value)
