"""Finding the proposals that may hold the same lesson as a text, or its opposite."""

from curator.base.records import Proposal
from curator.language.comparing.gist import terms
from curator.store import proposals
from curator.workspace import Workspace


def related_proposals(workspace: Workspace, text: str) -> list[Proposal]:
    return proposals.sharing_terms(workspace.store, workspace.project.id, terms(text))
