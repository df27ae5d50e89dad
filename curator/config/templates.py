"""The prompts that curator gives to models. A file of the same name in the user's own folder overrides each."""

import re

from curator.base import resources, state_files
from curator.base.gate import read_settings

_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")


def template(name: str) -> str:
    return read_settings(state_files.home() / "prompts" / name, None) or read_settings(resources.PROMPTS / name, None)


def fill(name: str, /, **values: str) -> str:
    """In one pass, so that a placeholder inside a user's text stays text."""
    return _PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), template(name)).strip()


def own_text(name: str, placeholder: str) -> str:
    """What the user's own file says, if they have one, with `placeholder` for each of its own."""
    return _PLACEHOLDER.sub(placeholder, read_settings(state_files.home() / "prompts" / name, None)).strip()
