"""The places outside the store's rows where erased text could stay."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from curator.base import log, scratch, state_files
from curator.base.checkout import shown
from curator.base.files import TEMPORARY_SUFFIX
from curator.capture import retention
from curator.store import backup, salvage
from curator.store.database import Store


def prepare(store: Store) -> None:
    """Before the rows go, so that a kill just after leaves no copy, and the next command scrubs the store."""
    retention.make_due(store)
    _remove_copies(store)


def clear(store: Store) -> list[str]:
    """After they have gone. Returns what is left, each with its remedy."""
    _remove_copies(store)
    remedy = "may hold it too, and older decisions that exist nowhere else. Delete it yourself."
    left = [f"{shown(path)} {remedy}" for path in sorted(state_files.home().glob(salvage.DAMAGED_COPIES))]
    if not store.scrub():
        retention.make_due(store)
        left.append(
            f"Another program has {shown(store.path)} in use, so the erased text is still in that file and its log. "
            "Close that program, then run any curator command."
        )
    return left


def _remove_copies(store: Store) -> None:
    backup.discard(store)
    for path in _files():
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)


def _files() -> Iterator[Path]:
    home = state_files.home()
    yield from home.glob(f"{salvage.DAMAGED_COPIES}{salvage.SALVAGED}.db*")
    yield from home.glob(f"{log.path().name}*")
    for path in home.rglob(f".*{TEMPORARY_SUFFIX}*"):
        if not scratch.is_running(path.name.rpartition(TEMPORARY_SUFFIX)[0].rpartition(".")[2]):
            yield path
    yield from scratch.abandoned()
