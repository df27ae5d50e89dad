"""`curator` alone: the review app or, without a terminal, the queue."""

from argparse import Namespace

from curator.cli.command import open_scope, open_to_change
from curator.cli.output import is_interactive, say, warn
from curator.cli.printing import print_queue
from curator.review.scope import Scope


def review(options: Namespace) -> int:
    with open_to_change(options, "review") if is_interactive() else open_scope(options) as scope:
        return show(scope)


def show(scope: Scope) -> int:
    if not is_interactive():
        if print_queue(scope):
            warn(
                "Without a terminal, use `curator show ID`, `curator accept ID`, "
                "`curator reject ID` and `curator undo`."
            )
        return 0
    from curator.tui.app import ReviewApp  # Textual takes longer to load than any command takes to run

    app = ReviewApp(scope)
    try:
        app.run()
    finally:
        say(*app.review_run.close())
    return app.return_code or 0
