"""`config`."""

import json
from argparse import Namespace
from pathlib import Path

from curator.base import locations
from curator.base.checkout import shown
from curator.base.errors import CuratorError, UsageError
from curator.cli.opening import open_scope, working_folder
from curator.cli.output import print_json, print_table, say, warn
from curator.config.keys import find_key
from curator.config.load import Config, load_config
from curator.review import policy


def config(options: Namespace) -> None:
    words = list(options.words)
    verb = words.pop(0) if words and words[0] in ("get", "set", "unset", "list", "show") else ""
    found = locations.locate(str(working_folder()))
    checkout, project = (Path(found[0]), Path(found[1])) if found else (None, None)
    if (verb == "set" and len(words) < 2) or (verb == "unset" and len(words) != 1):
        raise UsageError("Use `curator config set KEY VALUE` or `curator config unset KEY`.")
    if verb != "unset" and len(words) < 2:
        _show(load_config(project, checkout), words, options.json)
        return
    try:
        current = load_config(project, checkout)
    except CuratorError:  # a wrong value must not keep the user from mending it
        current = Config()
    policy.require_person(current, "change the configuration")
    if (options.project or options.repository) and checkout is None:
        raise CuratorError("This folder is not in a project. Run this in a repository.")
    _set(words, project if options.project else None, checkout if options.repository else None)
    _refresh_prime(options)


def _set(words: list[str], project: Path | None, repository: Path | None) -> None:
    from curator.config import edit

    name = words[0]
    value = edit.parse_value(find_key(name), words[1:]) if words[1:] else None
    if name.startswith("keys.") and value is not None:
        from curator.tui.keys import check_action, check_keys

        check_action(name.removeprefix("keys."))
        check_keys(value)
    if name == "app.theme" and value:
        from curator.tui.themes import check_theme

        check_theme(value)
    path = edit.set_project_value(name, value, repository) if repository else edit.set_user_value(name, value, project)
    say(f"{name} {'is unset' if value is None else '= ' + json.dumps(value, ensure_ascii=False)} in {shown(path)}")


def _refresh_prime(options: Namespace) -> None:
    from curator.memory import prime

    options.all = True
    with open_scope(options) as scope:
        prime.refresh_all(scope.workspaces())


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
        rows = (
            (n, json.dumps(v, ensure_ascii=False), sources.get(n, ""), find_key(n).help)
            for n, v in current.values.items()
        )
        print_table(("KEY", "VALUE", "SET IN", "MEANING"), rows)
