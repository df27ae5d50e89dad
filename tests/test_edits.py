import random
import subprocess

import pytest

from curator.errors import CuratorError
from curator.files import FileChange
from curator.guidance import journal
from curator.guidance.library import Guidance
from curator.guidance.planning import Request, plan
from curator.limits import GUIDANCE_BYTES
from tests.lab import AGENTS, PNPM, rule

RULE = "Keep zebras out of the cart."
PIECES = [
    "# Title", "## Conventions", "### Rules", "Setext\n---", "- item", "* star\n  more", "+   wide",
    "1. step", "  - nested", "<!--", "<div>", "\f", "é漢\u2028",
    "", "", "", "text", "Intro:", "> quote", "```sh\n# not a heading\n```", "```", "~~~\n- x\n~~~", "    code", "---",
    "| a | b |\n|---|---|\n| 1 | 2 |", "<!-- x start -->\n## Rules\n- theirs\n<!-- x end -->",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(8))
def test_accept_then_undo_restores_any_markdown(tmp_path, seed):
    rng, path, written = random.Random(seed), tmp_path / "AGENTS.md", 0
    for _ in range(40):
        text = "\n".join(rng.choices(PIECES, k=rng.randrange(12))) + rng.choice(["", "\n", "\n\n"])
        before = (rng.choice(["", "\ufeff"]) + text.replace("\n", rng.choice(["\n", "\r\n"]))).encode()
        path.write_bytes(before)
        try:
            planned = plan(Guidance(tmp_path), Request(RULE))
        except CuratorError as error:
            assert "unclosed" in str(error)
            continue
        subprocess.run(["git", "apply", "--whitespace=nowarn"], input=planned.diff.encode(), cwd=tmp_path, check=True)
        assert path.read_bytes() == planned.changes[0].after and path.read_bytes().count(RULE.encode()) == 1
        remaining = iter(path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines())
        assert all(line in remaining for line in before.removeprefix(b"\xef\xbb\xbf").splitlines())
        journal.write_all(journal.reversals([journal.record(FileChange(path, before, path.read_bytes()))]))
        assert path.read_bytes() == before
        written += 1
    assert written > 30


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## Rules\n\n* one\n\n## Licence\n", "## Rules\n\n* one\n* {}\n\n## Licence\n"),
        ("## Rules\r\n\r\n-   one\r\n\r\n-   two", "## Rules\r\n\r\n-   one\r\n\r\n-   two\r\n\r\n-   {}"),
        ("## Rules\n\n- one\n  - inner\n\nAfter.\n", "## Rules\n\n- one\n  - inner\n- {}\n\nAfter.\n"),
        ("# A\n\n## Layout\n\n- src\n", "# A\n\n## Layout\n\n- src\n\n## Conventions\n\n- {}\n"),
        (
            "<!-- t start -->\n## Rules\n- x\n<!-- t end -->\n",
            "<!-- t start -->\n## Rules\n- x\n<!-- t end -->\n\n- {}\n",
        ),
    ],
)
def test_a_rule_takes_the_files_own_style(lab, before, after):
    lab.write("AGENTS.md", before)
    lab.run("accept", lab.learn(RULE))
    assert lab.read() == after.format(RULE)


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


def test_text_cannot_open_a_heading_or_a_comment(lab):
    lab.run("accept", lab.learn(RULE), "--text", "# big <!-- hidden\n## Next")
    assert lab.read() == AGENTS + "- \\# big &lt;!-- hidden\n  \\## Next\n"


def test_a_contradicted_rule_is_replaced_even_after_an_edit(lab):
    lab.write("AGENTS.md", "## Commands\n\n- Use npm, not pnpm.\n")
    lab.load(PNPM)
    lab.run("accept", lab.json("list")[0]["id"], "--text", "We moved to the faster installer, pnpm.")
    assert lab.read() == "## Commands\n\n- We moved to the faster installer, pnpm. (supersedes: Use npm, not pnpm)\n"


def test_undo_names_the_later_decision_that_rewrote_the_rule(lab):
    first = lab.learn(RULE)
    lab.run("accept", first)
    second = lab.learn("Feed the giraffes.", "--replaces", RULE)
    lab.run("accept", second)
    assert second in lab.run("undo", first, code=1).err
    lab.run("undo", second)
    lab.run("undo", first)
    assert lab.read() == AGENTS


