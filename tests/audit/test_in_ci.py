"""What fails `--check`, what a team can silence, and one fix for one rename."""

import json

import pytest

from tests.helpers.audited import shop

STALE = "- Start in `src/app.py`."


@pytest.fixture
def repo(tmp_path):
    return shop(tmp_path)


def levels(repo, code):
    return [(each["kind"], each["level"]) for each in repo.curator("audit", "--check", "--json", code=code)]


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        (["- Rates are in `src/billing/rate.py`."], "path"),
        (["- Read `package.yaml` first."], "path"),
        (["- Use npm, not pnpm.", "- Use pnpm, not npm."], "contradiction"),
        (["- Use pnpm, not npm.", "- Always use pnpm instead of npm."], "duplicate"),
    ],
)
def test_a_guess_is_listed_and_fails_nothing(repo, lines, kind):
    repo.guide(*lines)
    assert levels(repo, code=0) == [(kind, "notice")]


@pytest.mark.parametrize("name", ["skills/shop/SKILL.md", "examples/basic/AGENTS.md"])
def test_guidance_for_other_projects_proves_nothing_of_this_one(repo, name):
    repo.guide(STALE, name=name)
    repo.delete("src/app.py")
    assert levels(repo, code=0) == [("path", "notice")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("AGENTS.md", "- 2026-04-02: Checked `src/app.py`."),
        ("AGENTS.md", "- **2026-04-02**\n  - Checked `src/app.py`."),
        ("AGENTS.md", "## Status on 2026-04-02\n\n### Code\n\n- Start in `src/app.py`."),
        ("AGENTS.md", "| File | Seen |\n|---|---|\n| `src/app.py` | 2026-04-02 |"),
        ("AGENTS.md", "- Example: [the app](src/app.py)"),
        ("AGENTS.md", "- See [line 3](src/billing/tax.py:3) and [more](src/billing/tax.py:3-5)."),
        ("notes/2026-03-09-feeds.md", STALE),
        ("notes/feeds.md", f"---\ndate: 2026-03-09\n---\n\n{STALE}"),
    ],
)
def test_what_is_not_about_the_present(repo, name, text):
    repo.commit({"AGENTS.md": f"Read [this]({name}).\n", name: text + "\n"})
    repo.move("src/app.py", "src/main.py")
    assert repo.findings() == []


def test_a_path_is_read_from_the_folder_that_its_commands_run_in(repo):
    repo.commit({"scripts/install.sh": "make install\n"})
    repo.guide("```sh", "cd apps/cli", "", "scripts/install.sh --fast", "```")
    repo.move("scripts/install.sh", "apps/cli/scripts/install.sh")
    assert repo.findings() == []


def test_a_sparse_checkout_has_lost_nothing(repo):
    repo.guide("- Read [the design](docs/design.md).", STALE)
    repo.git("sparse-checkout", "set", "scripts")
    assert repo.findings() == []


MANIFESTS = [
    ("just", "justfile", "set dotenv-load\nv := 'a:b'\nalias l := lint\n@lint *args='x':\n  ruff\n{}:\n  pytest\n"),
    ("just", "Justfile", "lint:\r\n  ruff\r\nalias l := lint\r\n{} target='a': lint\r\n  pytest\r\n"),
    ("mise run", ".mise.toml", '[tasks.lint]\nalias = "l"\nrun = "ruff"\n[tasks."{}"]\nrun = "pytest"\n'),
    ("mise run", ".config/mise.toml", '[tasks]\nlint = "ruff"\nl = "ruff"\n"{}" = "pytest"\n'),
    ("task", "Taskfile.yml", "tasks:\n  lint:\n    aliases: [l]\n    cmds: [ruff]\n  {}:\n    cmds:\n      - pytest\n"),
]


