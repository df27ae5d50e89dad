from argparse import Namespace

from curator.base.checkout import shown
from curator.cli.command import Parser, command, open_to_change
from curator.cli.output import say, warn
from curator.setup import installing, launcher


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--shared", action="store_true", help="also remove this project's committed hooks")


@command("uninstall", arguments=add_arguments)
def run(options: Namespace) -> int:
    """Remove curator's hooks and skill from every host; the store stays."""
    with open_to_change(options, "uninstall curator") as scope:
        removal = installing.uninstall(scope.project().root if options.shared else None)
    for path in removal.changed:
        say(f"Removed curator from {shown(path)}")
    if not removal.changed and not removal.problems:
        say("No host had curator's hooks.")
    for project in removal.stopped:
        say(f"Capture has stopped in {shown(project)}")
    say(f"The store stays in {shown(launcher.path().parent)}.")
    for problem in removal.problems:
        warn(f"curator: {problem}")
    return int(bool(removal.problems))
