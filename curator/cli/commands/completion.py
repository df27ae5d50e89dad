from argparse import Namespace

import shtab

from curator.cli.command import Parser, command
from curator.cli.commands import config
from curator.cli.output import print_as_is
from curator.cli.parser import COMMANDS, build_parser

_START_ZSH_COMPLETION = "(( $+functions[compdef] )) || { autoload -U compinit && compinit; }"


def add_arguments(parser: Parser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help="your shell")


@command("completion bash", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Print a shell's completion script."""
    parser, commands = build_parser([name for name in COMMANDS if name != "hook"])
    for action in (action for own in commands.values() for action in own._actions):
        if action.metavar == "PATH":
            action.complete = shtab.FILE  # type: ignore[attr-defined]
        elif action.metavar == "WORD":
            action.choices = config.COMPLETIONS
    script = shtab.complete(parser, options.shell)
    if options.shell == "zsh":  # after the first line, which marks a file as a completion
        script = script.replace("\n", f"\n{_START_ZSH_COMPLETION}\n", 1)
    print_as_is(script)
