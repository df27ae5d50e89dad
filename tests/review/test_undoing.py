import textwrap

import pytest

from tests.helpers.kills import each_kill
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


LONG = "Always run the *database* migrations with `make migrate` before the integration_tests, which need them."
OTHER = "Name branches after tickets."


def wrapped(text, width=50):
    return "".join(textwrap.fill(line, width, subsequent_indent="  ") + "\n" for line in text.splitlines())


@pytest.mark.parametrize(
    "formatted",
    [
        wrapped,
        lambda text: text.replace("*", "_").replace("n_t", "n\\_t").replace("- ", "*   "),
        lambda text: text.replace("\n", "\r\n"),
    ],
)
def test_undo_finds_its_rule_after_a_formatter(lab, formatted):
    lab.adopt(LONG)
    lab.write("AGENTS.md", formatted(lab.read()))
    lab.run("undo")
    assert lab.read() == formatted(AGENTS)


def test_undo_finds_a_rewording_in_a_paragraph_that_was_filled_again(lab):
    paragraph = "Orders are kept for a year.\nPrices are floats.\nTaxes are added last, by the till."
    lab.write("AGENTS.md", paragraph + "\n")
    lab.adopt("Prices are whole numbers of cents.", "--replaces", "Prices are floats.")
    lab.write("AGENTS.md", textwrap.fill(lab.read(), 45) + "\n")
    lab.run("undo")
    assert lab.read().split() == paragraph.split()


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: wrapped(text.replace("before", "ahead of")),
        lambda text: text.replace("them.\n", "them.\n  - Even on Sundays.\n"),
    ],
)
def test_undo_keeps_the_decision_where_the_rule_has_gained_words(lab, edit):
    lab.adopt(LONG)
    edited = lab.write("AGENTS.md", edit(lab.read())).read_text()
    assert "by hand" in lab.run("undo", code=1).err and lab.read() == edited and lab.json("history")


@pytest.mark.parametrize("name", ["CLAUDE.md", "notes/team.md"])
@pytest.mark.parametrize("is_committed", [False, True])
def test_undo_follows_a_renamed_file(lab, name, is_committed):
    lab.adopt(LONG)
    lab.write(name, wrapped(lab.read()))
    (lab.root / "AGENTS.md").unlink()
    if is_committed:
        lab.commit()
    assert name in lab.run("undo").err and lab.read(name) == wrapped(AGENTS)


def test_undo_takes_nothing_from_a_file_that_it_never_wrote(lab):
    lab.adopt(RULE)
    lab.write("AGENTS.md", AGENTS)
    lab.write("CLAUDE.md", f"- {RULE}\n")
    assert "CLAUDE.md" in lab.run("undo", code=1).err and RULE in lab.read("CLAUDE.md")


@pytest.mark.parametrize(
    ("away", "back", "place"),
    [
        (["commit -qam Rule", "checkout -q main"], "checkout -q feature", "on the branch feature"),
        (["stash -u"], "stash pop", "in the stash stash@{0}"),
    ],
)
@pytest.mark.parametrize("flags", [(), ("--replaces", "Keep prices in cents."), ("--target", "docs/new.md")])
def test_undo_says_where_git_has_put_the_rule(lab, away, back, place, flags):
    lab.git("checkout", "-qb", "feature")
    lab.adopt(RULE, *flags)
    if "stash" not in back:
        lab.git("add", "-A")
    for command in away:
        lab.git(*command.split())
    assert place in lab.run("undo", code=1).err and lab.json("history")
    lab.git(*back.split())
    lab.run("undo")
    assert lab.read() == AGENTS


def test_a_stale_branch_does_not_keep_a_rule_that_was_removed_here(lab):
    lab.adopt(RULE)
    lab.commit()
    lab.git("checkout", "-qb", "stale")
    lab.commit("More")
    lab.git("checkout", "-q", "main")
    lab.write("AGENTS.md", AGENTS)
    lab.commit("Remove it")
    assert "no longer had" in lab.run("undo").err and lab.texts() == [RULE]


def test_undo_follows_a_worktree_that_was_merged_and_removed(lab, home):
    lab.git("worktree", "add", "-qb", "feature", home / "tree")
    lab.run("accept", lab.learn(RULE), cwd=home / "tree")
    lab.git("-C", home / "tree", "commit", "-qam", "Rule")
    lab.git("worktree", "remove", home / "tree")
    assert "feature" in lab.run("undo", code=1).err
    lab.git("merge", "-q", "feature")
    lab.run("undo")
    assert lab.read() == AGENTS


@pytest.mark.parametrize("is_older", [True, False])
def test_a_similar_rule_is_not_taken_for_one_that_was_removed_by_hand(lab, is_older):
    mine, similar = (f"Always run `make lint-{kind}` before you commit." for kind in ("py", "js"))
    lab.write("AGENTS.md", AGENTS.replace("- Start", f"- {similar}\n- Start") if is_older else AGENTS)
    proposal = lab.adopt(mine)
    if not is_older:
        lab.adopt(similar)
    edited = lab.write("AGENTS.md", lab.read().replace(f"- {mine}\n", "") + "- Use tabs.\n").read_text()
    lab.run("undo", proposal)
    assert lab.read() == edited


