from argparse import Namespace

from curator.base.errors import UsageError
from curator.cli.command import Parser, command
from curator.hosts.base import HookEvent
from curator.hosts.registry import HOSTS


def add_arguments(parser: Parser) -> None:
    parser.add_argument("host", choices=list(HOSTS), help="the host that calls")
    parser.add_argument("event", choices=[event.value for event in HookEvent], help="what happened")
    parser.add_argument("--shared", action="store_true", help="called from a project's committed hooks")
    parser.add_argument("--plugin", action="store_true", help="called from the plugin")


@command("hook claude start", arguments=add_arguments)
def run(options: Namespace) -> None:
    """What a host runs, with its payload on stdin."""
    # `main` hands a real call to the hook script unparsed. These arguments are for the help.
    raise UsageError("`hook` comes first, with no flag before it.")
