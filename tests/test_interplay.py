"""Features that each work alone, used together."""

import json
import time

import pytest

from curator import clock
from curator.proposals.wording import without_machine_paths
from tests.lab import AGENTS, PNPM, rule

USE_PNPM, USE_NPM = "Always use pnpm, never npm.", "Always use npm, never pnpm."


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


@pytest.mark.parametrize(
    ("off", "on"),
    [(["disable"], []), (["init", "--host", "copilot", "--yes", "--reflect", "--no-store"], ["--store"])],
)
def test_what_was_typed_while_capture_was_off_stays_out(hooked, off, on):
    session, path = hooked.transcript([{"say": "Tidy the cart."}])

    def type_now(text):
        row = {"type": "user.message", "data": {"content": text}}
        with path.open("a") as transcript:
            transcript.write(json.dumps({**row, "id": text, "timestamp": clock.iso(time.time())}) + "\n")
        time.sleep(0.01)

    hooked.work("end", session, transcriptPath=str(path))
    hooked.run(*off)
    time.sleep(0.01)
    type_now("Draft my resignation letter.")
    hooked.run("init", "--host", "copilot", "--yes", *on)
    time.sleep(0.01)
    type_now("Rename the basket.")
    hooked.work("end", session, transcriptPath=str(path))
    assert b"Rename the basket" in hooked.stored() and b"resignation" not in hooked.stored()


@pytest.mark.parametrize(
    ("existing", "merged"),
    [
        ("Use npm for installs. Commit the lockfile.", "Use pnpm for installs, never npm. Commit the lockfile."),
        ("Before editing:", "Use pnpm for installs, never npm. Before editing:"),
    ],
)
def test_a_merge_into_a_rule_keeps_what_is_still_true(lab, existing, merged):
    lab.write("AGENTS.md", f"# Shop\n\n- {existing}\n")
    lab.run("merge", lab.learn("Use pnpm for installs, never npm."), "--into", "AGENTS.md:3")
    assert lab.read() == f"# Shop\n\n- {merged}\n"


def test_a_line_with_a_secret_is_neither_merged_into_nor_queued_for_cleanup(lab):
    lab.write("scripts/seed.sh", "true\n")
    before = "# Shop\n\n- Run `scripts/seed.sh` against postgres://shop:shopdev123@localhost/shop.\n"
    lab.write("AGENTS.md", before)
    lab.commit()
    lab.git("mv", "scripts/seed.sh", "scripts/fill.sh")
    lab.commit()
    assert "secret" in lab.run("merge", lab.learn("Keep the seed small."), "--into", "AGENTS.md:3", code=1).err
    assert [(found["kind"], bool(found["proposal"])) for found in lab.json("audit")] == [("path", False)]
    assert lab.read() == before and b"shopdev123" not in lab.stored()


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


def test_an_agent_does_not_displace_or_move_a_persons_rule(lab):
    lab.learn("Never push to main.")
    lab.learn("Always push to main.", "--agent")
    assert sorted(lab.texts()) == ["Always push to main.", "Never push to main."]
    lab.load(PNPM)
    assert lab.json("learn", USE_PNPM, "--agent", "--scope", "global")["target"] == "AGENTS.md"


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


def test_personal_and_team_rules_stay_apart(hooked):
    personal = hooked.learn("Keep prices in cents.", "--scope", "global")
    assert [proposal["target"][:2] for proposal in hooked.json("list")] == ["~/"]
    shown = hooked.run("merge", personal, hooked.learn("Never edit `vendor/`.")).out
    assert "Part of this was a personal taste." in shown and "+++ b/AGENTS.md" in shown


def test_erasing_a_session_takes_its_words_out_of_a_merge(lab):
    erased, _ = lab.load(rule("zebra"), rule("lint"))
    lab.run("merge", *(proposal["id"] for proposal in lab.json("list")))
    lab.run("erase", erased)
    assert lab.texts() == ["Always run `make lint` before you commit."] and b"zebra" not in lab.stored()


def test_keeping_a_queued_rule_through_learn_can_be_undone(lab):
    queued = lab.learn(USE_PNPM)
    lab.learn(USE_PNPM, "--memory-only")
    lab.run("undo", queued)
    assert lab.texts() == [USE_PNPM]


def test_an_undone_rule_yields_to_its_newer_opposite(lab):
    older = lab.learn(USE_PNPM)
    lab.run("accept", older)
    lab.learn(USE_NPM)
    lab.run("undo", older)
    assert [(p["text"], p["supersedes"]) for p in lab.json("list")] == [(USE_NPM, [USE_PNPM])]


def test_auto_leaves_a_rule_made_from_a_complaint_to_a_person(hooked):
    hooked.run("config", "set", "policy", "auto")
    for task in ("Tidy the cart.", "Rename the basket."):
        steps = [{"say": task}, {"say": "You never use type hints in this repo, fix that."}]
        session, path = hooked.transcript(steps)
        hooked.work("end", session, transcriptPath=str(path))
    assert hooked.texts() == ["Always use type hints."] and hooked.read() == AGENTS


def test_a_containers_home_is_no_machine_path():
    mounts = "Mount the cache at `/home/node/.cache`, never at `/root/.cache`."
    assert without_machine_paths(mounts, "/srv/shop") == mounts
    assert without_machine_paths("Use `/home/dev/bin/go` or `/root/go`.", "/srv/shop") == "Use `~/bin/go` or `~/go`."
