"""Taking this machine's folders out of text that others may read."""

import os
import re
from functools import lru_cache
from pathlib import Path

from curator.base.records import Audience

_USUAL_HOME = r"/(?:home|Users)/[^/\s`'\"]+|/root|[A-Za-z]:\\Users\\[^\\\s`'\"]+"
_IMAGE_USERS = frozenset({"node", "app", "appuser", "nonroot", "runner", "circleci", "jovyan", "vscode", "linuxbrew"})
_OWN_PLACE = re.compile(r"(?<![\w/])(?:~|\$HOME|%USERPROFILE%)[/\\](?:(?!\.)|\S{0,200}[/\\](?:s?bin|shims)\b)")
_ON_A_MACHINE = re.compile(r"(?:file://|(?<![\w./~-]))(?:/(?:home|Users|mnt|media|Volumes)/\w|[A-Za-z]:\\\w)")
_IMPORT_ALIAS = re.compile(r"\b(?:import|alias)", re.IGNORECASE)


def without_machine_paths(text: str, checkout: str) -> str:
    """Paths in the checkout become relative to it, and those in a home folder start with `~`."""
    text = _from_the_checkout(text, checkout)
    return _homes().sub(lambda home: home[0] if _is_a_containers(home[0], text, checkout) else "~", text)


def _homes() -> re.Pattern[str]:
    """The usual ones, and this user's wherever it is."""
    return _homes_with(os.path.expanduser("~"))


@lru_cache(maxsize=1)
def _homes_with(home: str) -> re.Pattern[str]:
    own = [re.escape(str(Path(home)))] if len(Path(home).parts) > 2 else []
    return re.compile(rf"(?:file://|(?<![\w./~-]))(?:{'|'.join([*own, _USUAL_HOME])})(?=[/\\])")


def _from_the_checkout(text: str, checkout: str) -> str:
    if len(checkout) > 1 and checkout in text:
        start = rf"(?<![\w./~-]){re.escape(checkout)}"
        text = re.sub(start + r"[/\\](?=[\w.@*])", "", text)
        text = re.sub(start + r"[/\\]?(?![\w-])", ".", text)
    return text


def _is_a_containers(home: str, text: str, checkout: str) -> bool:
    """Such a path is the same for everyone, and `~` would mean something else."""
    if home == str(Path.home()) or checkout.startswith(f"{home}/"):
        return False
    return home.removeprefix("/home/") in _IMAGE_USERS or (home == "/root" and _talks_of_containers(text))


@lru_cache(maxsize=1)  # it is asked once for each path in the same text
def _talks_of_containers(text: str) -> bool:
    return bool(re.search(r"docker|container|podman|\b(?:image|mount|volume)", text, re.IGNORECASE))


def names_a_home(text: str, checkout: str) -> bool:
    """Whether a rule holds only for the owner of some home folder.

    A program's own files under `~/.name` are in the same place for everyone, and `~/` in an import is no folder.
    """
    inside = _from_the_checkout(text, checkout)
    is_spelled_out = any(not _is_a_containers(home[0], inside, checkout) for home in _homes().finditer(inside))
    return is_spelled_out or bool(_OWN_PLACE.search(inside) and not _IMPORT_ALIAS.search(inside))


def names_a_machine(text: str, checkout: str) -> bool:
    """A wider net, for text that is published unread: a home folder by itself, or a disk, counts too."""
    return names_a_home(text, checkout) or bool(_ON_A_MACHINE.search(_from_the_checkout(text, checkout)))


def narrowed(audience: Audience, text: str, checkout: str) -> Audience:
    """A rule that names a home folder is for this machine, not for the team."""
    return Audience.MACHINE if audience == Audience.TEAM and names_a_home(text, checkout) else audience
