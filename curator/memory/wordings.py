"""How each learning is worded today, and which hosts read it in the guidance anyway.

Comparing with the guidance costs more than the rest of a turn, so the answers are kept on disk for the next one.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from curator.base import project_flags, state_files
from curator.base.records import Decision, GitState, Learning, Status, Verdict
from curator.base.state_files import digest
from curator.hosts.base import Host, Loading
from curator.hosts.registry import all_hosts
from curator.hosts.transcripts import file_version
from curator.store import decisions, proposals
from curator.workspace import Workspace

# The names of the hosts that always load a rule which says it. None if a later rule has overtaken it.
_Loaders = list[str] | None


class Wording(NamedTuple):
    text: str
    loaders: list[str]

    def is_loaded_by(self, hosts: Sequence[Host]) -> bool:
        return bool(self.loaders) and all(host.name in self.loaders for host in hosts)


class Wordings:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._path = project_flags.state_folder(workspace.project.path) / "compared.json"
        self._by_learning: dict[int, Wording | None] = {}
        self._answers: dict[str, _Loaders] = {}
        # Of each guidance file on which the answers rest.
        self._versions: dict[str, str] = {}

    def recall(self) -> None:
        """Take up the saved answers, unless the guidance has changed."""
        with suppress(OSError, ValueError):
            versions, answers = json.loads(self._path.read_bytes())
            if all(file_version(path) == version for path, version in versions.items()):
                self._versions, self._answers = versions, answers

    def save(self) -> None:
        state_files.write(self._path, json.dumps([self._versions, self._answers]))

    def of(self, learning: Learning) -> Wording | None:
        """None for one that a later rule has overtaken."""
        if learning.id not in self._by_learning:
            self._by_learning[learning.id] = self._work_out(learning)
        return self._by_learning[learning.id]

    def _work_out(self, learning: Learning) -> Wording | None:
        """A learning follows its proposal's edits."""
        store, text, decision = self._workspace.store, learning.text, None
        if proposal := proposals.get(store, learning.proposal):
            holder = proposals.after_merges(store, proposal)
            if holder.status == Status.SUPERSEDED:
                return None
            if holder.status == Status.ACCEPTED:
                decision = decisions.latest_on(store, holder.id)
            # A merge says more than this learning does.
            if holder is proposal and not (decision and decision.action == Verdict.MERGED):
                text = decision.text if decision else proposal.shown_text
        if not self._workspace.root.is_dir():
            return Wording(text, [])
        key = digest(text, str(decision and (decision.id, decision.git_state)))
        if key not in self._answers:
            self._answers[key] = self._compare(decision.text if decision else text, decision)
            paths = set(map(str, self._workspace.guidance.paths)) - self._versions.keys()
            self._versions |= {path: file_version(path) for path in sorted(paths)}
        loaders = self._answers[key]
        return None if loaders is None else Wording(text, loaders)

    def _compare(self, text: str, decision: Decision | None) -> _Loaders:
        guidance = self._workspace.guidance
        targets = {rule.target for rule in guidance.coverings(text)}
        if decision and not targets and self._was_replaced(decision):
            return None
        always = (host for host in all_hosts() if Loading.ALWAYS in (guidance.loading(host, each) for each in targets))
        return [host.name for host in always]

    def _was_replaced(self, decision: Decision) -> bool:
        """A branch that merely lacks the rule is still told it."""
        from curator.proposals import precedence  # slow to load

        workspace = self._workspace
        is_gone = decision.git_state == GitState.REMOVED or workspace.guidance.contradicted(decision.text)
        is_replaced = is_gone or precedence.overwritten_by(workspace.store, decision)
        return bool(is_replaced) and not precedence.is_still_said(workspace, decision.text)
