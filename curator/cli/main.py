"""The `curator` command. Errors are handled here, once."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from argparse import Namespace


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if os.name == "nt":
        print("curator does not run on native Windows. Install it, and your agent CLI, inside WSL.", file=sys.stderr)
        return 1
    if arguments[:1] == ["hook"] and not {"-h", "--help"} & set(arguments):
        _become_hook(arguments[1:])
    # A command makes many objects and next to no cycles, so looking for them, above all at exit, is wasted time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    from curator.cli.parser import build_parser

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    options = build_parser(arguments).parse_args(arguments)
    try:
        return _run(options)
    except KeyboardInterrupt:
        print("\nInterrupted. What was finished is kept; run the command again to go on.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        return _report(error)


def _become_hook(arguments: list[str]) -> None:
    """Before any parsing: argparse's exit code 2 would make a host drop the user's prompt."""
    from curator.setup.launcher import entry_command

    command = [*entry_command(), *arguments]
    os.execv(command[0], command)


def _run(options: "Namespace") -> int:
    from importlib import import_module

    from curator.store.database import StoreFailure, is_damage

    module, _, name = options.run.partition(":")
    command = getattr(import_module(f"curator.cli.commands.{module}"), name)
    try:
        code = command(options)
    except StoreFailure as error:
        if not is_damage(error):
            raise
        from curator.capture.rebuilding import rebuild

        rebuild()
        code = command(options)
    sys.stdout.flush()
    return int(code or 0)


def _report(error: Exception) -> int:
    from curator.base import log
    from curator.base.errors import CuratorError, UsageError
    from curator.cli.output import warn
    from curator.store.database import StoreFailure, explain_failure

    if isinstance(error, CuratorError):
        warn(f"curator: {error}")
    elif isinstance(error, StoreFailure):
        warn(f"curator: {explain_failure(error)}")
    elif isinstance(error, OSError):
        warn(f"curator: {error.filename or 'A file could not be used'}: {error.strerror}. Fix that and try again.")
    else:
        log.fault("A command", error)
        warn(f"curator: unexpected {type(error).__name__}. The details are in {log.path()}.")
    return 2 if isinstance(error, UsageError) else 1
