"""`disable`."""

from argparse import Namespace

from curator.base.checkout import shown
from curator.cli.command import Command, open_to_change
from curator.cli.output import say
from curator.setup import installing


def run(options: Namespace) -> None:
    with open_to_change(options, "disable capture") as scope:
        installing.disable(scope.project())
        root = shown(scope.project().project.root)
        say(f"Capture is off in {root}. What is stored stays; `curator init` turns it on again.")


COMMAND = Command("stop capture in this project", ("disable",), run)
