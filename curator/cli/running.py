"""Running one command, or the review app if none is named. Errors are handled here, once."""

import sys
from argparse import Namespace

from curator.base import ending, log
from curator.base.errors import CuratorError, UsageError
from curator.capture.rebuilding import rebuild
from curator.cli import streams
from curator.cli.command import open_scope, open_to_change
from curator.cli.output import is_interactive, print_queue, say, warn
from curator.cli.parser import build_parser, command_named, commands_needed
from curator.review.scope import Scope
from curator.store.store_errors import DamagedMidway, StoreFailure, explain_failure, is_damage


def run_command(arguments: list[str]) -> int:
    streams.prepare()
    try:
        with ending.unwinding():
            return _run(_parsed(arguments))
    except (Exception, KeyboardInterrupt) as error:
        return _report(error)


def _parsed(arguments: list[str]) -> Namespace:
    try:
        return build_parser(commands_needed(arguments))[0].parse_args(arguments)
    finally:  # the help may be waiting for a reader that has gone
        streams.write(sys.stdout, "")
        streams.write(sys.stderr, "")


def _run(options: Namespace) -> int:
    is_evaluating = options.json or options.record_outcomes or options.semantic or options.synthesise or options.limit
    run = options.run or (command_named("eval").run if is_evaluating else review)
    try:
        code = run(options)
    except StoreFailure as error:
        if not is_damage(error):
            raise
        rebuild()
        if isinstance(error, DamagedMidway):
            with open_scope(options, needs_config=False):  # which finishes it
                raise CuratorError("The store was repaired on the way. `curator history` shows what stands.") from error
        code = run(options)
    return int(code or 0)


def _report(error: BaseException) -> int:
    # Python 3.11 wraps an interrupt that comes while it is making a class.
    if isinstance(error, KeyboardInterrupt) or isinstance(error.__cause__, KeyboardInterrupt):
        warn("", "Interrupted. What was finished is kept; run the command again to go on.")
        return 130
    if isinstance(error, CuratorError):
        warn(f"curator: {error}")
    elif isinstance(error, StoreFailure):
        warn(f"curator: {explain_failure(error)}")
    elif isinstance(error, UnicodeEncodeError):
        warn("curator: A path or an argument is not UTF-8, and has to go into a file that is. Rename or retype it.")
    elif isinstance(error, OSError):
        warn(f"curator: {error.filename or 'A file could not be used'}: {error.strerror}. Fix that and try again.")
    else:
        log.fault("A command", error)
        warn(f"curator: unexpected {type(error).__name__}. The details are in {log.path()}.")
    return 2 if isinstance(error, UsageError) else 1


def review(options: Namespace) -> int:
    with open_to_change(options, "review") if is_interactive() else open_scope(options) as scope:
        return show_queue(scope)


def show_queue(scope: Scope, demo_note: str = "") -> int:
    if not is_interactive():
        if demo_note:
            warn(demo_note)
        if print_queue(scope):
            warn("Without a terminal, use `curator show ID`, `curator accept ID`, `curator reject ID`, `curator undo`.")
        return 0
    from curator.tui.app import ReviewApp  # Textual takes longer to load than any command takes to run

    app = ReviewApp(scope, demo_note)
    try:
        with ending.with_the_terminal(app.leave):
            app.run()
    finally:
        say(*app.finish_work(), *app.review_run.close())
    if is_interactive():  # the terminal may be why it ended
        from curator.cli.commands.share import offer_to_refresh

        offer_to_refresh(scope)
    return app.return_code or 0
