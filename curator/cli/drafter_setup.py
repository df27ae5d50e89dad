"""Offering the drafter in a terminal, for `init` and `draft`."""

from curator.base.checkout import shown
from curator.cli.output import ask, say
from curator.config.keys import AGENT_PROSE
from curator.drafter import consent
from curator.hosts.base import Host
from curator.workspace import Workspace

WHY = "Recommended: let your own agent read the sessions. It finds far more lessons than patterns do, and words them well."
WITHOUT_PROSE = (
    "Your drafter is not sent the agent's replies, where half of the lessons are. "
    f"`curator config set {AGENT_PROSE} true` agrees to that."
)


def offer_drafter(workspace: Workspace, preferred: list[Host] | None = None) -> None:
    """Asks, if a drafter is set already or a CLI that could be one is installed."""
    hosts = sorted(consent.hosts_that_could_draft(workspace), key=lambda host: host not in (preferred or []))
    if workspace.config.has_drafter or hosts:
        offer = consent.offer(workspace, None if workspace.config.has_drafter else hosts[0])
        say("", *([WHY] if offer.host else []), *(f"  {term}" for term in offer.terms))
        is_agreed = ask(offer.question, default=False)
        consent.note_asked()
        if is_agreed:
            say(f"Wrote {shown(consent.agree(workspace, offer.host))}")
        elif offer.host:
            say("No model is used. `curator init --drafter HOST` turns it on later.")


def name_drafter(workspace: Workspace, host: Host) -> None:
    """Naming one is consent, and the terms are shown all the same."""
    say(*(f"  {term}" for term in consent.offer(workspace, host).terms))
    say(f"Wrote {shown(consent.agree(workspace, host))}")
