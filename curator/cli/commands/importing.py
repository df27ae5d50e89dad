"""`import`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from curator.base import project_flags
from curator.base.checkout import shown
from curator.base.errors import CuratorError
from curator.base.text import counted
from curator.capture.importing import Importer, Source, Summary, sources_in
from curator.cli.opening import open_scope
from curator.cli.output import say, warn
from curator.memory import prime
from curator.setup import continual_learning
from curator.store import proposals
from curator.workspace import Workspace

_NAMED_AT_MOST = 30


def import_(options: Namespace) -> int:
    sources = sources_in([Path(path).expanduser() for path in options.paths])
    with open_scope(options) as scope:
        if not options.paths:
            import_history(scope.project())
            return 0
        summary = _run(Importer(scope.project()), sources)
    if not sources:
        raise CuratorError("There are no .jsonl or .json files there.")
    return int(not summary.read and not summary.unchanged and not summary.withheld)


def import_history(workspace: Workspace) -> None:
    importer = Importer(workspace)
    for path, project in continual_learning.databases(workspace).items():
        try:
            taken = continual_learning.take_database(workspace, path, project)
            say(f"Took {counted(taken, 'new learning')} into memory from {shown(path)}.")
        except CuratorError as error:
            importer.summary.skipped.append((path, str(error)))
    if project_flags.is_on(workspace.project.path, "no-store"):
        prime.refresh(workspace)
        say("This project stores no sessions, so no transcript was read. `curator init --store` changes that.")
        return
    project_flags.turn(workspace.project.path, "imported", True)
    _run(importer, importer.history())


def _run(importer: Importer, sources: list[Source]) -> Summary:
    before = sum(proposals.pending_counts(importer.store).values())
    with _progress(len(sources)) as advance:
        summary = importer.run(sources, advance)
    found = max(0, sum(proposals.pending_counts(importer.store).values()) - before)
    for path, reason in summary.skipped[:_NAMED_AT_MOST]:
        warn(f"Skipped {shown(path)}: {reason}.")
    for path, warning in summary.warnings[:_NAMED_AT_MOST]:
        warn(f"In {shown(path)}, {warning}.")
    for root, count in summary.elsewhere.items():
        say(f"{counted(count, 'session')} went to {shown(root)}, the repository where the work was done.")
    unchanged = f", {summary.unchanged} already up to date" * bool(summary.unchanged)
    skipped = counted(len(summary.skipped), "file")
    say(
        f"Read {counted(len(summary.read), 'session')}{unchanged}; "
        f"found {counted(found, 'proposal')}; skipped {skipped}."
    )
    if found:
        say("Run `curator` to review.")
    return summary


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True), transient=True
    ) as bar:
        task = bar.add_task("Importing", total=total)
        yield lambda done: bar.advance(task, done)
