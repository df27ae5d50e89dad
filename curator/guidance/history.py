"""What git says of a rule: when it was written, and what became of its own words."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from curator.base import clock, gate
from curator.base.checkout import git
from curator.base.records import GitState
from curator.markdown import inline
from curator.markdown.document import BOM

_CLOCK_SLACK = 30 * clock.DAY


class Written(NamedTuple):
    target: str
    text: str
    time: float


def rule_states(root: Path, rules: Sequence[Written]) -> list[GitState]:
    """Only a commit removes a rule. A branch that lacks it does not."""
    targets = {rule.target for rule in rules}
    working = {target: _words(_read(root, target)) for target in targets}
    at_head = {target: _words(git(root, "show", f"HEAD:./{target}") or "") for target in targets}
    sought = [_words(rule.text) for rule in rules]
    unsettled = [rule for rule, words in zip(rules, sought, strict=True) if words not in at_head[rule.target]]
    commits = _commits(root, min(rule.time for rule in unsettled)) if unsettled else []

    def state(rule: Written, words: str) -> GitState:
        if words in at_head[rule.target]:
            return GitState.COMMITTED
        last = next((words in added for added, removed in commits if words in added or words in removed), None)
        if last:
            return GitState.COMMITTED
        if words in working[rule.target]:
            return GitState.UNCOMMITTED
        return GitState.MISSING if last is None else GitState.REMOVED

    return [state(rule, words) for rule, words in zip(rules, sought, strict=True)]


def _commits(root: Path, since: float) -> list[tuple[str, str]]:
    """The words that each commit added to Markdown files and removed from them, newest first."""
    options = ["--topo-order", "-p", "-U0", "--no-ext-diff", "--no-textconv", "--no-color", "--format=%x00"]
    start = f"--since={int(since - _CLOCK_SLACK)}"
    log = git(root, "log", "--branches", "--remotes", "HEAD", start, *options, "--", "*.md")
    return [(_side(commit, "+"), _side(commit, "-")) for commit in (log or "").split("\0")[1:]]


def _side(commit: str, mark: str) -> str:
    return _words("\n".join(line[1:] for line in commit.split("\n") if line.startswith(mark)))


def _words(text: str) -> str:
    """The same however it is wrapped, bulleted or escaped. A note of what was superseded is not that rule."""
    plain = text.replace("\\", "").replace("&lt;", "<").replace(BOM, "")
    # Line by line, since the backticks of a whole file or diff do not pair up.
    unnoted = "\n".join(map(inline.without_supersedes, plain.split("\n")))
    return f" {inline.flat(unnoted)} "


def _read(root: Path, target: str) -> str:
    if target.startswith(("~", "/")):
        return gate.text_or_nothing(Path(target).expanduser(), None)
    return gate.text_or_nothing(root / target, root)


# A line is written, and read by agents, some time before it is committed or last saved.
WRITTEN_EARLIER = 3600.0


def written_at(path: Path, line: int) -> float:
    path = path.resolve()
    blame = git(path.parent, "blame", "--porcelain", "-w", "-L", f"{line},{line}", "--", path.name) or ""
    authored = re.search(r"^author-time (\d+)$", blame, re.MULTILINE)
    is_committed = bool(blame.partition(" ")[0].strip("0"))
    return (float(authored[1]) if authored and is_committed else path.stat().st_mtime) - WRITTEN_EARLIER
