import pytest

from tests.helpers.driver import press
from tests.helpers.lab import AGENTS, PNPM

FAINT = [{"say": "Tidy it. Don't add fallbacks for things that can't happen."}]
FRAGMENT = [{"say": "From now on follow the next pattern."}]
SLIP = [{"run": "git show --no-stat", "exit": 128, "out": "unrecognized argument: --no-stat"}, {"run": "git show"}]
COVERED = [{"say": "From now on always store prices in cents."}]


def passed_over(lab):
    return {each["reason"]: each for each in lab.json("list", "--passed-over")}


@pytest.mark.parametrize(
    ("steps", "reason"),
    [(FAINT, "too faint"), (FRAGMENT, "cannot stand alone"), (SLIP, "a slip, seen once"), (COVERED, "already covered")],
)
def test_each_is_listed_with_its_reason_and_stays_queued_once_a_person_asks(lab, steps, reason):
    lab.load(steps)
    lesson = passed_over(lab)[reason]
    assert lab.texts() == [] and reason in lab.run("list", "--passed-over").out
    assert "curator queue" in lab.run("accept", lesson["id"], code=1).err
    lab.run("queue", lesson["id"])
    lab.load(PNPM)
    assert lesson["text"] in lab.texts() and passed_over(lab) == {}
    lab.run("accept", lesson["id"])
    assert lesson["text"] in lab.read()


def test_one_key_in_the_app_queues_it(lab):
    lab.load(FAINT)
    press(lab, "7", "+")
    assert len(lab.texts()) == 1


def test_a_repeat_brings_it_forward_for_review(lab):
    lab.load(FAINT, [{"say": "Go on."}, *FAINT])
    assert [proposal["tier"] for proposal in lab.json("list")] == ["review"]


def test_the_covering_line_is_named_and_an_exact_copy_cannot_be_queued(lab):
    lab.write("AGENTS.md", f"{AGENTS}- Always use pnpm, never npm.\n")
    lab.load(PNPM)
    lesson = passed_over(lab)["already covered"]
    assert lesson["explanation"] == "AGENTS.md:10 says: Always use pnpm, never npm."
    assert "exactly that" in lab.run("queue", lesson["id"], code=1).err


def test_another_wording_of_a_rejected_lesson_can_be_seen_and_queued(lab):
    lab.load(PNPM)
    lab.run("reject", lab.json("list")[0]["id"], "--reason", "wrong")
    lab.load([{"say": "Go on."}, *PNPM])
    assert passed_over(lab) == {}
    lab.load([{"say": "From now on use pnpm instead of npm."}])
    lab.run("queue", passed_over(lab)["like one that you rejected"]["id"])
    assert lab.texts() == ["Use pnpm instead of npm."]


def test_an_older_opposite_can_be_queued_beside_the_newer(lab):
    lab.load([{"say": "From now on always use npm, never pnpm."}], PNPM)
    lab.run("queue", passed_over(lab)["superseded by a newer rule"]["id"])
    lab.load([{"say": "Go on."}, *PNPM], ago=5)
    assert len(lab.texts()) == 2


def test_synthesis_groups_lessons_under_one_wording_and_the_others_can_be_seen(lab):
    slips = [
        [{"run": f"gh pr diff --{flag}", "exit": 1, "out": f"unknown flag: --{flag}"}, {"run": "gh pr diff"}]
        for flag in ("stat", "short", "brief")
    ]
    lab.load(*slips)
    wordings = {each["text"] for each in lab.json("list", "--passed-over")}
    lab.run("eval", "--synthesise")
    (group,), others = lab.json("list"), lab.json("list", "--passed-over")
    assert {group["text"], *(each["text"] for each in others)} == wordings and len(group["sessions"]) == 3
    lab.run("merge", group["id"], lab.learn("Feed the otters."), "--text", "Feed the otters, and mind the flags.")
    lab.run("queue", others[0]["id"])
    assert sorted(len(proposal["sessions"]) for proposal in lab.json("list")) == [1, 2]
    assert [each["id"] for each in lab.json("list", "--passed-over")] == [others[1]["id"]]


def test_what_was_decided_is_not_passed_over(lab):
    assert "not passed over" in lab.run("queue", lab.adopt("Feed the otters."), code=1).err


def test_learn_is_refused_only_for_the_same_wording(lab):
    assert lab.json("learn", "keep prices in cents")["status"] == "covered"
    assert lab.json("learn", "Always store prices in cents.")["related"]["text"] == "Keep prices in cents."
    lab.learn("Store prices in cents, always.")
    assert len(lab.texts()) == 2


def test_show_names_the_line_that_covers_a_lesson(lab):
    lab.write("AGENTS.md", "- Always use pnpm in this repo, never npm.\n")
    lab.load([{"say": "From now on always use pnpm in this repo, never npm."}])
    assert "AGENTS.md:1 says:" in lab.run("show", lab.json("list", "--passed-over")[0]["id"]).out
