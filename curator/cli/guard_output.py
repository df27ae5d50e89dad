"""What the commands say about a guard."""

from typing import Any

from curator.base import clock, project_flags
from curator.cli.output import ask, is_interactive, warn
from curator.guards.replay import Replay
from curator.hosts.base import titles
from curator.review import policy
from curator.setup import installing
from curator.workspace import Workspace

_MOST_SAMPLES = 200


def replay_json(replay: Replay) -> dict[str, Any]:
    return replay.guard.fields | {
        "sessions_tried": replay.sessions,
        "sessions": len(replay.firsts),
        "calls": len(replay.hits),
        "stops": len(replay.stops),
        "warning": replay.warning,
        "samples": [
            {"session": session.id, "host": session.host, "time": clock.iso(call.time), "call": part}
            for session, call, part in replay.stops[:_MOST_SAMPLES]
        ],
    }


def offer_the_hook(workspace: Workspace, may_ask: bool) -> None:
    """After a guard was written."""
    hosts = installing.guards_to_offer(workspace) if may_ask and is_interactive() and not policy.is_agent() else []
    if hosts and ask(f"{installing.GUARDS_OFFER.format(titles(hosts))} Turn it on?", default=True):
        warn("Guards are on.", *installing.turn_on_guards(workspace, hosts))
    elif not workspace.has_guards_on or not project_flags.is_on(workspace.project.path, project_flags.Flag.ENABLED):
        warn("No guard stops anything here until you run `curator init --guards`.")
