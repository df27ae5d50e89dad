"""`curator` alone, and `demo`."""

import gc
from argparse import Namespace
from pathlib import Path

from curator.cli.opening import open_scope
from curator.cli.output import is_interactive, say, warn
from curator.review import policy


def review(options: Namespace) -> int:
    if options.json or options.record_outcomes or options.semantic or options.synthesise or options.limit:
        from curator.cli.commands.evaluating import evaluate

        return evaluate(options)
    # Starting up makes many objects and next to no garbage. The app collects again once it is on screen.
    gc.disable()
    try:
        return _open(options, None)
    finally:
        gc.enable()


def demo(options: Namespace) -> int:
    from curator.setup.demo_project import demo_project

    with demo_project() as folder:
        code = _open(options, folder)
    warn("That was a throw-away repository, and it is gone. Run `curator init` in one of your own.")
    return code


def _open(options: Namespace, demo_folder: Path | None) -> int:
    with open_scope(options, demo_folder) as scope:
        if not is_interactive():
            from curator.cli.commands.reading import print_queue

            if print_queue(scope):
                warn(
                    "Without a terminal, use `curator show ID`, `curator accept ID`, "
                    "`curator reject ID` and `curator undo`."
                )
            return 0
        if demo_folder is None:
            policy.require_person(scope.config, "review")
        from curator.tui.app import ReviewApp

        app = ReviewApp(scope)
        try:
            app.run()
        finally:
            say(*app.review_run.close())
        return app.return_code or 0
