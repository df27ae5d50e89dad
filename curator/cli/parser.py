"""The list of commands. The help, the reference and shell completion all come from here."""

from argparse import RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword

from curator import __version__
from curator.cli.command import Command, Parser, add_evaluation

# In the order of the help. Each is a module in `commands`.
COMMANDS = (
    "demo init doctor import draft list sessions show explain accept edit reject merge keep undo history learn propose "
    "queue memory prime rules guards audit share summary eval calibration config erase disable uninstall "
    "completion hook"
).split()

_DESCRIPTION = (
    "Turns the corrections you give coding agents into small, reviewed edits of AGENTS.md.\n"
    "With no command, it opens the review app."
)


def command_named(name: str) -> Command:
    module = import_module(f"curator.cli.commands.{name}_" if iskeyword(name) else f"curator.cli.commands.{name}")
    command: Command = module.run
    return command


def commands_needed(arguments: Sequence[str]) -> Sequence[str]:
    """Loading every command takes longer than running most, so only the help and a mistake do that."""
    for word in arguments:
        if word in COMMANDS:
            return [word]
        if word.startswith(("-h", "--h")) or word == "--" or not word.startswith("-"):
            return COMMANDS
    return []


def build_parser(names: Sequence[str] = COMMANDS) -> tuple[Parser, dict[str, Parser]]:
    """The whole parser, and each command's own."""
    parser = Parser(prog="curator", description=_DESCRIPTION)
    _add_examples(parser, ("init", "", "list --json"))
    parser.add_argument("--version", action="version", version=f"curator {__version__}")
    add_evaluation(parser)
    flags = ("json", "all", "record_outcomes", "semantic", "synthesise")
    parser.set_defaults(run=None, limit=None, **dict.fromkeys(flags, False))
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in names:
        command = command_named(name)
        summary = command.summary[:1].lower() + command.summary[1:-1]
        own = subparsers.add_parser(name, help=summary, description=command.summary)
        _add_examples(own, command.examples)
        own.set_defaults(run=command.run)
        if command.arguments:
            command.arguments(own)
    return parser, subparsers.choices


def _add_examples(parser: Parser, examples: tuple[str, ...]) -> None:
    parser.epilog = "examples:\n" + "\n".join(f"  curator {example}".rstrip() for example in examples)
    parser.formatter_class = RawDescriptionHelpFormatter
