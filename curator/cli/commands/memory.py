"""`memory` and `erase`."""

import os
from argparse import Namespace

from curator.base import clock, locations
from curator.base.errors import CuratorError, UsageError
from curator.base.text import one_line
from curator.cli import shapes
from curator.cli.opening import open_scope, open_to_change
from curator.cli.output import confirm, print_json, print_table, say, warn
from curator.memory import remembering as remembered
from curator.review.scope import Scope
from curator.store import projects


def memory(options: Namespace) -> None:
    if options.action in ("list", "search"):
        with open_scope(options) as scope:
            _list(scope, " ".join(options.words), options.json)
        return
    if not options.words or not all(word.isdecimal() and len(word) < 18 for word in options.words):
        raise UsageError(f"`memory {options.action}` takes the ids that `curator memory` shows.")
    with open_to_change(options, "change memory") as scope:
        named = [remembered.find(scope.store, scope.project_id, int(word)) for word in options.words]
        for learning in named:
            if options.action == "forget":
                remembered.forget(scope.store, learning)
            else:
                remembered.pin(scope.store, learning, options.action == "pin")
        done = {"forget": "Forgot", "pin": "Pinned", "unpin": "Unpinned"}[options.action]
        if options.json:
            print_json(list(map(shapes.learning, named)))
        else:
            say(*(f"{done} {learning.id}: {one_line(learning.text, 100)}" for learning in named))
        scope.workspaces()  # outside a project, so that every prime follows


def _list(scope: Scope, words: str, as_json: bool) -> None:
    found = remembered.search(scope.store, scope.project_id, words)
    if as_json:
        print_json(list(map(shapes.learning, found)))
    elif found:
        rows = ((e.id, e.scope, e.category, e.hits, clock.date(e.last_seen), "yes" * e.pinned, e.text) for e in found)
        print_table(("ID", "SCOPE", "CATEGORY", "HITS", "SEEN", "PINNED", "LEARNING"), rows)
    else:
        warn("No learning matches." if words else "Memory is empty. `curator learn TEXT --memory-only` adds to it.")


def erase(options: Namespace) -> None:
    from curator.capture import erasing

    with open_to_change(options, "erase from the store") as scope:
        if options.session:
            session = scope.session(options.session)
            erasing.erase_session(scope.workspace(session.project), session)
            say(
                f"Erased session {session.native_id}. The host's own transcript is untouched, and will not be imported."
            )
            return
        folder = os.path.realpath(os.path.expanduser(options.project))
        found = locations.locate(folder) if os.path.isdir(folder) else None
        if (project := projects.at(scope.store, found[1] if found else folder)) is None:
            raise CuratorError(f"The store holds no project at {folder}.")
        confirm(f"Erase every session, proposal, decision and learning of {project.root}?", options.yes, default=False)
        erasing.erase_project(scope.workspace(project.id))
        say(f"Erased {project.root}, and stopped capture there. Its guidance files are untouched.")
