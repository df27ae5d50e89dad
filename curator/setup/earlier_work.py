"""What a project has from before curator: past sessions, earlier tools' learnings, and their hooks that still run."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from curator.base import clock, project_flags
from curator.base.checkout import shown
from curator.base.errors import CuratorError
from curator.base.limits import RULE_CHARS
from curator.base.project_flags import Flag
from curator.base.records import CATEGORIES, Learning, LearningSource
from curator.base.state_files import digest
from curator.capture.importing import Importer, Source
from curator.hosts.base import HOOK_MARKER, Fault, Hooks
from curator.hosts.reading import clean
from curator.hosts.registry import HOSTS
from curator.hosts.settings import commands_in
from curator.store import learnings, legacy
from curator.workspace import Workspace


def is_worth_offering(workspace: Workspace) -> bool:
    return not any(project_flags.is_on(workspace.project.path, flag) for flag in (Flag.NO_STORE, Flag.IMPORTED))


def import_learnings(importer: Importer) -> dict[Path, int]:
    """How many new learnings each of continual-learning's databases gave."""
    taken = {}
    for path, root in _databases(importer.workspace).items():
        try:
            taken[path] = _import_database(importer.workspace, path, root)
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


def _databases(workspace: Workspace) -> dict[Path, Path | None]:
    """Each of continual-learning's databases that exists, with the checkout that holds it, if one does."""
    found: dict[Path, Path | None] = {Path("~/.copilot/learnings.db").expanduser(): None}
    found[HOSTS["copilot"].home() / "learnings.db"] = None
    if not project_flags.is_on(workspace.project.path, Flag.ERASED):
        for root in (workspace.project.path, workspace.root):
            found[root / ".copilot-memory/learnings.db"] = root
    return {path: root for path, root in found.items() if path.is_file()}


def _import_database(workspace: Workspace, path: Path, root: Path | None) -> int:
    """Returns how many learnings were new."""
    store, now, added = workspace.store, clock.now(), 0
    rows, project = legacy.rows_in(path, root), workspace.project.id if root else None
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
                new = Learning(project, category, text, LearningSource.IMPORTED, created, seen, now, hits=hits, key=key)
                learnings.add(store, new)
                added += 1
    return added


def _moment(value: Any) -> float:
    if isinstance(value, int | float):
        return float(value)
    return clock.parse(value)


_EARLIER_TOOLS = {
    "continual-learning": "continual-learning",
    "digivolution": "digivolution",
    "markdown-hook": "the markdown hook pack",
    "markdown-copilot": "the markdown hook pack",
    "sloop": "the markdown hook pack",
    "lanyard": "lanyard",
}
_TOOL_NAME = re.compile(rf"(?<![a-z])(?:{'|'.join(_EARLIER_TOOLS)})(?![a-z])")
_PACK_RUNTIME = ".github/hooks/.runtime"


def still_running(host: Hooks, root: Path) -> Iterator[Fault]:
    for path in host.hook_sources(root):
        commands = list(commands_in(path, root))
        said = f"{path.relative_to(path.parents[1])} {' '.join(commands)}".lower()
        tool = _EARLIER_TOOLS[named[0]] if (named := _TOOL_NAME.search(said)) else ""
        if not tool and ".github/hooks" in str(path) and (root / _PACK_RUNTIME).is_dir() and "node " in said:
            tool = _EARLIER_TOOLS["sloop"]
        if tool and any(HOOK_MARKER not in command for command in commands):
            remedy = "Run `curator import`, then remove them from that file."
            yield Fault(f"{shown(path)} still runs the hooks of {tool}.", remedy)
    for path in host.extensions(root):
        if path.name.startswith("digivolution"):
            remedy = "Remove it, and run `curator init --reflect` instead."
            yield Fault(f"{shown(path)} still runs digivolution.", remedy)
