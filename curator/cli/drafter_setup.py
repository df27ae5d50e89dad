"""Offering the drafter in a terminal, for `init` and `draft`."""

from curator.base.checkout import shown
from curator.cli.output import ask, say, warn
from curator.config.keys import AGENT_PROSE
from curator.drafter import consent
from curator.drafter.status import missing_program
from curator.hosts.base import Host
from curator.workspace import Workspace

WHY = "Recommended: let your own agent read the sessions. It finds far more than patterns do, in better words."
WITHOUT_PROSE = (
    "Your drafter is not sent the agent's replies, where half of the lessons are. "
    f"`curator config set {AGENT_PROSE} true` agrees to that."
)
_WITH_NO_CLI = (
    "No agent CLI that could do so is on the PATH; once one is, run `curator init --drafter HOST`. "
    "Any agent can answer `curator draft --print`, and `curator config set drafter.url URL` names an endpoint."
)


def offer_drafter(workspace: Workspace, preferred: list[Host] | None = None) -> None:
    """Asks, if a drafter is set already or a CLI that could be one is installed. Otherwise it names the other ways."""
    if choices := consent.choices(workspace):
        choice = min(choices, key=lambda each: each.host not in (preferred or []))
        say("", *([WHY] if choice.host else []), *_terms(workspace, choice))
        is_agreed = ask(choice.question, default=False)
        consent.note_asked()
        if is_agreed:
            say(f"Wrote {shown(consent.agree(workspace, choice.host))}")
        elif choice.host:
            say("No model is used. `curator init --drafter HOST` turns it on later.")
    else:
        say("", WHY, _WITH_NO_CLI)


def name_drafter(workspace: Workspace, host: Host, may_ask: bool) -> None:
    """In a script, naming one is consent, and the terms are shown all the same."""
    choice = consent.choice_of(workspace, host)
    say(*_terms(workspace, choice))
    if may_ask and not ask(choice.question, default=True):
        say("The drafter was not changed.")
        return
    say(f"Wrote {shown(consent.agree(workspace, host))}")
    if program := missing_program(workspace.config):
        warn(f"Warning: `{program}` is not on the PATH. Until it is, no session is read.")


def recommend_drafter(workspace: Workspace) -> None:
    """Where nobody can be asked."""
    if host := next((choice.host for choice in consent.choices(workspace)), None):
        say(
            WHY,
            f"`curator init --drafter {host.name}` turns the drafter on; `curator draft --dry-run` gives its price.",
        )
    else:
        say(WHY, _WITH_NO_CLI)


def _terms(workspace: Workspace, choice: consent.Choice) -> list[str]:
    return [f"  {name}: {term}" for name, term in choice.terms(consent.prices(workspace, choice.host))]
