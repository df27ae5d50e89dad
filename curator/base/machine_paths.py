"""Taking this machine's folders out of text that others may read."""

import re
from functools import lru_cache
from pathlib import Path

_HOME = re.compile(r"(?<![\w./~-])(?:/(?:home|Users)/[^/\s`'\"]+|/root|[A-Za-z]:\\Users\\[^\\\s`'\"]+)(?=[/\\])")
_IMAGE_USERS = frozenset({"node", "app", "appuser", "nonroot", "runner", "circleci", "jovyan", "vscode", "linuxbrew"})


def without_machine_paths(text: str, checkout: str) -> str:
    """Paths in the checkout become relative to it, and those in a home folder start with `~`."""
    if len(checkout) > 1 and checkout in text:
        start = rf"(?<![\w./~-]){re.escape(checkout)}"
        text = re.sub(start + r"[/\\](?=[\w.@*])", "", text)
        text = re.sub(start + r"[/\\]?(?![\w-])", ".", text)
    return _HOME.sub(lambda home: home[0] if _is_a_containers(home[0], text, checkout) else "~", text)


def _is_a_containers(home: str, text: str, checkout: str) -> bool:
    """Such a path is the same for everyone, and `~` would mean something else."""
    if home == str(Path.home()) or checkout.startswith(f"{home}/"):
        return False
    return home.removeprefix("/home/") in _IMAGE_USERS or (home == "/root" and _talks_of_containers(text))


@lru_cache(maxsize=1)  # it is asked once for each path in the same text
def _talks_of_containers(text: str) -> bool:
    return bool(re.search(r"docker|container|podman|\b(?:image|mount|volume)", text, re.IGNORECASE))
