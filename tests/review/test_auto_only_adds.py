import pytest

from curator.review.policy import apply_confirmed
from curator.store.database import Store
from curator.workspace import Workspace
from tests.helpers.lab import AGENTS


def written_unasked(lab, steps):
    lab.run("config", "set", "policy", "auto")
    lab.load([{"say": "Fix the cart."}, *steps], [{"say": "Add the export."}, *steps])
    with Store() as store:
        apply_confirmed(Workspace.at(store, lab.root))
    return lab.json("history")


@pytest.mark.parametrize(
    ("old", "new"),
    [("Always follow PEP 8.", "follow PEP 257"), ("Use npm.", "use pnpm"), ("Use Node 20.", "use Node 22")],
)
def test_a_rule_with_a_rival_or_a_relative_waits_for_a_person(lab, old, new):
    lab.write("AGENTS.md", f"{AGENTS}- {old}\n")
    assert written_unasked(lab, [{"say": f"From now on always {new}."}]) == [] and len(lab.texts()) == 1


def test_an_agent_saying_it_twice_confirms_nothing(lab):
    assert written_unasked(lab, [{"run": "curator learn 'Always run `make otters` first.'"}]) == []
    assert len(lab.json("list")[0]["sessions"]) == 2


def test_the_user_saying_it_twice_does(lab):
    assert len(written_unasked(lab, [{"say": "From now on always run `make otters` first."}])) == 1
