import pytest

from curator.base import clock
from tests.helpers.lab import AGENTS, MISSING_SCRIPT, PNPM


def again(*tasks):
    return [[{"say": f"Do the {task}."}, *PNPM] for task in tasks]


def accepted(lab, *flags):
    lab.load(PNPM)
    lab.run("accept", lab.json("list")[0]["id"], *flags)


def state(lab):
    return lab.json("rules")[0]["state"]


def test_a_rules_state_follows_its_own_lines_and_not_its_file_or_branch(lab):
    accepted(lab)
    with_rule = lab.read()
    lab.write("AGENTS.md", AGENTS + "\nUnrelated.\n")
    lab.commit()
    lab.write("AGENTS.md", with_rule)
    assert state(lab) == "uncommitted"
    lab.git("checkout", "-qb", "side")
    lab.commit()
    assert "was committed" in lab.run("--record-outcomes").out
    lab.git("checkout", "-q", "main")
    assert state(lab) == "committed"
    lab.git("checkout", "-q", "side")
    lab.git("mv", "AGENTS.md", "CLAUDE.md")
    lab.commit()
    assert state(lab) == "committed"
    lab.write("CLAUDE.md", AGENTS)
    lab.commit()
    assert state(lab) == "removed"


def test_repeats_count_by_the_time_of_the_event(lab):
    accepted(lab)
    lab.load(*again("old", "older"), ago=30 * clock.DAY)
    lab.load(*again("new"), ago=-5)
    (found,) = lab.json("rules")
    assert (found["repeats_before"], found["repeats_since"], found["sessions_since"]) == (3, 1, 1)
    assert "too few" in found["verdict"] and "not committed" in found["causes"][0] and lab.json("list") == []


def test_an_effect_is_claimed_only_when_the_counts_carry_it(lab):
    accepted(lab)
    lab.load(*([{"say": f"Task {n}."}] for n in range(12)), ago=-5)
    assert "too rare" in lab.json("rules")[0]["verdict"]
    lab.load(*again(*"abcd"), ago=900)
    assert "less often" in lab.json("rules")[0]["verdict"]


def test_a_hand_written_rule_that_keeps_being_repeated_is_offered_the_users_words(lab):
    lab.write("AGENTS.md", AGENTS + "- Prefer pnpm over npm.\n")
    lab.commit()
    lab.load(*again("cart", "form"))
    (found,) = lab.json("rules")
    assert (found["by_hand"], found["repeats_since"], found["offer"]) == (True, 2, "reword")
    lab.run("accept", lab.json("rules", "--propose", found["id"])["id"])
    assert "never npm" in lab.read() and "Prefer" not in lab.read()


def test_a_rule_in_a_file_that_the_host_does_not_load_is_offered_a_move(lab):
    lab.write(".github/copilot-instructions.md", "- Be kind.\n- Use pnpm, never npm.\n")
    lab.commit()
    lab.load(*again("cart", "form"), host="claude")
    (found,) = lab.json("rules")
    assert "Claude Code" in found["causes"][0] and "--propose" in lab.run("rules").out
    lab.run("accept", lab.json("rules", "--propose", found["id"])["id"])
    assert "pnpm" in lab.read() and lab.read(".github/copilot-instructions.md") == "- Be kind.\n"


def test_another_branch_and_a_contradiction_are_named(lab):
    lab.git("checkout", "-qb", "side")
    accepted(lab)
    lab.write("AGENTS.md", lab.read() + "- Use npm, never pnpm.\n")
    lab.commit()
    lab.load(*again("cart", "form"), ago=-5)
    causes = " ".join(lab.json("rules")[0]["causes"])
    assert "another branch: main" in causes and "contradicts" in causes


@pytest.mark.parametrize(
    ("line", "listed"),
    [
        ("- Always run `npm run test:unit` before you push, with the database up.\n", 1),
        ("- `npm run test:unit` runs the fast tests.\n", 0),
        ("\n```sh\nnpm run test:unit  # the fast tests\n```\n", 0),
    ],
)
def test_a_recovery_never_rewords_a_rule_and_a_description_is_no_rule(lab, line, listed):
    lab.write("AGENTS.md", AGENTS + line)
    lab.commit()
    lab.load(MISSING_SCRIPT, MISSING_SCRIPT)
    assert lab.texts() == [] and [found["offer"] for found in lab.json("rules")] == [""] * listed
