import json
import time

import pytest

from curator.base import clock
from curator.capture.start_hook import start_reply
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


def test_the_handoff_has_the_opening_request_and_no_later_order(lab):
    lab.load([{"say": "Tidy the cart."}, {"reply": "Done."}, {"say": "Create a PR"}, {"run": "gh pr create"}])
    assert "Tidy the cart." in lab.run("prime").out and "Create a PR" not in lab.run("prime").out


def test_an_old_handoff_goes_though_nothing_has_refreshed_prime(hooked, days_later):
    hooked.learn("Feed the walrus first.", "--memory-only")
    hooked.load([{"say": "Mow the lawn."}])
    payload = json.dumps({"cwd": str(hooked.root)}).encode()
    assert b"Mow the lawn." in start_reply("copilot", payload)
    later = time.time() + 8 * clock.DAY
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: later)
        told = json.loads(start_reply("copilot", payload))["additionalContext"]
    assert "walrus" in told and "lawn" not in told
    days_later(8)
    assert "lawn" not in hooked.run("prime").out


@pytest.mark.parametrize(("key", "heading"), [("evaluation", "## Evaluation"), ("knowledge", "## Knowledge context")])
def test_statistics_are_in_prime_only_if_the_config_asks(hooked, key, heading):
    assert heading not in hooked.fire("start", "s")
    hooked.run("config", "set", f"prime_extras.{key}", "true")
    assert heading in hooked.fire("start", "s")
