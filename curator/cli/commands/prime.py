from argparse import Namespace

from curator.cli.command import command, open_scope
from curator.cli.output import say
from curator.memory.prime import Prime


@command("prime")
def run(options: Namespace) -> None:
    """Print the context that the next session starts with."""
    with open_scope(options) as scope:
        workspace = scope.project()
        prime = Prime(workspace)
        say(prime.text(workspace.hosts, prime.last_session(str(workspace.root))).rstrip("\n"))
