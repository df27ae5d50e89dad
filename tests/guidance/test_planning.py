import pytest

from curator.base.limits import GUIDANCE_BYTES
from tests.helpers.lab import AGENTS, PNPM, rule

RULE = "Keep zebras out of the cart."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (AGENTS.encode("utf-16"), "UTF-16"),
        ("- Café\n".encode("latin-1"), "not UTF-8"),
        (b"x" * (GUIDANCE_BYTES + 1), "limit"),
    ],
    ids=len,
)
def test_a_file_that_cannot_be_edited_is_named_and_loses_no_proposal(lab, content, cause):
    lab.write("AGENTS.md", content)
    lab.load(PNPM)
    (proposal,) = lab.json("list")
    assert cause in proposal["warnings"][0] and cause in lab.run("accept", proposal["id"], code=1).err
    assert (lab.root / "AGENTS.md").read_bytes() == content


@pytest.mark.parametrize("target", ["../notes.md", "link.md", ".git/x.md", "~/.bashrc", "Makefile"])
def test_a_target_outside_the_guidance_is_refused(lab, home, target):
    (home / "notes.md").write_text("mine")
    (lab.root / "link.md").symlink_to(home / "notes.md")
    assert target in lab.run("accept", lab.learn(RULE), "--target", target, code=1).err
    assert (home / "notes.md").read_text() == "mine" and len(lab.json("list")) == 1


def test_a_symlink_is_written_through(lab):
    (lab.root / "CLAUDE.md").symlink_to("AGENTS.md")
    lab.run("accept", lab.learn(RULE), "--target", "CLAUDE.md")
    assert (lab.root / "CLAUDE.md").is_symlink() and RULE in lab.read()


def test_a_new_page_is_linked_and_undo_removes_both(lab):
    lab.run("accept", lab.learn(RULE), "--target", "docs/animals.md")
    assert lab.read("docs/animals.md") == f"# Animals\n\n- {RULE}\n" and "(docs/animals.md)" in lab.read()
    lab.run("undo")
    assert lab.read() == AGENTS and not (lab.root / "docs").exists()


def test_a_contradicted_rule_is_replaced_even_after_an_edit(lab):
    lab.write("AGENTS.md", "## Commands\n\n- Use npm, not pnpm.\n")
    lab.load(PNPM)
    lab.run("accept", lab.json("list")[0]["id"], "--text", "We moved to the faster installer, pnpm.")
    assert lab.read() == "## Commands\n\n- We moved to the faster installer, pnpm. (supersedes: Use npm, not pnpm)\n"


@pytest.mark.parametrize(
    "name", ["CLAUDE.md", ".github/instructions/py.instructions.md", "plugins/x/skills/ship/SKILL.md"]
)
def test_replaces_corrects_wrapped_text_and_keeps_front_matter(lab, name):
    lab.write(name, "---\nname: ship\n---\n\nFirst run the\nold script. Then wait.\n")
    lab.run("accept", lab.learn("run the new script", "--replaces", "run the old script"))
    assert lab.read(name) == "---\nname: ship\n---\n\nFirst run the\nnew script. Then wait.\n"
    assert "not in" in lab.run("learn", "x", "--replaces", "no such text", code=1).err


def test_warnings_name_a_missing_target_its_branch_and_a_hosts_limit(lab):
    lab.write("Makefile", "serve:\n")
    lab.write("AGENTS.md", "## Git\n\n- " + "long " * 7000 + "\n")
    lab.git("checkout", "-qb", "side")
    lab.load(rule("zebra"), host="codex")
    warnings = " ".join(lab.json("list")[0]["warnings"])
    assert "make target `zebra`" in warnings and "the branch main" in warnings and "32,768" in warnings


def test_a_rule_for_the_last_section_goes_above_a_closing_import(lab):
    lab.write("AGENTS.md", "# Shop\n\n## Release\n\nTag from main.\n\n@docs/more.md\n")
    lab.run("accept", lab.learn("Write the notes first."), "--section", "Release")
    assert lab.read().endswith("Tag from main.\n\n- Write the notes first.\n\n@docs/more.md\n")
