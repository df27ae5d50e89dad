from argparse import Namespace

from curator.base.checkout import place_of, shown
from curator.cli.command import Parser, command, require_person, working_folder
from curator.cli.output import say, warn
from curator.setup import installing, launcher


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--shared", action="store_true", help="also remove this project's committed hooks")


@command("uninstall", arguments=add_arguments)
def run(options: Namespace) -> int:
    """Remove curator's hooks and skill from every host; the store stays."""
    # It opens neither the store nor the config, so no fault of theirs can keep the hooks in place.
    require_person("uninstall curator")
    place = place_of(folder := working_folder())
    root = place.checkout if place else folder
    removal = installing.uninstall(root if options.shared else None)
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
