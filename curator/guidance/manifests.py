"""The scripts, targets and tasks that a project's manifests define."""

import json
import posixpath
import re
import tomllib
from collections.abc import Callable, Collection
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any, NamedTuple

# What each name runs. A name with `*` stands for some that the manifest does not spell out.
Recipes = dict[str, str]
_ANY = {"*": ""}

_MAKE_RULE = re.compile(r"^([^\s#=:][^#=:\n]{0,400}+)::?(?!=).*+((?:\n\t.*+)*+)", re.MULTILINE)
_MAKE_IS_OPEN = re.compile(
    r"^(?:-?s?include\s|[^\s#=:]{0,200}?%[^\s=:./]{0,40}:|\.DEFAULT:|\$[({][^=\n]{0,200}:(?!=)|\$\((?:eval|foreach))",
    re.MULTILINE,
)
_JUST_RECIPE = re.compile(r"^@?([A-Za-z_][\w-]*+)(?:[ \t][^\n]*?)?:(?!=).*+((?:\n[ \t].*+)*+)", re.MULTILINE)
_JUST_OTHER_NAME = re.compile(r"^(?:alias|mod\??)[ \t]+([\w-]+)", re.MULTILINE)
_JUST_IS_OPEN = re.compile(r"^(?:import\??[ \t]|set[ \t]+fallback)", re.MULTILINE)


def _package_scripts(text: str) -> Recipes:
    return {name: str(recipe) for name, recipe in (json.loads(text).get("scripts") or {}).items()}


def _make_targets(text: str) -> Recipes:
    targets = {name: recipe.strip() for names, recipe in _MAKE_RULE.findall(text) for name in names.split()}
    return targets | _ANY if _MAKE_IS_OPEN.search(text) else targets


def _just_recipes(text: str) -> Recipes:
    others = {name + end: "" for name in _JUST_OTHER_NAME.findall(text) for end in ("", "::*")}
    recipes = {name: body.strip() for name, body in _JUST_RECIPE.findall(text)}
    return recipes | others | (_ANY if _JUST_IS_OPEN.search(text) else {})


def _mise_tasks(text: str) -> Recipes:
    document = tomllib.loads(text)
    is_open = "includes" in document.get("task_config", {})
    return _tasks(document.get("tasks", {}), "run", "alias") | (_ANY if is_open else {})


def _taskfile_tasks(text: str) -> Recipes:
    import yaml  # slow to load, and few projects need it

    try:
        document = yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise ValueError from error
    included = _tasks(document.get("includes") or {}, "", "aliases")
    is_open = re.search(r"^\s+flatten:", text, re.MULTILINE)
    spaces = {name + end: "" for name in included for end in ("", ":*")}
    return _tasks(document.get("tasks") or {}, "cmds", "aliases") | spaces | (_ANY if is_open else {})


def _tasks(tables: dict[str, Any], commands_key: str, aliases_key: str) -> Recipes:
    recipes = {}
    for name, task in tables.items():
        fields = task if isinstance(task, dict) else {commands_key: task}
        recipes[name] = "\n".join(_texts(fields.get(commands_key)))
        recipes |= dict.fromkeys(_texts(fields.get(aliases_key)), "")
    return recipes


def _texts(value: object) -> list[str]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


class Runner(NamedTuple):
    noun: str
    # Where its manifest may be, from the folder that it is for. The usual place comes first.
    places: tuple[str, ...]
    read: Callable[[str], Recipes]
    # Each file in one of these folders is a task too.
    task_folders: tuple[str, ...] = ()
    # Globs for further manifests, which add to the first.
    additions: tuple[str, ...] = ()


PACKAGE = Runner("package script", ("package.json",), _package_scripts)
MAKE = Runner("make target", ("Makefile", "makefile", "GNUmakefile"), _make_targets)
TASK_RUNNERS = {
    "just": Runner("recipe", ("justfile", "Justfile", "JUSTFILE", ".justfile"), _just_recipes),
    "mise": Runner(
        "task",
        (
            "mise.toml",
            ".mise.toml",
            "mise/config.toml",
            ".mise/config.toml",
            ".config/mise.toml",
            ".config/mise/config.toml",
        ),
        _mise_tasks,
        ("mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"),
        ("*mise.*.toml", "*mise/config.*.toml", "*mise/conf.d/*.toml"),
    ),
    "task": Runner(
        "task",
        tuple(
            f"{name}{kind}.{end}"
            for kind in ("", ".dist")
            for name in ("Taskfile", "taskfile")
            for end in ("yml", "yaml")
        ),
        _taskfile_tasks,
    ),
}


@lru_cache(maxsize=512)
def recipes_in(runner: Runner, text: str) -> Recipes:
    """A malformed manifest may have any name."""
    try:
        return runner.read(text) if text else {}
    except (ValueError, AttributeError, TypeError, RecursionError):
        return _ANY


def defines(names: Collection[str], name: str) -> bool:
    return name in names or any(fnmatchcase(name, each) for each in names if "*" in each)


def task_named_by(path: str) -> str:
    """`test/unit.sh`, from the top of a folder of tasks, is `test:unit`."""
    return posixpath.splitext(path)[0].removesuffix("/_default").replace("/", ":")
