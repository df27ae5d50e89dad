"""The one place where prime and the backup are refreshed: when a unit of work ends, as far as it changed them.

Prime is kept ready in files, so that the start hook only has to print one.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from curator.base import clock, locations, log, project_flags, state_files
from curator.base.errors import CuratorError
from curator.base.records import Session
from curator.hosts.registry import all_hosts
from curator.memory.handoff import expiry
from curator.memory.prime import Prime
from curator.reports import evaluation
from curator.store import backup, projects, sessions
from curator.store.database import Store
from curator.store.store_errors import StoreFailure
from curator.workspace import Workspace


@contextmanager
def unit_of_work(store: Store, is_a_turn: bool = False) -> Iterator[None]:
    """Wraps a command, a hook's work, or a while in the app. What was committed before a failure counts too.

    A turn does not compare memory with guidance files that are as they were. Anything else does, since a host's
    settings may have changed.
    """
    try:
        yield
    finally:
        try:
            _refresh_prime(store, store.pop_changed_projects(), is_a_turn)
        except (OSError, StoreFailure) as error:  # the work is done, and a failure here must not hide that
            log.fault("Refreshing prime", error)
        try:
            backup.refresh_if_due(store)
        except (OSError, StoreFailure) as error:
            log.fault("Making the backup", error)


def _refresh_prime(store: Store, changed: set[int | None], is_a_turn: bool) -> None:
    for project in projects.every(store) if changed else ():
        if project.id in changed or None in changed:
            try:
                _write_prime(Workspace(store, project), is_a_turn)
            except CuratorError as error:
                log.note(f"Prime of {project.root} was not refreshed: {error}")


def _write_prime(workspace: Workspace, is_a_turn: bool) -> None:
    folder = project_flags.state_folder(workspace.project.path)
    with state_files.lock("prime"):
        prime = Prime(workspace)
        if is_a_turn:
            prime.wordings.recall()
        latest = prime.last_session()
        state_files.write(folder / "prime.txt", prime.text(workspace.hosts, latest))
        state_files.write(folder / "last-session.md", "\n".join(["# Last session", "", *prime.handoff(latest)]) + "\n")
        state_files.write(folder / "latest-eval.md", evaluation.markdown(prime.recent))
        replies = _replies(workspace, prime, latest)
        for path, reply in replies.items():
            state_files.write(path, reply)
        for path in set(folder.glob("replies/*.json")) - replies.keys():
            path.unlink(missing_ok=True)
        prime.wordings.save()


def _replies(workspace: Workspace, prime: Prime, latest: Session | None) -> dict[Path, str]:
    """One for each host, and another for each checkout whose last session is not the project's."""
    project = workspace.project
    # A config that cannot be read may be one that turns prime off, so that stays as it was.
    is_unknown = workspace.config.problems and not any(project_flags.state_folder(project.path).glob("replies/*.json"))
    if is_unknown or not workspace.config["prime"] or not project_flags.is_on(project.path, project_flags.Flag.ENABLED):
        return {}
    last_sessions = {"": latest}
    for checkout in sessions.checkouts(workspace.store, project.id):
        session = prime.last_session(checkout) if Path(checkout).is_dir() else None
        if session and latest and session.id != latest.id:
            last_sessions[checkout] = session
    replies = {}
    for (checkout, session), host in product(last_sessions.items(), all_hosts()):
        path = locations.reply_file(project.root, host.name, checkout)
        replies[Path(path)] = json.dumps(host.context_reply(prime.text([host], session)))
        if session and expiry(session) > clock.now():
            later = json.dumps(host.context_reply(prime.text([host], None)))
            replies[Path(locations.later_reply_file(path))] = f"{expiry(session)}\n{later}"
    return replies
