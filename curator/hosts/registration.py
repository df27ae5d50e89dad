"""Adding curator's hooks to a host's settings, and taking them out again."""

import codecs
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from curator.base import gate, resources
from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.hosts import plugins, settings
from curator.hosts.base import HOOK_MARKER, HookEvent, Hooks, Host
from curator.hosts.registry import all_hosts
from curator.hosts.settings import command_of, parse_settings


def registered(host: Hooks, root: Path | None = None) -> dict[HookEvent, str]:
    path = host.hooks_file(root)
    text = gate.read_settings(path, root)
    if HOOK_MARKER not in text:
        return {}
    if plugins.is_plugin(path):
        return plugins.commands_in(text)
    entries = dict(_own_entries(parse_settings(path, text)))
    return {event: command_of(entries[name][-1].value) for event, name in _event_names(host).items() if name in entries}


def registered_hosts() -> list[Host]:
    found = []
    for host in all_hosts():
        with suppress(CuratorError):  # unreadable settings run no hooks; `doctor` reports them
            if registered(host):
                found.append(host)
    return found


def register(host: Hooks, commands: Mapping[HookEvent, str], root: Path | None = None) -> FileChange:
    """An entry that is already right keeps its bytes and its place, on which Codex's approval depends."""
    if plugins.is_plugin(path := host.hooks_file(root)):
        return plugins.register(host, commands, root)
    text, template = gate.read_settings(path, root), _template(host)
    if not text.strip():
        text = json.dumps({key: {} if key == "hooks" else value for key, value in template.items()}, indent=2) + "\n"
    for event, name in _event_names(host).items():
        own = dict(_own_entries(parse_settings(path, text))).get(name)
        if event not in commands:
            text = _without(text, own) if own else text
        elif own is None:
            blank = json.dumps(template["hooks"][name][0])
            group = json.loads(blank.replace(f'"<{event}>"', json.dumps(commands[event])))
            text = _appended(path, text, ["hooks", name], group)
        elif command_of(own[-1].value) != commands[event] and (
            old := own[-1].member("bash") or own[-1].member("command")
        ):
            text = text[: old.start] + json.dumps(commands[event], ensure_ascii=False) + text[old.end :]
    return _change(path, root, text)


def unregister(host: Hooks, root: Path | None = None) -> FileChange:
    if plugins.is_plugin(path := host.hooks_file(root)):
        return plugins.unregister(host, root)
    original = text = gate.read_settings(path, root)
    while HOOK_MARKER in text and (own := next(_own_entries(parse_settings(path, text)), None)):
        text = _without(text, own[1])
    is_spent = text != original and "/" not in text and not parse_settings(path, text).value.keys() - {"version"}
    change = _change(path, root, text)
    return change._replace(after=None) if is_spent and not path.is_symlink() else change


def guarding_hosts() -> list[Host]:
    return [host for host in registered_hosts() if HookEvent.GUARD in registered(host)]


def _without(text: str, chain: list[settings.Node]) -> str:
    """What holds nothing else goes with the entry."""
    while len(chain) > 2 and sum(child.key != "matcher" for child in chain[-2].children) == 1:
        chain.pop()
    return settings.remove(text, chain[-2], chain[-1])


def _template(host: Hooks) -> Any:
    return json.loads((resources.PACKAGE / "hosts" / host.name / "hooks.json").read_bytes())


def _event_names(host: Hooks) -> dict[HookEvent, str]:
    hooks = _template(host)["hooks"]
    return {event: name for event in HookEvent for name in hooks if f"<{event}>" in str(hooks[name])}


def _own_entries(root: settings.Node) -> Iterator[tuple[str, list[settings.Node]]]:
    """Each of curator's entries by its event, as the nodes from the root down to it."""

    def below(chain: list[settings.Node]) -> Iterator[list[settings.Node]]:
        if isinstance(chain[-1].value, dict) and HOOK_MARKER in command_of(chain[-1].value):
            yield chain
        for child in chain[-1].children:
            yield from below([*chain, child])

    if hooks := root.member("hooks"):
        yield from ((chain[2].key, chain) for event in hooks.children for chain in below([root, hooks, event]))


def _appended(path: Path, text: str, keys: list[str], group: Any) -> str:
    node = parse_settings(path, text)
    for depth, key in enumerate(keys):
        if (child := node.member(key)) is None:
            return settings.append(text, node, {keys[-1]: [group]} if depth == 0 else [group], key)
        if not isinstance(child.value, list if depth else dict):
            wanted = "a list" if depth else "an object"
            raise CuratorError(f'{path}: "{key}" must be {wanted}. The file was left alone.')
        node = child
    return settings.append(text, node, group)


def _change(path: Path, root: Path | None, text: str) -> FileChange:
    before = gate.read(path, root)
    encoding = "utf-8-sig" if (before or b"").startswith(codecs.BOM_UTF8) else "utf-8"
    return FileChange(path, root, before, text.encode(encoding) if text else before)
