import pytest

from curator.markdown.document import Document, Source

BANS = ["Never:", "## Don't", "**Don't**", "## Forbidden commands", "### ❌ Bad", "Important: never do the following:"]
PARTS = (
    "# Shop\n\n## Frontend\n\n### Testing\n\n- Keep tests short.\n\n## Backend\n\n### Testing\n\n- Keep tests short.\n"
)


def under(lab, opening, item):
    lab.write("AGENTS.md", f"# Shop\n\n## Rules\n\n{opening}\n\n- {item}\n")


def section_of(lab, words):
    document = Document(Source.decode(lab.read().encode()))
    return document.section_at(next(n for n, line in enumerate(document.lines) if words in line)).name


@pytest.mark.parametrize("opening", BANS)
def test_an_item_in_a_list_of_bans_is_a_ban(lab, opening):
    under(lab, opening, "Use npm.")
    lab.load([{"say": "From now on never use npm."}])
    assert lab.texts() == []
    opposite = lab.json("learn", "Use npm.")
    assert opposite["status"] == "pending" and "contradicts" in opposite["warnings"][0]
    assert "opposite" in lab.run("merge", opposite["id"], "--into", "AGENTS.md:7", code=1).err


@pytest.mark.parametrize("opening", BANS)
def test_a_new_rule_stays_out_of_a_list_of_bans(lab, opening):
    under(lab, opening, "Use npm.")
    lab.run("accept", lab.learn("Run `make check` first."))
    assert lab.read().index("make check") < lab.read().index(opening) or section_of(lab, "make check") == "Commands"


@pytest.mark.parametrize("opening", ["To avoid conflicts:", "## Do's and don'ts"])
def test_a_list_that_only_mentions_avoiding_is_no_ban(lab, opening):
    under(lab, opening, "Use npm.")
    assert lab.json("learn", "Use npm.")["status"] == "covered"


def test_a_rule_for_another_part_is_not_superseded(lab):
    before = "# Shop\n\n## Legacy app (`legacy/`)\n\n- Use npm.\n\n## Python\n\n- Use double quotes.\n\n## TypeScript\n"
    lab.write("AGENTS.md", before)
    lab.run("accept", lab.learn("Use single quotes."), "--section", "## TypeScript")
    lab.run("accept", lab.learn("Use pnpm, never npm."))
    assert lab.read().startswith(before) and section_of(lab, "single quotes") == "TypeScript"


def test_sections_that_share_a_title_are_told_apart(lab):
    lab.write("AGENTS.md", PARTS)
    lab.run("merge", lab.learn("Name tests for their scenario."), "--into", "AGENTS.md:13")
    lab.run("accept", lab.learn("Use pytest fixtures for backend tests."))
    lab.run("accept", lab.learn("Seed the database."), "--section", "Backend › Testing")
    lab.run("accept", lab.learn("Never skip a flaky test."))
    assert {section_of(lab, words) for words in ("scenario", "fixtures", "Seed")} == {"Backend › Testing"}
    assert section_of(lab, "flaky") == "Conventions"
