import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from curator import __version__
from curator.cli.parser import build_parser
from curator.markdown import links
from curator.markdown.document import Document, Source
from tests.helpers.lab import PNPM, eventually
from tools import guides, reference

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "AGENTS.md", *ROOT.glob("docs/**/*.md")]


def test_the_generated_references_have_not_drifted():
    assert {path: path.read_text() for path in reference.pages()} == reference.pages(), "run `make docs`"


def test_every_command_in_the_docs_parses():
    pages = [*PAGES, *ROOT.glob("hooks/skills/*/SKILL.md")]
    lines = [
        line
        for page in pages
        for line in re.findall(r"(?m)^curator [^>\n]*", "".join(re.findall(r"(?s)```sh\n(.*?)```", page.read_text())))
    ]
    assert len(lines) > 40
    for line in lines:
        assert build_parser()[0].parse_args(shlex.split(line, comments=True)[1:])


@pytest.mark.parametrize("page", guides.pages(), ids=lambda page: page.stem)
def test_a_guides_commands_print_what_it_shows(page):
    assert guides.as_it_runs(page.read_text()) == page.read_text(), "run `make docs`"


def test_every_link_in_the_docs_leads_somewhere():
    documents = {page: Document(Source(page.read_text())) for page in PAGES}
    found = [(page, link) for page in PAGES for link in links.links(documents[page]) if link.kind == "link"]
    assert len(found) > 100
    for page, link in found:
        target = (page.parent / link.path).resolve() if link.path else page
        assert target.exists(), (page, link)
        assert not link.fragment or link.fragment in links.heading_anchors(documents[target]).values(), (page, link)


def test_the_plugin_has_the_packages_version():
    for name in ("plugin.json", ".claude-plugin/plugin.json"):
        assert json.loads((ROOT / "hooks" / name).read_text())["version"] == __version__


@pytest.fixture(scope="module")
def installer():
    """pip's settings, such as where its index is, live in the real environment, which the other fixtures clear."""
    env = dict(os.environ)
    return lambda *command: subprocess.run(list(map(str, command)), env=env, check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_outside_the_checkout_does_the_whole_job(installer, lab, tmp_path, source):
    for name in ("curator", "hooks", "prompts"):
        shutil.copytree(ROOT / name, tmp_path / "source" / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path / "source")
    for command in ("init -q", "add -A", "commit -qm Release"):
        subprocess.run(["git", *command.split()], cwd=tmp_path / "source", check=True)
    installer(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, wanted = tmp_path / "venv/bin/pip", f"git+file://{tmp_path}/source"
    if source == "wheel":
        installer(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, tmp_path / "source")
        (wanted,) = tmp_path.glob("*.whl")
    installer(pip, "install", wanted)
    shutil.rmtree(tmp_path / "source")

    def curator(*arguments):
        return subprocess.check_output([tmp_path / "venv/bin/curator", *arguments], cwd=lab.root, text=True)

    assert "pnpm" in curator("demo")
    curator("init", "--host", "copilot", "--reflect", "--yes")
    assert str(tmp_path / "venv") in (lab.home / ".curator/hook.sh").read_text()
    session, _ = lab.transcript([{"run": "npm i"}, {"say": "No, " + PNPM[0]["say"]}], ago=1)
    assert "learn --agent" in lab.fire("stop", session)
    assert eventually(lambda: "pnpm" in lab.fire("start", "next"))
    curator("accept", json.loads(curator("list", "--json"))[0]["id"])
    assert "pnpm" in lab.read() and (lab.home / ".copilot/skills/curator-reflect/SKILL.md").exists()
