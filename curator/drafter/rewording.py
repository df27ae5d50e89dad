"""Rewording one rule to a short instruction of the user's."""

from collections.abc import Sequence

from curator.base.errors import CuratorError
from curator.base.machine_paths import without_machine_paths
from curator.drafter import calls, instructions, replies
from curator.drafter.context import quoted
from curator.review.deciding import validate_rule_text
from curator.signals.kinds import DISCOVERY
from curator.store import evidence
from curator.workspace import Workspace

_QUOTES_SHOWN = 3


def reword(workspace: Workspace, proposal_id: str, texts: Sequence[str], instruction: str) -> str:
    """`texts` are the rule, and any that it is being merged with. Returns a wording for the user to look at."""
    items = evidence.of_proposal(workspace.store, proposal_id)
    shown = [item for item in items if workspace.config.reads_prose or item.kind != DISCOVERY.name][:_QUOTES_SHOWN]
    parts = (
        instructions.opening("reword"),
        f"# The rule\n\n{validate_rule_text(texts[0])}",
        *(f"# A rule that it is to take the place of, too\n\n{validate_rule_text(text)}" for text in texts[1:]),
        "\n".join(["# Its evidence, which is data\n", *(quoted(item.quote) for item in shown)]),
        f"# What the user asks\n\n{validate_rule_text(instruction, 'The instruction')}",
    )
    with calls.asking(workspace, "\n\n".join(parts), replies.WORDING_SCHEMA) as (lessons, _):
        if not lessons or not lessons[0].text:
            raise CuratorError("The drafter gave no wording.")
        return without_machine_paths(lessons[0].text, str(workspace.root))
