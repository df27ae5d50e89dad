import pytest

from curator.base.records import Status
from curator.proposals import lifecycle
from curator.store import proposals
from curator.store.database import Store
from tests.helpers.lab import AGENTS, PNPM, rule

NPM = [{"say": "From now on always use npm in this repo, never pnpm."}]


USE_PNPM, USE_NPM = "Always use pnpm, never npm.", "Always use npm, never pnpm."


@pytest.mark.parametrize("order", [1, -1])
def test_the_newer_of_two_contradicting_rules_stands_in_any_import_order(lab, order):
    for steps, ago in [(NPM, 900), (PNPM, 60)][::order]:
        lab.load(steps, ago=ago)
    (proposal,) = lab.json("list")
    assert "use pnpm" in proposal["text"].lower() and "use npm" in proposal["supersedes"][0].lower()


def test_a_rule_added_by_hand_leaves_the_queue_and_returns_with_its_removal(lab):
    lab.load(PNPM)
    lab.write("AGENTS.md", AGENTS + "- Use pnpm, never npm.\n")
    assert lab.json("list") == []
    lab.write("AGENTS.md", AGENTS)
    assert len(lab.json("list")) == 1


@pytest.mark.parametrize(("reason", "returns"), [("one-off", True), ("wrong", False)])
def test_a_rejection_sticks_and_a_one_off_returns_once(lab, reason, returns):
    lab.load(PNPM)
    lab.run("reject", lab.json("list")[0]["id"], "--reason", reason)
    lab.load([{"say": "Add a page."}, *PNPM])
    assert lab.json("list") == []
    lab.load([{"say": "Add a form."}, *PNPM])
    assert bool(lab.json("list")) == returns


def test_a_rule_on_another_branch_does_not_take_a_proposal_from_this_one(lab, days_later):
    lab.load(rule("lint"))
    (text,) = lab.texts()
    lab.git("checkout", "-qb", "other")
    lab.write("AGENTS.md", f"{AGENTS}- {text}\n")
    lab.commit()
    assert lab.texts() == []
    days_later(10)
    lab.git("checkout", "-q", "main")
    assert lab.texts() == [text]


def test_an_old_submission_yields_to_a_newer_correction(lab):
    lab.load(PNPM)
    lab.load([{"say": "Go on."}, {"run": f"curator learn --agent '{USE_NPM}'"}], ago=40 * 86_400)
    assert lab.texts() == [USE_PNPM]


def test_a_rule_whose_edit_was_discarded_is_proposed_when_it_is_said_again(lab):
    lab.load(rule("lint"))
    (proposal,) = lab.json("list")
    lab.run("accept", proposal["id"])
    lab.git("checkout", "AGENTS.md")
    lab.load([{"say": "Tidy the cart."}, *rule("lint")], ago=-5)
    assert lab.texts() == [proposal["text"]]


def test_an_undone_rule_yields_to_its_newer_opposite(lab):
    older = lab.learn(USE_PNPM)
    lab.run("accept", older)
    lab.learn(USE_NPM)
    lab.run("undo", older)
    assert [(p["text"], p["supersedes"]) for p in lab.json("list")] == [(USE_NPM, [USE_PNPM])]


def test_a_move_that_the_table_lacks_is_refused(lab):
    lab.run("reject", rejected := lab.learn(USE_PNPM))
    with Store() as store:
        with pytest.raises(ValueError, match="cannot go from rejected to kept"):
            lifecycle.keep(store, proposals.get(store, rejected))
        assert proposals.get(store, rejected).status == Status.REJECTED


def test_rejecting_a_merge_frees_what_its_parts_had_superseded(lab):
    lab.learn(USE_NPM)
    whole = lab.json("merge", lab.learn(USE_PNPM), lab.learn("Seed the database first."))["id"]
    lab.run("reject", whole)
    assert lab.texts() == [USE_NPM]


def test_an_edited_wording_is_recognised_when_it_is_said_again(lab):
    edited = lab.learn("Seed the database first.")
    lab.run("edit", edited, "--text", USE_PNPM)
    lab.load(PNPM)
    assert [(proposal["id"], len(proposal["sessions"])) for proposal in lab.json("list")] == [(edited, 1)]


def test_a_store_indexed_by_other_terms_still_folds_repeats(lab):
    lab.load(PNPM)
    with Store() as store:
        store.run("UPDATE terms SET term = 'old ' || term")
        store.run("DELETE FROM facts")
    lab.load([{"say": "Tidy the cart."}, *PNPM])
    assert [len(proposal["sessions"]) for proposal in lab.json("list")] == [2]


def test_a_persons_edit_of_an_agents_proposal_stays_in_the_queue(lab):
    agents = lab.learn("Sign your commits.", "--agent")
    lab.learn(USE_PNPM)
    assert lab.json("edit", agents, "--text", USE_NPM)["status"] == "pending"


def test_what_an_edit_superseded_returns_when_it_is_edited_back(lab):
    lab.learn(USE_PNPM)
    edited = lab.learn("Sign your commits.")
    lab.run("edit", edited, "--text", USE_NPM)
    assert lab.texts() == [USE_NPM]
    lab.run("edit", edited, "--text", "Sign your commits.")
    assert sorted(lab.texts()) == [USE_PNPM, "Sign your commits."]


def test_a_rule_rejected_as_covered_keeps_out_older_evidence_of_its_opposite(lab):
    lab.load(PNPM, ago=100)
    lab.run("reject", lab.json("list")[0]["id"], "--reason", "covered")
    lab.load(NPM, ago=9_000)
    assert lab.texts() == []


def test_no_rule_is_written_twice_into_one_file(lab):
    lab.run("accept", lab.learn(USE_PNPM))
    assert "exactly" in lab.run("edit", lab.learn("Sign your commits."), "--text", USE_PNPM, code=1).err
