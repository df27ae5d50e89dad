"""Any sequence of commands keeps the files and the store in agreement, and can be undone to the byte."""

import os
import tempfile
from copy import deepcopy
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from curator.base import project_flags
from curator.base.records import Reason, Status, Verdict
from curator.memory.prime import Prime
from curator.proposals import precedence, rescoring
from curator.review.scope import Scope
from curator.store import decisions, evidence, proposals, sessions
from curator.store.database import Store
from tests.helpers.guards import FILE
from tests.helpers.lab import AGENTS, MISSING_SCRIPT, Lab

# Two pairs of opposites, one that the guidance has and its opposite, and two that stand alone.
RULES = st.sampled_from(
    [
        "Always use pnpm, never npm.",
        "Always use npm, never pnpm.",
        "Never push to main.",
        "Always push to main.",
        "Keep prices in cents.",
        "Never keep prices in cents.",
        "Always run `make lint` before you commit.",
        "Never edit `gen/` by hand.",
    ]
)
STATED = RULES.map(lambda text: [{"say": f"From now on, {text[0].lower()}{text[1:]}"}])
FLAGS = st.sampled_from([(), ("--agent",), ("--memory-only",), ("--target", "docs/more.md")])
ANY = st.integers(0, 7)


class Reviewer(RuleBasedStateMachine):
    def __init__(self, home):
        super().__init__()
        os.environ["HOME"] = tempfile.mkdtemp(dir=home)
        self.lab, self.store = Lab(Path.home() / "shop"), Store()
        self.project = Scope(self.store, self.lab.root).project_id
        self.sessions, self.pending, self.decided = [], [], []

    def pick(self, number, among=None):
        among = among or self.pending
        return among[number % len(among)]

    def attempt(self, *arguments):
        """A refusal is fine, as long as it leaves the files alone. A crash is not."""
        before = self.files()
        if self.lab.run(*arguments, code=None).code:
            assert self.files() == before

    def files(self):
        paths = [*self.lab.root.rglob("*.md"), *self.lab.root.glob(FILE)]
        return {path.relative_to(self.lab.root).as_posix(): path.read_text() for path in paths}

    @rule(text=RULES, flags=FLAGS)
    def learn(self, text, flags):
        self.attempt("learn", text, *flags)

    @rule(steps=STATED | st.just(MISSING_SCRIPT), ago=st.sampled_from([-60, 60, 90_000]))
    def import_session(self, steps, ago):
        self.sessions += self.lab.load([{"say": f"Do task {len(self.sessions)}."}, *steps], ago=ago)

    @precondition(lambda self: self.pending)
    @rule(which=ANY, text=RULES)
    def edit(self, which, text):
        self.attempt("edit", self.pick(which), "--text", text)

    @precondition(lambda self: self.pending)
    @rule(
        which=ANY,
        how=st.sampled_from([("accept",), ("accept", "--guard=make"), ("keep",), ("merge", "--into", "AGENTS.md:5")]),
    )
    def decide(self, which, how):
        self.attempt(*how, self.pick(which))

    @precondition(lambda self: self.pending)
    @rule(which=ANY)
    def accept(self, which):
        self.attempt("accept", self.pick(which))

    @precondition(lambda self: len(self.pending) > 1)
    @rule(which=ANY)
    def merge(self, which):
        self.attempt("merge", self.pick(which), self.pick(which + 1))

    @precondition(lambda self: self.pending)
    @rule(which=ANY, reason=st.sampled_from([Reason.ONE_OFF, Reason.WRONG, Reason.COVERED]))
    def reject(self, which, reason):
        self.lab.run("reject", self.pick(which), "--reason", reason)

    @rule(text=RULES, action=st.sampled_from(["add", "remove"]))
    def guard(self, text, action):
        self.attempt("guards", action, text)

    @precondition(lambda self: self.decided)
    @rule(which=ANY)
    def undo(self, which):
        self.attempt("undo", self.pick(which, self.decided))

    @precondition(lambda self: self.sessions)
    @rule(which=ANY)
    def erase(self, which):
        self.lab.run("erase", self.sessions.pop(which % len(self.sessions)))

    @invariant()
    def files_and_store_agree(self):
        self.pending = [proposal["id"] for proposal in self.lab.json("list")]
        active = decisions.active(self.store, None)
        self.decided = [decision.proposal for decision in active]
        files, written = self.files(), [decision for decision in active if decision.journal]
        assert not decisions.unfinished(self.store)
        for decision in (each for each in written if each.target != FILE):
            assert proposals.get(self.store, decision.proposal).status == Status.ACCEPTED
            assert decision.text in files[decision.target] or precedence.overwritten_by(self.store, decision)
        left = [decision.reversal for decision in decisions.undone_in_part(self.store, self.project)]
        journalled = str([decision.journal for decision in written] + left)
        for line in "".join(files.values()).splitlines():
            assert line in AGENTS or line in journalled
        for status, verdicts in ((Status.ACCEPTED, set(Verdict)), (Status.REJECTED, {Verdict.REJECTED})):
            for proposal in proposals.with_status(self.store, None, status):
                assert decisions.latest_on(self.store, proposal.id).action in verdicts

    @invariant()
    def what_is_derived_is_current(self):
        store, workspace = self.store, Scope(self.store, self.lab.root).project()
        for status in Status:
            for proposal in proposals.with_status(store, None, status):
                assert not proposal.parent or proposals.get(store, proposal.parent)
                if status in (Status.MERGED, Status.WITHDRAWN):
                    continue
                again = deepcopy(proposal)
                rescoring.follow_evidence(store, again, evidence.strongest(store, proposal.id))
                assert (again.sessions, again.score) == (proposal.sessions, proposal.score)
        for summary in sessions.summaries(store, None):
            best = max((each.score.total for each in proposals.of_session(store, summary.id)), default=0)
            assert summary.score.total == best
        ready = project_flags.state_folder(self.lab.root) / "prime.txt"
        prime = Prime(workspace)
        assert not ready.exists() or ready.read_text() == prime.text(workspace.hosts, prime.last_session())

    def teardown(self):
        self.store.close()
        while self.lab.json("history"):
            self.lab.run("undo")
        assert self.files() == {"AGENTS.md": AGENTS} and self.lab.git("status", "--porcelain") == ""


def test_any_sequence_of_commands(home):
    run_state_machine_as_test(lambda: Reviewer(home), settings=settings(max_examples=20, stateful_step_count=25))