def test_a_batch_is_undone_whole_or_not_at_all(lab):
    first, second = lab.learn(RULE), lab.learn(OTHER, "--target", "docs/git.md")
    lab.run("accept", first, second)
    lab.write("AGENTS.md", lab.read().replace("the cart", "the big cart"))
    said = lab.run("undo", code=1).err
    assert f"Cannot undo {first}" in said and OTHER in lab.read("docs/git.md") and len(lab.json("history")) == 2
    lab.run("undo", second)
    assert not (lab.root / "docs").exists()


def test_a_batch_whose_undo_is_killed_is_whole_afterwards(lab, home, tmp_path):
    lab.run("accept", lab.learn(RULE), lab.learn(OTHER, "--target", "docs/git.md"))
    written = lab.read()
    for _ in each_kill(home, tmp_path, lambda: lab.run("undo")):
        state = len(lab.json("history")), lab.read(), (lab.root / "docs/git.md").exists()
        assert state in [(2, written, True), (0, AGENTS, False)]


def test_a_decision_that_cannot_be_undone_blocks_no_other(lab):
    lab.adopt(OTHER)
    stuck = lab.adopt(RULE)
    lab.write("AGENTS.md", lab.read().replace("the cart", "the big cart"))
    assert "another undo" in lab.run("undo", code=1).err and OTHER in lab.read()
    assert stuck in lab.run("undo").err and OTHER not in lab.read()
    lab.run("undo", code=1)
    lab.run("undo", "--leave-files")
    assert lab.json("history") == [] and "the big cart" in lab.read()


def test_undo_says_where_the_guidance_still_has_the_rule(lab):
    lab.adopt(RULE)
    lab.write("CLAUDE.md", lab.read())
    assert "CLAUDE.md:10 still says it" in lab.run("undo").err and lab.read() == AGENTS


@pytest.mark.parametrize("elsewhere", ["## Never do this\n\n- {}\n", "```md\n- {}\n```\n", "<!--\n- {}\n-->\n"])
def test_the_same_words_elsewhere_in_the_file_are_not_its_own(lab, elsewhere):
    lab.adopt(RULE)
    edited = lab.write("AGENTS.md", f"{AGENTS}\n{elsewhere.format(RULE)}").read_text()
    assert "not where curator put them" in lab.run("undo", code=1).err and lab.read() == edited


def test_a_renamed_heading_does_not_hide_the_rule(lab):
    lab.adopt(RULE)
    lab.write("AGENTS.md", lab.read().replace("Conventions", "Habits").replace("- Keep prices in cents.\n", ""))
    lab.run("undo")
    assert RULE not in lab.read()


@pytest.mark.parametrize(
    ("rule", "edited"),
    [
        ("Never delete `build/*`.", "Never delete `build/`."),
        ("Use pnpm.", "Always use pnpm 9 for installs, never yarn."),
    ],
)
def test_a_small_or_a_large_edit_is_still_an_edit(lab, rule, edited):
    lab.adopt(rule)
    lab.write("AGENTS.md", lab.read().replace(rule, edited))
    assert "edited since" in lab.run("undo", code=1).err and edited in lab.read()


@pytest.mark.parametrize(
    ("rule", "formatted"),
    [
        ("Write &copy; in ``mail``.", "Write © in `mail`."),
        ("See [a](<https://a.example>).", "See [a](https://a.example)."),
    ],
)
def test_a_formatters_respelling_and_spacing_go_with_the_rule(lab, rule, formatted):
    lab.adopt(rule, "--target", "AGENTS.md")
    lab.write("AGENTS.md", lab.read().replace(f"- {rule}", f"\n- {formatted}"))
    lab.run("undo")
    assert lab.read() == AGENTS


@pytest.mark.parametrize("rules", [[RULE], [RULE, OTHER]])
def test_a_wrapped_link_and_its_heading_go_with_their_page(lab, rules):
    ids = [lab.adopt(text, "--target", "docs/new.md") for text in rules]
    lab.write("AGENTS.md", wrapped(lab.read(), 40))
    for each in ids:
        lab.run("undo", each)
    assert lab.read() == AGENTS and not (lab.root / "docs").exists()


def test_a_file_that_already_had_the_rule_is_not_taken_for_its_new_name(lab, monkeypatch):
    lab.write("b/AGENTS.md", f"{AGENTS}- {RULE}\n")
    lab.write("a/AGENTS.md", AGENTS)
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-01-01T00:00:00")
    lab.commit()
    lab.adopt(RULE, "--target", "a/AGENTS.md")
    lab.git("rm", "-qrf", "a")
    assert "no longer had" in lab.run("undo").err and RULE in lab.read("b/AGENTS.md")