@pytest.mark.parametrize(("runner", "manifest", "text"), MANIFESTS)
def test_a_renamed_task_gets_its_new_name(repo, runner, manifest, text):
    repo.commit({manifest: text.format("verify")})
    repo.guide(f"- Run `{runner} l`, `{runner} lint fast` and `{runner} --list`.", f"- Test with `{runner} verify`.")
    assert repo.findings() == []
    repo.commit({manifest: text.format("prove")})
    assert repo.only("script") == f"- Test with `{runner} prove`."
    assert levels(repo, code=1) == [("script", "error")]


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("just docs", {"justfile": "import 'more.just'\n"}),
        ("just docs::build", {"justfile": "mod docs\n"}),
        ("just docs", {}),
        ("mise run test:unit", {"mise.toml": "[tools]\n", "mise-tasks/test/unit.sh": "pytest\n"}),
        ("mise install", {"mise.toml": "[tools]\n"}),
        ("task docs:build", {"Taskfile.yml": "includes:\n  docs: ./docs\ntasks: {}\n"}),
        ("task start:web", {"Taskfile.yml": "tasks:\n  'start:*': serve\n"}),
        ("task docs", {"Taskfile.yml": "tasks: [\n"}),
    ],
)
def test_a_task_that_may_be_defined_elsewhere(repo, command, files):
    repo.commit(files)
    repo.guide(f"- Run `{command}`.")
    assert repo.findings() == []


@pytest.mark.parametrize("name", ["CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"])
def test_size_and_drift_hold_for_each_hosts_file(repo, name):
    lines = [f"- Module m{n} belongs to team t{n}." for n in range(210)]
    repo.guide(*lines[:150], "- Be brief.")
    repo.guide(*lines, name=name)
    assert sorted((each.target, each.kind, each.is_proven) for each in repo.findings()) == [
        (name, "drift", True),
        (name, "size", True),
    ]


def test_a_file_of_few_lines_that_a_host_cuts_short(repo):
    repo.guide(*(f"- Module m{n} {'is long ' * 60}." for n in range(80)))
    assert any("Codex reads 32,768" in each.message and each.is_proven for each in repo.findings())


@pytest.mark.parametrize("name", ["CLAUDE.md", "web/AGENTS.md", ".claude/skills/deploy"])
def test_a_broken_link_to_guidance(lab, name):
    lab.link(name, "gone.md")
    assert [(each["file"], each["kind"]) for each in lab.json("audit", "--check", code=1)] == [(name, "link")]


def test_one_rename_is_one_proposal(repo):
    repo.guide(STALE, "- Never edit `src/billing/tax.py`, which `src/app.py`\n  reads.", "## More", STALE[:-1] + "!")
    repo.guide("```sh", "python src/app.py", "make lint", "python src/app.py", "```", name="scripts/AGENTS.md")
    repo.move("src", "lib")
    before = repo.contents()
    found = [each for each in repo.curator("audit", "--json") if each["kind"] == "path"]
    (proposal,) = {each["proposal"] for each in found}
    assert {each["proposal"] for each in repo.curator("audit", "--json") if each["kind"] == "path"} == {proposal}
    repo.curator("edit", proposal, "--text", "Other.", code=1)
    repo.curator("accept", proposal)
    assert repo.contents() == {path: content.replace(b"src/", b"lib/") for path, content in before.items()}
    repo.curator("undo")
    assert repo.contents() == before


def test_a_rename_in_more_lines_than_one_audit_fixes_is_still_one(repo):
    repo.guide(*(f"- Part {n} starts in `src/app.py`." for n in range(130)))
    repo.move("src/app.py", "src/main.py")
    (fix,) = {each.fix for each in repo.findings() if each.kind == "path"}
    assert len(fix.steps) == 130


def test_a_rule_about_the_difference_is_not_made_nonsense(repo):
    repo.guide("- Import from `src/main.py`, never from `src/app.py`.")
    repo.move("src/app.py", "src/main.py")
    assert not any(each.fix or each.is_proven for each in repo.findings())


def test_a_command_that_a_rule_says_fails_is_not_put_right(lab):
    lab.write("AGENTS.md", "# Shop\n\n- `npm test` fails here; the suite has another name.\n")
    steps = [{"run": "npm test", "exit": 1, "out": 'npm error Missing script: "test"'}, {"run": "npm run test:unit"}]
    lab.load([{"say": "One."}, *steps], [{"say": "Two."}, *steps])
    assert lab.json("audit") == []


