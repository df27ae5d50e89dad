from argparse import Namespace

from curator.cli import running
from curator.cli.command import command, open_scope
from curator.cli.output import warn
from curator.setup.demo.project import NOTE, demo_project


@command("demo")
def run(options: Namespace) -> int:
    """Open the review app on sample sessions, in a throw-away repository."""
    with demo_project() as folder, open_scope(options, folder) as scope:
        code = running.show_queue(scope, NOTE)
    warn("That was a throw-away repository, and it is gone. Run `curator init` in one of your own.")
    return code
