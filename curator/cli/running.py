"""Running one command. Errors are handled here, once."""

import os
import sys
from argparse import Namespace

from curator.base import log
from curator.base.errors import CuratorError, UsageError
from curator.capture.rebuilding import rebuild
from curator.cli import app
from curator.cli.output import warn
from curator.cli.parser import build_parser, command_named, commands_needed
from curator.store.failures import StoreFailure, explain_failure, is_damage


def run_command(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    options = build_parser(commands_needed(arguments))[0].parse_args(arguments)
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


def _run(options: Namespace) -> int:
    is_evaluating = options.json or options.record_outcomes or options.semantic or options.synthesise or options.limit
    run = options.run or (command_named("eval").run if is_evaluating else app.review)
    try:
        code = run(options)
    except StoreFailure as error:
        if not is_damage(error):
            raise
        rebuild()
        code = run(options)
    sys.stdout.flush()
    return int(code or 0)


def _report(error: Exception) -> int:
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
