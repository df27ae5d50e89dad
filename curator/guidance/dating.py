"""When a line of guidance was written."""

import re
from pathlib import Path

from curator.base.git import git

# A line is written, and read by agents, some time before it is committed or last saved.
WRITTEN_EARLIER = 3600.0


def written_at(path: Path, line: int) -> float:
    path = path.resolve()
    blame = git(path.parent, "blame", "--porcelain", "-w", "-L", f"{line},{line}", "--", path.name) or ""
    authored = re.search(r"^author-time (\d+)$", blame, re.MULTILINE)
    is_committed = bool(blame.partition(" ")[0].strip("0"))
    return (float(authored[1]) if authored and is_committed else path.stat().st_mtime) - WRITTEN_EARLIER
