"""`completion`."""

import shlex
from argparse import ArgumentParser, Namespace

from curator.cli.parser import COMMANDS, build_parser, command_parser
from curator.config.keys import KEYS

_BASH = """_curator() {{
  local words
  case "${{COMP_WORDS[COMP_CWORD-1]}}" in
{values}
    *) case "$([ "$COMP_CWORD" -gt 1 ] && echo "${{COMP_WORDS[1]}}")" in
{commands}
      *) words="{top}" ;;
    esac ;;
  esac
  COMPREPLY=($(compgen -W "$words" -- "${{COMP_WORDS[COMP_CWORD]}}"))
}}
complete -o default -F _curator curator"""
_ZSH = "(( $+functions[compdef] )) || { autoload -U compinit && compinit; }\nautoload -U bashcompinit && bashcompinit\n"


def completion(options: Namespace) -> None:
    parsers = {name: command_parser(name) for name in COMMANDS if name != "hook"}
    print(_fish(parsers) if options.shell == "fish" else _ZSH * (options.shell == "zsh") + _bash(parsers))


def _words(name: str, parser: ArgumentParser) -> str:
    words = [str(word) for action in parser._actions for word in action.option_strings or action.choices or ()]
    return " ".join([*words, *(["set", "unset", *KEYS] if name == "config" else [])])


def _values(parsers: dict[str, ArgumentParser]) -> dict[str, str]:
    actions = (action for parser in parsers.values() for action in parser._actions)
    return {a.option_strings[0]: " ".join(a.choices) for a in actions if a.option_strings and a.choices}


def _bash(parsers: dict[str, ArgumentParser]) -> str:
    return _BASH.format(
        values="\n".join(f'    {flag}) words="{words}" ;;' for flag, words in _values(parsers).items()),
        commands="\n".join(f'      {name}) words="{_words(name, parser)}" ;;' for name, parser in parsers.items()),
        top=_words("", build_parser()),
    )


def _fish(parsers: dict[str, ArgumentParser]) -> str:
    lines = [f"complete -c curator -l {flag[2:]} -xa '{words}'" for flag, words in _values(parsers).items()]
    for name, parser in parsers.items():
        lines.append(
            f"complete -c curator -n __fish_use_subcommand -fa {name} -d {shlex.quote(COMMANDS[name].summary)}"
        )
        lines.append(f"complete -c curator -n '__fish_seen_subcommand_from {name}' -a '{_words(name, parser)}'")
    return "\n".join(lines)
