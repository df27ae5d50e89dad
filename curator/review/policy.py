"""Who may propose, decide and configure."""

from contextlib import suppress
from pathlib import Path

from curator.base.errors import CuratorError
from curator.config.keys import Policy
from curator.config.load import Config, load_config
from curator.hosts.registry import whose_shell


def is_agent() -> bool:
    """Whether an agent is running this command."""
    return whose_shell() is not None


def require_person(project: Path | None, doing: str) -> None:
    """It needs no store, which an agent's sandbox would refuse for a less telling reason."""
    host = whose_shell()
    if host is None:
        return
    with suppress(CuratorError):  # a config that cannot be read allows nothing
        if load_config(project).policy == Policy.AUTO:
            return
    raise CuratorError(
        f"This command comes from {host.title}'s agent, and only a person may {doing}. "
        "Run it in a terminal of your own. An agent can propose with `curator learn`."
    )


def require_may_propose(config: Config) -> None:
    if config.policy == Policy.HUMANS:
        raise CuratorError('The policy is "humans", so an agent may not propose. Tell the user what you learned.')
