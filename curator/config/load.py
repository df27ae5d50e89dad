"""Reading the user's config.toml and a project's .curator.toml."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from curator.base import locations
from curator.base.errors import CuratorError, NeedsMending
from curator.base.gate import read_settings
from curator.config.keys import AGENT_PROSE, DRAFTER_KINDS, KEY_BINDINGS, KEYS, Policy, check_value, find_key

PROJECTS = "projects"


@dataclass(slots=True)
class Config:
    values: dict[str, Any] = field(default_factory=lambda: {name: key.default for name, key in KEYS.items()})
    # The file from which each key that is not at its default comes.
    sources: dict[str, Path] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    # What is wrong in the files. Each key concerned is at its default.
    problems: list[str] = field(default_factory=list)

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def require_sound(self) -> "Config":
        if self.problems:
            raise NeedsMending(self.problems[0])
        return self

    @property
    def policy(self) -> Policy:
        return Policy(self["policy"])

    @property
    def has_drafter(self) -> bool:
        return any(self[kind] for kind in DRAFTER_KINDS)

    @property
    def reads_prose(self) -> bool:
        """Whether requests hold the agent's prose. With no drafter, a request goes only where the user takes it."""
        return self[AGENT_PROSE] or not self.has_drafter

    @property
    def key_bindings(self) -> dict[str, str]:
        return {n.removeprefix(KEY_BINDINGS): keys for n, keys in self.values.items() if n.startswith(KEY_BINDINGS)}


def load_config(project: Path | None = None, checkout: Path | None = None) -> Config:
    return read_config(project, checkout).require_sound()


def read_config(project: Path | None = None, checkout: Path | None = None) -> Config:
    """Defaults, then the user's file, then the project's file, then the user's table for this project.

    A fault must cost no session and block no way out, so it is only noted.
    """
    config, user_file = Config(), Path(locations.user_config())
    user = _read(config, user_file, None)
    per_project = user.pop(PROJECTS, {})
    if not isinstance(per_project, dict) or not all(isinstance(table, dict) for table in per_project.values()):
        config.problems.append(f'{user_file}: `{PROJECTS}` must hold tables, such as [{PROJECTS}."~/code/shop"].')
        per_project = {}
    _apply(config, user, user_file, trusted=True)
    if checkout:
        project_file = Path(locations.project_config(str(checkout)))
        _apply(config, _read(config, project_file, checkout), project_file, trusted=False)
    for folder, table in per_project.items():
        if "\0" not in folder and Path(os.path.expanduser(folder)).resolve() == project:
            if any(name in DRAFTER_KINDS and value for name, value in _flatten(table)):  # it replaces the general one
                _drop_drafter(config)
            _apply(config, table, user_file, trusted=True)
    if config.problems:  # what could not be read may have been a cap
        _drop_drafter(config)
        config.values["auto.daily_cap"] = 0
    return config


def _drop_drafter(config: Config) -> None:
    config.values |= {kind: find_key(kind).default for kind in (*DRAFTER_KINDS, AGENT_PROSE)}
    config.sources.pop(AGENT_PROSE, None)


def _read(config: Config, path: Path, root: Path | None) -> dict[str, Any]:
    try:
        text = read_settings(path, root)
        return tomllib.loads(text) if text else {}
    except CuratorError as error:
        config.problems.append(str(error))
    except (ValueError, RecursionError) as error:
        config.problems.append(f"{path} is not valid TOML: {str(error).partition(';')[0]}. Mend it.")
    return {}


def _apply(config: Config, table: Mapping[str, Any], path: Path, trusted: bool) -> None:
    for name, value in _flatten(table):
        try:
            key = find_key(name)
        except CuratorError as error:  # it may belong to a later release that a teammate has
            config.warnings.append(f"{path}: {error}")
            continue
        if key.user_only and not trusted:
            config.warnings.append(f"{path}: `{name}` is ignored, since only your own config may set it.")
            continue
        try:
            check_value(key, value)
        except CuratorError as error:
            config.problems.append(f"{path}: {error}")
            continue
        config.values[name], config.sources[name] = value, path


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
