"""`prime`."""

from argparse import Namespace

from curator.cli.command import Command, open_scope
from curator.cli.output import say
from curator.memory.prime import Prime


def run(options: Namespace) -> None:
    with open_scope(options) as scope:
        workspace = scope.project()
        prime = Prime(workspace)
        say(prime.text(workspace.hosts, prime.last_session(str(workspace.root))).rstrip("\n"))


COMMAND = Command("print the context that the next session starts with", ("prime",), run)
