import json
import os

import pytest

from tests.helpers.lab import AGENTS, Lab


def report(lab):
    return lab.json("doctor", code=None)["hosts"][0]


def write_home(lab, name, text):
    (path := lab.home / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_a_claude_md_above_the_repository_is_overcome_by_a_link(home):
    lab = Lab(home / "work/shop")
    write_home(lab, ".claude/CLAUDE.md", "Be brief.\n")
    lab.run("init", "--host", "claude", "--yes")
    assert not (lab.root / "CLAUDE.md").exists()
    lab.write("../CLAUDE.md", "Be brief.\n")
    assert "adds the link" in lab.run("doctor", code=1).out
    lab.run("init", "--host", "claude", "--yes")
    assert os.readlink(lab.root / "CLAUDE.md") == "AGENTS.md" and lab.json("doctor")["ok"]


def test_a_checkout_without_links_gets_the_import_and_a_note(lab):
    lab.git("config", "core.symlinks", "false")
    lab.write("CLAUDE.md", "@AGENTS.md\n")
    lab.run("init", "--host", "claude", "--yes")
    assert not (lab.root / ".claude").exists() and "Started in a subfolder" in lab.run("doctor").out


@pytest.mark.parametrize(
    ("pattern", "is_excluded"), [("**/{AGENTS,NOTES}.md", True), ("AGENTS.md", False), ("**/vendor/**", False)]
)
def test_claudes_excludes_are_heeded(lab, pattern, is_excluded):
    write_home(lab, ".claude/settings.json", json.dumps({"claudeMdExcludes": [pattern]}))
    lab.run("init", "--host", "claude", "--yes")
    assert ("claudeMdExcludes" in str(report(lab)["faults"])) == is_excluded
    assert bool(lab.json("learn", "Never use floats.")["warnings"]) == is_excluded


@pytest.mark.parametrize(("is_trusted", "limit"), [(True, "60"), (False, "80")])
def test_codex_has_the_limit_that_its_settings_give(lab, is_trusted, limit):
    trust = f'[projects."{lab.root}"]\ntrust_level = "trusted"\n' * is_trusted
    write_home(lab, ".codex/config.toml", f"project_doc_max_bytes = 80\n{trust}")
    lab.write(".codex/config.toml", "project_doc_max_bytes = 60\n")
    lab.run("init", "--host", "codex", "--yes")
    assert f"reads {limit} bytes" in str(report(lab)["faults"])
    assert f"past the {limit} bytes" in str(lab.json("learn", "Never use floats.")["warnings"])


def test_an_override_above_counts_towards_codexs_limit(lab):
    lab.write("AGENTS.override.md", "x" * 32_760)
    lab.write("web/AGENTS.md", AGENTS)
    lab.run("init", "--host", "codex", "--yes")
    assert report(lab)["guidance"]["web/AGENTS.md"].endswith("cut short")


@pytest.mark.parametrize(("override", "is_loaded"), [("Explain.\n", False), ("\n", True)])
def test_codexs_personal_override_takes_the_place_of_the_personal_file(lab, override, is_loaded):
    write_home(lab, ".codex/AGENTS.md", "- Be brief.\n")
    write_home(lab, ".codex/AGENTS.override.md", override)
    lab.run("init", "--host", "codex", "--yes")
    assert ("~/.codex/AGENTS.md" in report(lab)["guidance"]) == is_loaded
    warnings = lab.json("learn", "Answer in French.", "--target", "~/.codex/AGENTS.md")["warnings"]
    assert ("AGENTS.override.md" in str(warnings)) != is_loaded


def test_a_hook_whose_name_only_contains_an_earlier_tools_is_no_fault(lab):
    hooks = {"Stop": [{"hooks": [{"type": "command", "command": "~/bin/testsloop.sh"}]}]}
    write_home(lab, ".claude/settings.json", json.dumps({"hooks": hooks}))
    lab.run("init", "--host", "claude", "--yes")
    assert report(lab)["faults"] == []
