"""The start hook's reply, which is already on disk. Like `locations`, it imports next to nothing."""

import os
import time

from curator.base import locations
from curator.hosts.payloads import EVENT_KEYS, text_at


def start_reply(host: str, payload: bytes) -> bytes:
    folder = text_at(payload, "cwd") or text_at(payload, "workspace_roots")
    if not folder and not any(text_at(payload, key) for key in EVENT_KEYS):
        return b""
    reply = _stored_reply(host, folder or os.getcwd())
    # Where several programs run a host's hooks, its package fits the reply to the one that is calling.
    package = __import__(f"curator.hosts.{host}", fromlist=["__name__"])
    return package.start_reply(reply, payload) if hasattr(package, "start_reply") else reply


def _stored_reply(host: str, folder: str) -> bytes:
    found = locations.enabled_at(folder)
    if found is None:
        return b""
    checkout, project = found
    for path in (locations.reply_file(project, host, checkout), locations.reply_file(project, host)):
        if os.path.exists(path):
            # Nothing has run to refresh it if the user has been away.
            expiry, _, later = _read(locations.later_reply_file(path)).partition(b"\n")
            return later if later and time.time() > float(expiry) else _read(path)
    return b""


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return b""