def test_merges_and_their_undoing(lab):
    first, second = lab.learn(RULE), lab.learn("Round only at the end.")
    merged = lab.json("merge", first, second)
    assert lab.texts() == [f"{RULE} Round only at the end."] == [merged["text"]]
    lab.run("undo")
    lab.run("merge", second, "--into", "AGENTS.md:9")
    assert "- Keep prices in cents. Round only at the end.\n" in lab.read()
    assert [each["action"] for each in lab.json("history")] == ["merged"]


@pytest.mark.parametrize(
    "name", ["CLAUDE.md", ".github/instructions/py.instructions.md", "plugins/x/skills/ship/SKILL.md"]
)
def test_replaces_corrects_wrapped_text_and_keeps_front_matter(lab, name):
    lab.write(name, "---\nname: ship\n---\n\nFirst run the\nold script. Then wait.\n")
    lab.run("accept", lab.learn("run the new script", "--replaces", "run the old script"))
    assert lab.read(name) == "---\nname: ship\n---\n\nFirst run the\nnew script. Then wait.\n"
    assert "not in" in lab.run("learn", "x", "--replaces", "no such text", code=1).err


WEB_LINT = [
    {"say": "Lint."},
    {"run": "cd web && make lint", "exit": 2, "out": "No rule to make target 'lint'"},
    {"run": "cd web && make lint-all"},
]


@pytest.mark.parametrize(
    ("host", "name", "content", "target"),
    [
        ("copilot", "web/AGENTS.md", "# Web\n", "web/AGENTS.md"),
        (
            "copilot",
            ".github/instructions/web.instructions.md",
            '---\napplyTo: "web/**"\n---\n',
            ".github/instructions/web.instructions.md",
        ),
        ("claude", ".github/instructions/web.instructions.md", '---\napplyTo: "web/**"\n---\n', "AGENTS.md"),
        ("codex", "web/AGENTS.md", "# Web\n", "AGENTS.md"),
    ],
)
def test_a_rule_goes_to_the_narrowest_file_that_the_hosts_load(lab, host, name, content, target):
    lab.write(name, content)
    lab.load(WEB_LINT, host=host)
    (proposal,) = lab.json("list")
    assert proposal["target"] == target and ("In `web/`:" in proposal["diff"]) == (target == "AGENTS.md")


def test_a_rule_about_a_skill_that_was_used_goes_to_that_skill(lab):
    lab.write(".agents/skills/release/SKILL.md", "---\nname: release\n---\n\n- Tag first.\n")
    lab.load(
        [{"run": "cat .agents/skills/release/SKILL.md"}, {"say": "From now on always sign the release tag."}],
        host="codex",
    )
    assert lab.json("list")[0]["target"] == ".agents/skills/release/SKILL.md"


def test_a_full_main_file_sends_a_rule_to_the_page_that_it_links(lab):
    lab.write("docs/testing.md", "# Testing\n")
    lab.write("AGENTS.md", "See [testing](docs/testing.md).\n" + "\n" * 200)
    assert lab.json("learn", "Seed the tests with a fixed value.")["target"] == "docs/testing.md"
    assert "budget" in lab.json("learn", RULE)["warnings"][0]


def test_warnings_name_a_missing_target_its_branch_and_a_hosts_limit(lab):
    lab.write("Makefile", "serve:\n")
    lab.write("AGENTS.md", "## Git\n\n- " + "long " * 7000 + "\n")
    lab.git("checkout", "-qb", "side")
    lab.load(rule("zebra"), host="codex")
    warnings = " ".join(lab.json("list")[0]["warnings"])
    assert "make target `zebra`" in warnings and "the branch main" in warnings and "32,768" in warnings


def test_a_global_rule_goes_to_each_hosts_personal_file(lab, home):
    lab.run("init", "--host", "claude", "--host", "codex", "--yes")
    lab.run("accept", lab.learn("Answer briefly.", "--scope", "global"))
    assert all("Answer briefly." in (home / name).read_text() for name in (".claude/CLAUDE.md", ".codex/AGENTS.md"))
    assert lab.read() == AGENTS
