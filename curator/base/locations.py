"""Where curator keeps things, and which project a folder belongs to.

The hook imports this before it answers, so it uses `os` and plain strings: pathlib alone costs more than the hook may.
"""

import os
import zlib


def home() -> str:
    return os.path.abspath(os.path.expanduser(os.environ.get("CURATOR_HOME") or "~/.curator"))


def user_config() -> str:
    return os.path.join(home(), "config.toml")


def project_config(checkout: str) -> str:
    return os.path.join(checkout, ".curator.toml")


def guards_file(checkout: str) -> str:
    """With no checkout, the user's own."""
    return os.path.join(os.path.join(checkout, ".curator") if checkout else home(), "guards.toml")


def share_mark() -> str:
    return os.path.join(home(), "share-mark")


def guards_state(project: str) -> str:
    return os.path.join(state_folder(project), "guards")


def folder_key(folder: str) -> str:
    raw = os.fsencode(folder)
    return f"{os.path.basename(folder)[:40]}-{zlib.crc32(raw):08x}{zlib.adler32(raw):08x}"


def state_folder(project: str) -> str:
    return os.path.join(home(), "projects", folder_key(project))


def reply_file(project: str, host: str, checkout: str = "") -> str:
    """What the start hook prints. A checkout has a file of its own where its handoff differs."""
    name = f"{host}.{folder_key(checkout)}" if checkout else host
    return os.path.join(state_folder(project), "replies", f"{name}.json")


def later_reply_file(reply: str) -> str:
    """Holds the time at which a reply's handoff is too old and, on the next line, what to print from then on."""
    return f"{reply.removesuffix('.json')}.later.json"


def readable_note(host: str, session: str) -> str:
    """An empty file, written at the end of each turn whose prompt the session's transcript supplied."""
    return os.path.join(home(), "readable", folder_key(f"{host}/{session}/"))


def locate(folder: str) -> tuple[str, str] | None:
    """The top of the checkout that holds `folder`, and the project's main folder.

    Outside git, only a folder that curator already knows is a project. The home folder never is.
    """
    folder, known = os.path.realpath(folder), None
    while can_be_project(folder):
        marker = os.path.join(folder, ".git")
        if os.path.isfile(marker):
            return folder, _main_folder(folder)
        if os.path.exists(os.path.join(marker, "HEAD")):
            return folder, folder
        if known is None and os.path.isdir(state_folder(folder)):
            known = folder, folder
        folder = os.path.dirname(folder)
    return known


def enabled_at(folder: str) -> tuple[str, str] | None:
    """`locate`, for a project in which the hooks are to work."""
    found = locate(folder)
    return found if found and os.path.exists(os.path.join(state_folder(found[1]), "enabled")) else None


def can_be_project(folder: str) -> bool:
    return folder not in (os.path.realpath(os.path.expanduser("~")), os.path.dirname(folder))


def git_folder(checkout: str) -> str:
    marker = os.path.join(checkout, ".git")
    if not os.path.isfile(marker):
        return marker
    return os.path.join(checkout, first_line(marker).removeprefix("gitdir:").strip())


def first_line(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.readline(4096)).rstrip("\r\n")
    except OSError:
        return ""


def main_checkout_note(git_folder: str) -> str:
    """git keeps no pointer from a git folder that lies elsewhere back to its main checkout. This file does."""
    return os.path.join(home(), "checkouts", folder_key(git_folder))


def _main_folder(checkout: str) -> str:
    private = git_folder(checkout)
    common = first_line(os.path.join(private, "commondir"))
    if not common:  # a main checkout whose git folder lies elsewhere, or a submodule, which is a project of its own
        return checkout
    common = os.path.realpath(os.path.join(private, common))
    if os.path.basename(common) == ".git":
        return os.path.dirname(common)
    for main in (os.path.dirname(common), first_line(main_checkout_note(common))):
        if main and os.path.realpath(git_folder(main)) == common:
            return main
    return common
