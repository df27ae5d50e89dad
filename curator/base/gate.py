"""The one way to a project's files, and to the settings and guidance that the user keeps elsewhere.

A cloned repository chooses its own names and links, so a path is judged at the moment of use, by where it leads: to a
regular file of the kind that was asked for, inside the checkout `root` and outside git's folder. Where `root` is None
the file is the user's own, and their links may lead anywhere.
"""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from curator.base import checkout, locations
from curator.base.errors import CuratorError, StaleError
from curator.base.files import TEMPORARY_SUFFIX, FileChange, read_if_present, temporary_for, write_atomically
from curator.base.limits import CONFIG_BYTES, GUIDANCE_BYTES, MIB

PAGE_SUFFIXES = (".md", ".markdown", ".mdx", ".mdc")
# Other agents' guidance has names such as .cursorrules, and AGENTS.md may be a link to it.
_OTHER_GUIDANCE = re.compile(r"\.[a-z]*(?:rules|hints)")
_LONGEST_LINK = 1024
_MOST_LINKS = 8


def root_of(path: Path, root: Path) -> Path | None:
    """For a path that curator itself has made, and that is either the project's or the user's own."""
    return root if path.is_relative_to(root) else None


def is_guidance(name: str) -> bool:
    return name.lower().endswith(PAGE_SUFFIXES) or bool(_OTHER_GUIDANCE.fullmatch(os.path.basename(name)))


def resolve(path: Path, root: Path | None) -> Path:
    """Where `path` leads. The file need not exist."""
    real = Path(os.path.realpath(path))
    if root is None:
        return real
    root, name = Path(os.path.realpath(root)), named(path, root)
    for _ in range(_MOST_LINKS):
        _require_inside(name, real, root)
        _require_same_kind(name, real, root)
        if not (destination := _link_kept_as_text(real)):
            return real
        real = Path(os.path.realpath(real.parent / destination))
    raise CuratorError(f"{name} is a link that leads in a circle. Mend it.")


def read(path: Path, root: Path | None, limit: int = GUIDANCE_BYTES) -> bytes | None:
    """None if there is no such file."""
    real, name = resolve(path, root), named(path, root)
    with _explained("read", name), suppress(FileNotFoundError):
        status = real.stat()
        if not stat.S_ISREG(status.st_mode):
            raise CuratorError(f"{name} is not a file, so curator leaves it alone. Put a file in its place.")
        if status.st_size > limit:
            raise CuratorError(f"{name} is over the limit of {limit // MIB} MiB for a file of its kind. Shorten it.")
        return real.read_bytes()
    return None


def matching(root: Path, pattern: str) -> list[Path]:
    """What a glob finds, unless the folder in which it starts leads out of the project or into .git."""
    folder = pattern.partition("*")[0].rpartition("/")[0]
    with suppress(CuratorError):
        _require_inside(folder, Path(os.path.realpath(root / folder)), Path(os.path.realpath(root)))
        return sorted(root.glob(pattern))
    return []


def text_or_nothing(path: Path, root: Path | None) -> str:
    """For a file that is only consulted, and whose faults are reported elsewhere or are none of curator's business."""
    with suppress(CuratorError):
        return (read(path, root) or b"").decode("utf-8-sig", errors="replace")
    return ""


def read_settings(path: Path, root: Path | None) -> str:
    """A config or settings file as text; empty if there is none."""
    try:
        return (read(path, root, CONFIG_BYTES) or b"").decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise CuratorError(f"{path} is not UTF-8, which its format requires. Save it as UTF-8.") from error


