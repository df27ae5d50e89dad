"""The start hook's reply, which is already on disk. Like `locations`, it imports next to nothing."""

import os
import time

from curator.base import locations


def start_reply(host: str, payload: bytes) -> bytes:
    # A host's folder may name variables which show that another host is running its hook.
    folder = __import__(f"curator.hosts.{host}", fromlist=["__name__"])
    if any(map(os.environ.get, getattr(folder, "OTHER_HOSTS_MARKS", ()))):
        return b""
    found = locations.locate(_folder_in(payload))
    if found is None or not os.path.exists(os.path.join(locations.state_folder(found[1]), "enabled")):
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


def _folder_in(payload: bytes) -> str:
    # Importing json would double the hook's cost. Its C scanner alone costs next to nothing.
    from _json import scanstring

    return scanstring(os.fsdecode(payload.partition(b'"cwd"')[2].partition(b'"')[2][:32_768]), 0)[0]