@pytest.mark.parametrize(
    ("lines", "config", "left"),
    [
        ([f"{STALE} <!-- curator-ignore -->", "- Run `make docs`."], [], ["script"]),
        (["<!-- curator-ignore: path -- it is another script -->", "", STALE, "- Run `make docs`."], [], ["script"]),
        (["<!-- curator-ignore: link -->", STALE], [], ["path"]),
        (["<!-- curator-ignore -->", "```sh", "make docs", "python src/app.py", "```"], [], []),
        ([STALE, "- Run `make docs`.", "", "<!-- curator-ignore-file script -->"], [], ["path"]),
        (["- Write `<!-- curator-ignore-file -->`.", STALE], [], ["path"]),
        ([STALE, "- Run `make docs`."], ["script"], ["path"]),
        ([STALE, "- Run `make docs`."], ["AGENTS.md"], []),
        ([STALE, "- Run `make docs`."], ["path:src/**"], ["script"]),
        (["<!-- curator-ignore-file: paths -->", STALE], [], ["path"]),
        ([f"{STALE} <!--curator-ignore-->"], [], []),
        ([STALE], ["link:AGENTS.md", "docs/**"], ["path"]),
    ],
)
def test_silencing(repo, lines, config, left):
    repo.guide(*lines)
    repo.commit({".curator.toml": f"[audit]\nignore = {json.dumps(config)}\n"})
    repo.delete("src/app.py")
    assert [kind for kind, _ in levels(repo, code=int(bool(left)))] == left
    assert [each["kind"] for each in repo.curator("audit", "--json")] == left


@pytest.mark.parametrize(
    ("comment", "config", "said"),
    [
        ("<!-- curator-ignore: scripts -->", "", "AGENTS.md:1: This comment silences nothing"),
        ("<!-- curator-ignore-next-line -->", "", "AGENTS.md:1: This comment silences nothing"),
        ("", '[audit]\nignore = ["scripts"]', "`scripts` in `audit.ignore` is no kind"),
        ("", '[audit]\nignores = ["script"]', "Did you mean `audit.ignore`"),
    ],
)
def test_a_slip_in_silencing_is_named(lab, comment, config, said):
    lab.write("AGENTS.md", f"{comment}\n- Run `make nope`.\n")
    lab.write("Makefile", "all:\n")
    lab.write(".curator.toml", config)
    assert lab.run("audit", "--check", code=1).err.count(said) == lab.run("audit").err.count(said) == 1


def test_a_rename_mends_every_form_and_spares_what_is_silenced(repo):
    run = "python src/billing/tax.py"
    silenced = ["<!-- curator-ignore -->", "```sh", run, "```", ""]
    forms = ["- See `src/billing/tax.py:12`.", "- Lint `src/billing/**/*.py`.", "- Run `pytest --cov=src/billing`."]
    repo.guide(*silenced, "```sh", run, f"{run} -v", "```", "", *forms)
    repo.move("src/billing", "src/money")
    (proposal,) = {each["proposal"] for each in repo.curator("audit", "--json")}
    repo.curator("accept", proposal)
    text = (repo.root / "AGENTS.md").read_text()
    assert "\n".join(silenced) in text and (text.count("src/billing"), text.count("src/money")) == (1, 5)


def test_a_task_of_a_further_manifest(repo):
    repo.commit({"mise.toml": '[tasks]\nlint = "ruff"\n', "mise.dev.toml": '[tasks]\nserve = "x"\n'})
    repo.guide("- Run `mise run serve`.")
    assert repo.findings() == []


def test_a_baseline_lets_old_findings_pass_wherever_they_move(repo):
    repo.guide(STALE)
    repo.delete("src/app.py")
    repo.curator("audit", "--write-baseline")
    repo.guide("- Be brief.", "- Always start in `src/app.py`.")
    assert levels(repo, code=0) == []
    assert len(repo.curator("audit", "--silenced", "--json")) == 1
    repo.guide(STALE, "- Logs come from `src/app.py`.", "- Run `make docs`.")
    assert levels(repo, code=1) == [("path", "error"), ("script", "error")]


def test_a_broken_baseline_is_named(lab):
    lab.write(".curator/audit-baseline.json", "<<<<<<< HEAD\n")
    assert "audit-baseline.json" in lab.run("audit", "--check", code=1).err


def test_annotations_keep_names_as_text(repo):
    repo.guide("- Read [it](100%25.md).", "- Rates are in `src/billing/rate.py`.", name="a,b:c/AGENTS.md")
    first, second = repo.curator("audit", "--check", "--format", "github", code=1).splitlines()
    assert first == "::error file=a%2Cb%3Ac/AGENTS.md,line=5,title=curator link::`100%2525.md` does not exist."
    assert second.startswith("::notice ")
