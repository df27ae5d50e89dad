"""Rules go where the project's guidance already is, beside their closest relative."""

import tomllib

import pytest

from curator.hosts.base import Loading
from curator.hosts.registry import HOSTS
from tests.helpers.driver import press
from tests.helpers.lab import AGENTS

RULE = "Never amend a commit that was pushed."
EMPTY = "# Guidance for agents\n\n## Commands\n\n## Conventions\n"
EVERY_HOST = [word for name in HOSTS for word in ("--host", name)]


def keep_guidance_in(lab, name):
    lab.git("rm", "-q", "AGENTS.md")
    lab.write(name, AGENTS)
    lab.commit()


@pytest.mark.parametrize("name", ["CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"])
def test_init_has_every_host_load_the_file_that_exists(lab, name):
    keep_guidance_in(lab, name)
    lab.run("init", *EVERY_HOST, "--yes")
    lab.adopt(RULE)
    assert RULE in lab.read(name) and (lab.root / "AGENTS.md").exists() == (lab.root / "AGENTS.md").is_symlink()
    assert {host.loading(lab.root, name) for host in HOSTS.values()} == {Loading.ALWAYS}
    assert "Wrote" not in lab.run("init", *EVERY_HOST, "--yes").out


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ('# mine\r\n[tui]\r\ntheme = "x"\r\n', ["CLAUDE.md"]),
        ('# mine\nproject_doc_fallback_filenames = ["TEAM.md"]\n[tui]\ntheme = "x"\n', ["TEAM.md", "CLAUDE.md"]),
    ],
)
def test_codexs_other_settings_stay(lab, settings, names):
    keep_guidance_in(lab, "CLAUDE.md")
    lab.write("../.codex/config.toml", settings)
    lab.run("init", "--host", "codex", "--yes")
    after = lab.read("../.codex/config.toml")
    assert tomllib.loads(after) == {"project_doc_fallback_filenames": names, "tui": {"theme": "x"}}
    assert "# mine" in after


def test_an_empty_file_from_an_earlier_init_is_passed_by_and_doctor_gives_the_remedy(lab):
    lab.write("AGENTS.md", EMPTY)
    lab.write("CLAUDE.md", f"{AGENTS}\n@AGENTS.md\n")
    lab.run("init", "--host", "claude", "--host", "codex", "--yes")
    lab.adopt(RULE)
    assert RULE in lab.read("CLAUDE.md") and lab.read() == EMPTY
    assert "Delete AGENTS.md, and the line that imports it (CLAUDE.md:12)" in lab.run("doctor", code=1).out
    (lab.root / "AGENTS.md").unlink()
    assert "AGENTS.md" not in lab.run("doctor", code=None).out


def test_a_file_that_only_points_to_another_is_no_fault_and_takes_no_rule(lab):
    lab.write("AGENTS.md", "See [CLAUDE.md](CLAUDE.md).\n")
    lab.write("CLAUDE.md", AGENTS)
    lab.run("init", "--host", "claude", "--yes")
    lab.adopt(RULE)
    assert RULE in lab.read("CLAUDE.md") and "is empty" not in lab.run("doctor", code=None).out


def test_the_closing_list_has_what_init_changed_until_that_is_committed(lab):
    lab.run("init", "--host", "gemini", "--yes")
    lab.learn(RULE)
    assert press(lab, "a")[2][1:4] == ["Files to commit:", "  AGENTS.md", "  GEMINI.md"]
    lab.commit()
    press(lab)
    lab.write("GEMINI.md", "@AGENTS.md\n\n")
    assert "Files to commit:" not in press(lab)[2]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_rule_goes_after_its_closest_relative_which_is_shown_and_stays(lab, gap):
    items = ["* Name things well.", "* Always follow PEP 8.\n  * Ruff checks it.", "* Keep prices in cents."]
    lab.write("AGENTS.md", f"# Shop\n\n## House\n\n{gap.join(items)}\n\n## Conventions\n\n- Be kind.\n")
    proposal = lab.json("learn", "Always follow PEP 257.")
    assert proposal["related"] == {"file": "AGENTS.md", "line": 5 + len(gap), "text": "Always follow PEP 8."}
    assert "PEP 8" in lab.run("show", proposal["id"]).out.splitlines()[-1]
    lab.run("accept", proposal["id"])
    assert gap.join([*items[:2], "* Always follow PEP 257.", items[2]]) in lab.read()


