from argparse import Namespace
from pathlib import Path

from curator.base.checkout import shown
from curator.base.errors import CuratorError
from curator.base.text import counted
from curator.capture.importing import Importer, Source, Summary, sources_in
from curator.cli.command import Parser, command, open_scope
from curator.cli.output import progress_bar, say, warn
from curator.hosts.unread import Unread
from curator.setup import earlier_work
from curator.workspace import Workspace

_NAMED_AT_MOST = 30


def add_arguments(parser: Parser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="transcripts or folders; by default, the hosts' own")


@command("import", "import ~/.codex/sessions", arguments=add_arguments)
def run(options: Namespace) -> int:
    """Read existing transcripts."""
    sources = sources_in([Path(path).expanduser() for path in options.paths])
    with open_scope(options) as scope:
        if not options.paths:
            _point_to_review(import_history(scope.project()))
            return 0
        summary = _import(Importer(scope.project()), sources)
        _point_to_review(summary)
    if not sources:
        raise CuratorError("There are no .jsonl, .json or .db files there.")
    return int(not summary.read and not summary.unchanged and not summary.withheld)


def _point_to_review(summary: Summary | None) -> None:
    if summary and summary.proposals:
        say("Run `curator` to review.")


def import_history(workspace: Workspace) -> Summary | None:
    importer = Importer(workspace)
    for path, taken in earlier_work.import_learnings(importer).items():
        say(f"Took {counted(taken, 'new learning')} into memory from {shown(path)}.")
    sources = earlier_work.start_import(importer)
    if sources is None:
        say("This project stores no sessions, so no transcript was read. `curator init --store` changes that.")
        return None
    return _import(importer, sources)


def _import(importer: Importer, sources: list[Source]) -> Summary:
    with progress_bar("Importing", len(sources)) as advance:
        summary = importer.run(sources, advance)
    for path, reason in summary.skipped[:_NAMED_AT_MOST]:
        warn(f"Skipped {shown(path)}: {reason}.")
    for path, warning in summary.warnings[:_NAMED_AT_MOST]:
        warn(f"In {shown(path)}, {warning}.")
    for title, held in summary.unread.items():
        warn(f"In {counted(len(held), f'{title} session')}, {Unread(held)}.")
    for root, count in summary.elsewhere.items():
        say(f"{counted(count, 'session')} went to {shown(root)}, the repository where the work was done.")
    read = counted(len(summary.read), "session")
    if summary.unchanged:
        read += f", {summary.unchanged} already up to date"
    skipped = counted(len(summary.skipped), "file")
    say(f"Read {read}; found {counted(summary.proposals, 'proposal')}; skipped {skipped}.")
    return summary
