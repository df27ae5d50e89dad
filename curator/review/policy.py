"""Who may propose, decide and configure."""

from curator.base.errors import CuratorError
from curator.config.load import Config


def agent_shell() -> str:
    """The host whose agent is running this command; empty for a person."""
    from curator.hosts.registry import whose_shell

    return host.title if (host := whose_shell()) else ""


def require_person(config: Config, doing: str) -> None:
    if config["policy"] != "auto" and (host := agent_shell()):
        raise CuratorError(
            f"This command comes from {host}'s agent, and only a person may {doing}. "
            "Run it in a terminal of your own. An agent can propose with `curator learn`."
        )


def require_may_propose(config: Config) -> None:
    if config["policy"] == "humans":
        raise CuratorError('The policy is "humans", so an agent may not propose. Tell the user what you learned.')