def test_a_rule_does_not_join_a_relative_in_a_list_of_what_not_to_do(lab):
    lab.write("AGENTS.md", f"{AGENTS}\n## Never\n\n- Run migrations on production.\n")
    lab.adopt("Run migrations on staging first.")
    assert lab.read().endswith("## Never\n\n- Run migrations on production.\n")


def test_two_teammates_additions_merge(lab):
    lab.write("AGENTS.md", f"{AGENTS}- Use Node 20.\n- Be kind.\n- Be brief.\n- Follow PEP 8.\n")
    lab.commit()
    for branch, text in (("one", "Use Node 22 in CI."), ("two", "Follow PEP 257.")):
        lab.git("checkout", "-qb", branch, "main")
        lab.adopt(text)
        lab.commit()
    lab.git("merge", "-q", "--no-edit", "one")
    assert "Node 22" in lab.read() and "PEP 257" in lab.read()


@pytest.mark.parametrize(
    ("path", "is_personal"),
    [
        ("/Users/dev/miniconda3/bin/python", True),
        ("/home/dev/.venvs/shop", True),
        ("C:\\Users\\dev\\tools\\run.exe", True),
        ("~/bin/runner", True),
        ("~/.pyenv/shims/python", True),
        ("~/.shop/settings.toml", False),
        ("/home/node/app/run.sh", False),
        ("{root}/scripts/run.sh", False),
    ],
)
def test_a_rule_that_names_someones_home_folder_is_personal(lab, path, is_personal):
    path = path.format(root=lab.root)
    lab.load([{"say": f"From now on always use {path} to run the tests."}])
    lab.learn(f"Start the linter with `{path}`.")
    assert [proposal["target"].startswith("~") for proposal in lab.json("list")] == [is_personal] * 2


def test_a_home_folder_in_the_teams_file_is_warned_of(lab):
    assert "home folder" in lab.json("learn", "Use `/home/dev/bin/x`.", "--target", "AGENTS.md")["warnings"][-1]


@pytest.mark.parametrize(
    "kept",
    [
        "- Run the integration tests against Postgres with this command:\n\n```sh\nmake it\n```\n",
        "- Run the integration tests against Postgres.\n- Then push the tag.\n",
    ],
)
def test_a_rule_does_not_part_its_relative_from_what_follows_it(lab, kept):
    lab.write("AGENTS.md", f"# Shop\n\n## Testing\n\n{kept}")
    lab.adopt("Run the integration tests against Postgres 16 only.")
    assert kept in lab.read() and "16 only" in lab.read()


def test_short_guidance_that_mentions_another_file_is_not_empty_and_an_override_is_not_the_main_file(lab):
    lab.write("AGENTS.md", "Never edit CLAUDE.md by hand.\n")
    lab.write("CLAUDE.md", AGENTS)
    lab.write("AGENTS.override.md", AGENTS)
    assert lab.json("learn", RULE)["target"] == "AGENTS.md"
    (lab.root / "AGENTS.md").unlink()
    assert lab.json("list")[0]["target"] == "CLAUDE.md"


def test_a_main_file_that_only_imports_a_page_passes_the_rule_on(lab):
    keep_guidance_in(lab, "docs/guide.md")
    lab.write("CLAUDE.md", "See @docs/guide.md\n")
    lab.run("init", "--host", "claude", "--yes")
    assert lab.json("learn", RULE)["target"] == "docs/guide.md"
