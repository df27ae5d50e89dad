from argparse import Namespace

from curator.base.checkout import shown
from curator.cli.command import command, open_to_change
from curator.cli.output import say
from curator.setup import installing


@command("disable")
def run(options: Namespace) -> None:
    """Stop capture in this project."""
    with open_to_change(options, "disable capture", needs_config=False) as scope:
        installing.disable(scope.project())
        root = shown(scope.project().project.root)
        say(f"Capture is off in {root}. What is stored stays; `curator init` turns it on again.")
