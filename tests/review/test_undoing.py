import pytest

from tests.helpers.lab import AGENTS

RULE = "Keep zebras out of the cart."


def test_undo_out_of_order_keeps_later_rules_and_hand_edits(lab):
    lab.write("AGENTS.md", "# A\n\n## Layout\n\nText.\n")
    first, second = lab.learn(RULE), lab.learn("Name branches after tickets in lower case.")
    lab.run("accept", first)
    lab.run("accept", second)
    lab.write("AGENTS.md", lab.read().replace("Text.", "More\ntext."))
    lab.run("undo", first)
    assert (
        lab.read()
        == "# A\n\n## Layout\n\nMore\ntext.\n\n## Conventions\n\n- Name branches after tickets in lower case.\n"
    )


def test_undo_refuses_to_guess_about_a_rule_edited_by_hand(lab):
    lab.run("accept", lab.learn(RULE))
    edited = lab.write("AGENTS.md", lab.read().replace("the cart", "the big cart")).read_text()
    assert "by hand" in lab.run("undo", code=1).err and lab.read() == edited


def test_undo_names_the_later_decision_that_rewrote_the_rule(lab):
    first = lab.learn(RULE)
    lab.run("accept", first)
    second = lab.learn("Feed the giraffes.", "--replaces", RULE)
    lab.run("accept", second)
    assert second in lab.run("undo", first, code=1).err
    lab.run("undo", second)
    lab.run("undo", first)
    assert lab.read() == AGENTS


@pytest.mark.parametrize("flags", [(), ("--target", "docs/more.md")])
def test_a_heading_or_page_goes_with_its_last_rule_in_any_order(lab, flags):
    before = lab.write("AGENTS.md", "# A\n\n## Layout\n\nText.").read_text()
    ids = [lab.learn(text, *flags) for text in (RULE, "Keep giraffes off the shelf.")]
    lab.run("accept", *ids)
    for each in ids:
        lab.run("undo", each)
    assert lab.read() == before and not (lab.root / "docs").exists()


def test_a_page_that_an_undo_left_goes_after_the_repository_has_moved(lab, home):
    first, second = (lab.learn(text, "--target", "docs/more.md") for text in (RULE, "Keep giraffes off the shelf."))
    lab.run("accept", first, second)
    lab.run("undo", first)
    lab.root = lab.root.rename(home / "renamed")
    lab.run("undo", second)
    assert lab.read() == AGENTS and not (lab.root / "docs").exists()