def require_writable(change: FileChange) -> None:
    real, name = resolve(change.path, change.root), named(change.path, change.root)
    with _explained("write", name), suppress(FileNotFoundError):
        status = real.stat()
        # A rename would replace a read-only file, and root may write anything, so ask the mode bits too.
        if not os.access(real, os.W_OK) or not status.st_mode & 0o222:
            raise CuratorError(f"Cannot write {name}: the file is read-only. Make it writable and try again.")
        if change.after is not None and status.st_nlink > 1:
            raise CuratorError(
                f"Cannot write {name}: it is a hard link, and a safe write would part it from its other name. "
                "Make one name a symbolic link to the other, or a copy of it."
            )
        if change.after is not None and os.geteuid() not in (0, status.st_uid) and not _gets_owner(real, status.st_uid):
            raise CuratorError(
                f"Cannot write {name}: it belongs to another user, and a safe write would take it from them. "
                "Change its owner, or have them run curator."
            )


def write(change: FileChange) -> None:
    """Atomically, and only if the file is still as it was read."""
    real, name = resolve(change.path, change.root), named(change.path, change.root)
    if read(change.path, change.root) != change.before:
        raise StaleError(f"{name} changed after it was read, so nothing was written. Try again.")
    require_writable(change)
    with _explained("write", name):
        if change.after is None:
            real.unlink(missing_ok=True)
            return
        real.parent.mkdir(parents=True, exist_ok=True)
        if change.is_link:
            real.symlink_to(os.fsdecode(change.after))
        else:
            write_atomically(real, change.after)


def remove_leftovers(path: Path, root: Path | None) -> None:
    """Remove what a killed write left beside `path`."""
    with suppress(CuratorError, OSError):
        for leftover in resolve(path, root).parent.glob(f".*{TEMPORARY_SUFFIX}"):
            leftover.unlink(missing_ok=True)


def remove_empty_folders(path: Path, root: Path | None, levels: int) -> None:
    """Those above `path`, from the nearest."""
    with suppress(CuratorError, OSError):
        for folder in resolve(path, root).parents[:levels]:
            folder.rmdir()


def _gets_owner(path: Path, owner: int) -> bool:
    """Whether a new file beside `path` would have that owner, as on a mount that gives one owner to all."""
    probe = temporary_for(path)
    probe.touch(exist_ok=False)
    try:
        return probe.stat().st_uid == owner
    finally:
        probe.unlink()


def named(path: Path, root: Path | None) -> str:
    return path.relative_to(root).as_posix() if root and path.is_relative_to(root) else checkout.shown(path)


@contextmanager
def _explained(verb: str, name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CuratorError(f"Cannot {verb} {name}: {error.strerror}. Fix that and try again.") from error


def _require_inside(name: str, real: Path, root: Path) -> None:
    if not real.is_relative_to(root):
        raise CuratorError(f"{name} leads outside the project, so curator leaves it alone. Use a file inside.")
    is_gits = ".git" in (part.lower() for part in real.relative_to(root).parts)
    if is_gits or real.is_relative_to(os.path.realpath(locations.git_folder(str(root)))):
        raise CuratorError(f"{name} leads inside .git, so curator leaves it alone. Use a file of the project.")


def _require_same_kind(name: str, real: Path, root: Path) -> None:
    """Guidance may be a link to any guidance. Another file may be a link only to one of its own name."""
    wanted = "guidance" if is_guidance(name) else os.path.basename(name)
    if not (is_guidance(real.name) if is_guidance(name) else real.name.endswith(wanted.lstrip("."))):
        raise CuratorError(
            f"{name} is a link to {named(real, root)}, which is no {wanted}, so curator leaves it alone. "
            "Put a file in its place."
        )


def _link_kept_as_text(path: Path) -> str:
    """Where `core.symlinks` is off, git checks a link out as a file that holds its destination."""
    try:
        is_small = path.is_file() and path.stat().st_size <= _LONGEST_LINK
        text = os.fsdecode(read_if_present(path) or b"").strip() if is_small else ""
    except OSError:
        return ""
    if not text or not text.isprintable():
        return ""
    listed = checkout.git(path.parent, "ls-files", "--stage", "--", f":(literal){path.name}") or ""
    # A link that was replaced by a real file is still a link in the index, until that is staged.
    is_link = listed.startswith("120000") and checkout.git(path.parent, "cat-file", "blob", listed.split()[1]) == text
    return text if is_link else ""
