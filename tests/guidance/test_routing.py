import pytest

from tests.helpers.lab import AGENTS

RULE = "Keep zebras out of the cart."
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


def test_a_global_rule_goes_to_each_hosts_personal_file(lab, home):
    lab.run("init", "--host", "claude", "--host", "codex", "--yes")
    lab.run("accept", lab.learn("Answer briefly.", "--scope", "global"))
    assert all("Answer briefly." in (home / name).read_text() for name in (".claude/CLAUDE.md", ".codex/AGENTS.md"))
    assert lab.read() == AGENTS
