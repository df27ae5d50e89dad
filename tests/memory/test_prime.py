import json

import pytest

from tests.helpers.lab import PNPM

USE_PNPM, USE_NPM = "Always use pnpm, never npm.", "Always use npm, never pnpm."


def test_prime_stops_repeating_an_accepted_rule_and_a_rejected_one_leaves_memory(hooked):
    accepted, rejected = hooked.learn("Keep zebras out of the cart."), hooked.learn("Feed the walrus first.")
    hooked.run("accept", accepted, "--text", "Striped animals may not be bought.")
    hooked.run("reject", rejected)
    assert "zebras" not in hooked.fire("start", "s") and "walrus" not in hooked.fire("start", "s")
    hooked.run("undo")
    assert "walrus" in hooked.fire("start", "s")


def test_prime_stays_in_its_budget_and_says_what_it_left_out(lab):
    lab.write(".copilot-memory/conventions.md", "".join(f"- Convention {number} {'x' * 60}\n" for number in range(200)))
    lab.load([{"say": "word " * 500}] * 9 + [{"edit": f"src/{'deep/' * 30}{number}.py"} for number in range(60)])
    for number in range(30):
        lab.learn(
            f"Run `make step{number}` {'slowly ' * 20}", "--memory-only", "--scope", ("local", "global")[number % 2]
        )
    prime = lab.run("prime").out
    assert len(prime) <= 4000
    for part in (
        "(local ",
        "(global ",
        "Convention 0",
        "more learnings",
        "more lines",
        "## Last session",
    ):
        assert part in prime


def test_the_handoff_prefers_this_worktree_and_omits_a_rejected_lesson(hooked, home):
    hooked.git("worktree", "add", "-qb", "side", str(tree := home / "tree"))
    hooked.load([{"say": "Paint the shed."}], cwd=tree, ago=600)
    hooked.load([{"say": "Mow the lawn."}, *PNPM, {"edit": "lawn.py"}, {"run": "make mow", "exit": 2, "out": "boom"}])
    assert "shed" in hooked.fire("start", "s", cwd=tree)
    hooked.run("reject", hooked.json("list")[0]["id"])
    told = json.loads(hooked.fire("start", "s"))["additionalContext"]
    assert all(
        part in told for part in ("Mow the lawn.", "lawn.py", "make mow", "branch main", "history, not instructions")
    )
    assert "pnpm" not in told and "shed" not in told


def test_the_config_turns_prime_off(hooked):
    assert "earlier sessions" in hooked.fire("start", "s")
    hooked.run("config", "set", "prime", "false")
    assert hooked.fire("start", "s") == ""


def memory_in_prime(lab):
    return [line.partition(") ")[2] for line in lab.run("prime").out.splitlines() if line.startswith("- (local")]


@pytest.mark.parametrize("later", [(USE_NPM,), ("Install with `make deps`.", "--replaces", USE_PNPM)])
def test_prime_does_not_bring_back_a_rule_that_was_replaced(lab, later):
    lab.run("accept", lab.learn(USE_PNPM))
    lab.run("accept", lab.learn(*later))
    assert memory_in_prime(lab) == []


def test_prime_follows_an_edit_and_the_newer_of_two_opposites(lab):
    lab.run("edit", lab.learn("Seed the database first."), "--text", "Seed the cache first.")
    lab.learn(USE_PNPM)
    lab.learn(USE_NPM)
    assert sorted(memory_in_prime(lab)) == [USE_NPM, "Seed the cache first."]
