import json
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from curator.base.checkout import place_of, shown
from curator.base.errors import CuratorError, UsageError
from curator.cli.command import Parser, add_json, command, open_scope, working_folder
from curator.cli.output import print_json, print_table, say, warn
from curator.config import edit
from curator.config.keys import AGENT_PROSE, DRAFTER_KINDS, KEY_BINDINGS, KEYS, find_key
from curator.config.load import Config, load_config
from curator.drafter import own_provider
from curator.drafter.consent import WHAT_IS_SENT
from curator.review import policy

_VERBS = ("get", "set", "unset", "list", "show")
COMPLETIONS = ["set", "unset", *KEYS]


def add_arguments(parser: Parser) -> None:
    parser.add_argument("words", nargs="*", metavar="WORD", help="nothing, KEY, `set KEY VALUE` or `unset KEY`")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--project", action="store_true", help="in your own config, for this project alone")
    where.add_argument("--repository", action="store_true", help="in this repository's .curator.toml")
    add_json(parser)


@command("config", "config set policy humans --project", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Show and set configuration."""
    words = list(options.words)
    verb = words.pop(0) if words and words[0] in _VERBS else ""
    checkout, project = place_of(working_folder()) or (None, None)
    if (verb == "set" and len(words) < 2) or (verb == "unset" and len(words) != 1):
        raise UsageError("Use `curator config set KEY VALUE` or `curator config unset KEY`.")
    if verb != "unset" and len(words) < 2:
        _show(load_config(project, checkout), words, options.json)
        return
    # The store is opened only afterwards, since a wrong value must not keep the user from mending it.
    policy.require_person(project, "change the configuration")
    if (options.project or options.repository) and checkout is None:
        raise CuratorError("This folder is not in a project. Run this in a repository.")
    _set(words, project if options.project else None, checkout if options.repository else None)
    with open_scope(options, needs_config=False) as scope:
        scope.note_config_change()


def _set(words: list[str], project: Path | None, repository: Path | None) -> None:
    name = words[0]
    value = edit.parse_value(find_key(name), words[1:]) if words[1:] else None
    if value is not None and name.startswith((KEY_BINDINGS, "app.")):
        from curator.tui.preferences import check_preference  # it loads Textual

        check_preference(name, value)
    path = edit.set_project_value(name, value, repository) if repository else edit.set_user_value(name, value, project)
    say(f"{name} {'is unset' if value is None else '= ' + json.dumps(value, ensure_ascii=False)} in {shown(path)}")
    if name in DRAFTER_KINDS:
        own_provider.note_shell()
    # Naming a drafter is consent, unless the user has already said what it may be sent.
    if name in DRAFTER_KINDS and value and not _has_refused_prose(project):
        edit.set_user_value(AGENT_PROSE, True, project)
        warn(f"It will be sent {WHAT_IS_SENT}. `curator draft --dry-run` gives the price.")


def _has_refused_prose(project: Path | None) -> bool:
    with suppress(CuratorError):  # a wrong value elsewhere must not keep the user from setting this one
        config = load_config(project)
        return AGENT_PROSE in config.sources and not config[AGENT_PROSE]
    return True


def _show(current: Config, names: list[str], as_json: bool) -> None:
    for warning in current.warnings:
        warn(f"curator: warning: {warning}")
    if names:
        value = current.values.get(find_key(names[0]).name, "")
        say(value if isinstance(value, str) and not as_json else json.dumps(value, ensure_ascii=False))
    elif as_json:
        print_json(current.values)
    else:
        sources = {name: shown(path) for name, path in current.sources.items()}
        values = {name: json.dumps(value, ensure_ascii=False) for name, value in current.values.items()}
        rows = [(name, value, sources.get(name, ""), find_key(name).help) for name, value in values.items()]
        print_table(("KEY", "VALUE", "SET IN", "MEANING"), rows)
