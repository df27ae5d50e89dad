"""Whether a written rule can have reached the agent of a session."""

from curator.base.checkout import git
from curator.guidance import cautions
from curator.guidance.index import Guidance, Rule
from curator.hosts.base import Host
from curator.markdown import inline


def is_cut_off(guidance: Guidance, host: Host, rule: Rule) -> bool:
    """Whether it lies past the end of what the host reads of its file."""
    end = len("".join(guidance.open(rule.target).document.lines[: rule.line]).encode())
    return cautions.is_cut(guidance, host, rule.target, end)


def is_missing_on(guidance: Guidance, branch: str, target: str, text: str) -> bool:
    """A branch that is gone cannot show it."""
    if branch[:1] in ("", "-") or not git(guidance.root, "rev-parse", "--verify", "-q", branch):
        return False
    content = git(guidance.root, "show", f"{branch}:./{target}", ok=(0, 128))
    return inline.flat(text)[:40] not in inline.flat(content or "")
