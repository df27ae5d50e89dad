"""Adding curator's hooks to a host's settings, and taking them out again."""

import codecs
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from curator.base import resources
from curator.base.errors import CuratorError
from curator.base.files import FileChange, read_if_present
from curator.config.load import read_text
from curator.hosts import jsonc
from curator.hosts.base import HOOK_EVENTS, HOOK_MARKER, HookEvent, Host


def settings_in(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or broken; registration reports a broken one."""
    with suppress(CuratorError):
        return dict(_parsed(path, read_text(path)).value)
    return {}


def registered(host: Host, root: Path | None = None) -> dict[HookEvent, str]:
    path = host.hooks_file(root)
    text = read_text(path)
    if HOOK_MARKER not in text:
        return {}
    entries = dict(_own_entries(_parsed(path, text)))
    return {event: _command(entries[name][-1].value) for event, name in _event_names(host).items() if name in entries}


def register(host: Host, commands: Mapping[HookEvent, str], root: Path | None = None) -> FileChange:
    """An entry that is already right keeps its bytes and its place, on which Codex's approval depends."""
    path, template = host.hooks_file(root), _template(host)
    text = read_text(path)
    if not text.strip():
        text = json.dumps({key: {} if key == "hooks" else value for key, value in template.items()}, indent=2) + "\n"
    for event, name in _event_names(host).items():
        own = dict(_own_entries(_parsed(path, text))).get(name)
        if own is None:
            group = json.loads(
                json.dumps(template["hooks"][name][0]).replace(f'"<{event}>"', json.dumps(commands[event]))
            )
            text = _appended(path, text, ["hooks", name], group)
        elif _command(own[-1].value) != commands[event] and (
            old := own[-1].member("bash") or own[-1].member("command")
        ):
            text = text[: old.start] + json.dumps(commands[event], ensure_ascii=False) + text[old.end :]
    return _change(path, text)


def unregister(host: Host, root: Path | None = None) -> FileChange:
    path = host.hooks_file(root)
    original = text = read_text(path)
    while HOOK_MARKER in text and (own := next(_own_entries(_parsed(path, text)), None)):
        chain = own[1]
        # What holds nothing else goes with the entry.
        while len(chain) > 2 and len(chain[-2].children) == 1:
            chain.pop()
        text = jsonc.remove(text, chain[-2], chain[-1])
    is_spent = text != original and "/" not in text and not _parsed(path, text).value.keys() - {"version"}
    return FileChange(path, read_if_present(path), None) if is_spent and not path.is_symlink() else _change(path, text)


def commands_in(path: Path) -> Iterator[str]:
    """Every hook command in a settings file, whoever registered it."""

    def below(value: Any) -> Iterator[str]:
        if isinstance(value, dict) and (command := _command(value)):
            yield command
        for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            yield from below(child)

    return below(settings_in(path).get("hooks"))


def _template(host: Host) -> Any:
    return json.loads((resources.HOOKS / "templates" / f"{host.name}.json").read_bytes())


def _event_names(host: Host) -> dict[HookEvent, str]:
    hooks = _template(host)["hooks"]
    return {event: name for event in HOOK_EVENTS for name in hooks if f"<{event}>" in str(hooks[name])}


def _own_entries(root: jsonc.Node) -> Iterator[tuple[str, list[jsonc.Node]]]:
    """Each of curator's entries by its event, as the nodes from the root down to it."""

    def below(chain: list[jsonc.Node]) -> Iterator[list[jsonc.Node]]:
        if isinstance(chain[-1].value, dict) and HOOK_MARKER in _command(chain[-1].value):
            yield chain
        for child in chain[-1].children:
            yield from below([*chain, child])

    if hooks := root.member("hooks"):
        yield from ((chain[2].key, chain) for event in hooks.children for chain in below([root, hooks, event]))


def _command(entry: Mapping[str, Any]) -> str:
    return str(entry.get("bash") or entry.get("command") or "")


def _appended(path: Path, text: str, keys: list[str], group: Any) -> str:
    node = _parsed(path, text)
    for depth, key in enumerate(keys):
        if (child := node.member(key)) is None:
            return jsonc.append(text, node, {keys[-1]: [group]} if depth == 0 else [group], key)
        if not isinstance(child.value, list if depth else dict):
            raise CuratorError(
                f'{path}: "{key}" must be {"a list" if depth else "an object"}. The file was left alone.'
            )
        node = child
    return jsonc.append(text, node, group)


def _parsed(path: Path, text: str) -> jsonc.Node:
    try:
        root = jsonc.parse(text)
    except json.JSONDecodeError as error:
        raise CuratorError(
            f"{path} is not valid JSON at line {error.lineno}, so it was left alone. Mend it."
        ) from error
    if not isinstance(root.value, dict):
        raise CuratorError(f"{path} does not hold a JSON object, so it was left alone. Mend it.")
    return root


def _change(path: Path, text: str) -> FileChange:
    before = read_if_present(path)
    encoding = "utf-8-sig" if (before or b"").startswith(codecs.BOM_UTF8) else "utf-8"
    return FileChange(path, before, text.encode(encoding) if text else before)
