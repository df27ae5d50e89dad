"""`curator audit` on small repositories with real histories."""

import json
import os

import pytest

from tests.helpers.audited import MAKEFILE, SCRIPTS, shop


@pytest.fixture
def repo(tmp_path):
    return shop(tmp_path)


@pytest.mark.parametrize("is_written_first", [True, False])
@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        ("- Tax rules are in `src/billing/tax.py`.", "src/billing/tax.py", "src/billing/vat.py"),
        ("- Never edit `src/billing/tax.py` by hand.", "src/billing/tax.py", "src/vat.py"),
        ("- Add new rates to `src/billing/`.", "src/billing", "src/payments"),
        ("- Money is handled in `src/billing`.", "src/billing", "lib/money"),
        ("- Tax rules are in src/billing/tax.py.", "src/billing/tax.py", "src/billing/vat.py"),
        ("- Seed with `./scripts/seed.sh --all`.", "scripts/seed.sh", "bin/seed.sh"),
        ("- Check it with `pylint src/app.py`.", "src/app.py", "src/main.py"),
        ("- Fixtures come from `src/sample_data.py`.", "src/sample_data.py", "src/fixtures.py"),
        ("- Tasks are in `justfile.toml`.", "justfile.toml", "tasks.toml"),
        ("| Part | File |\n|---|---|\n| Tax | `src/billing/tax.py` |", "src/billing/tax.py", "src/vat.py"),
        ("```sh\nbash scripts/seed.sh  # once\n```", "scripts/seed.sh", "scripts/fill.sh"),
        ("- 税率は`src/billing/tax.py`にあります。", "src/billing/tax.py", "src/vat.py"),
    ],
)
def test_a_renamed_path_gets_its_new_name(repo, line, old, new, is_written_first):
    if is_written_first:
        repo.guide(line)
    repo.move(old, new)
    repo.guide(line)
    assert repo.only("path") == next(each for each in line.split("\n") if old in each).replace(old, new)


def test_renames_are_followed_to_the_end_even_if_only_staged(repo):
    repo.guide("- Start in `src/app.py`.")
    repo.move("src/app.py", "src/main.py")
    repo.git("mv", "src/main.py", "src/cli.py")
    assert repo.only("path") == "- Start in `src/cli.py`."


def test_a_move_into_a_package_counts_only_for_words_older_than_the_move(repo):
    repo.guide("- Start in `src/app.py`.")
    repo.move("src", "packages/shop/src")
    repo.guide("- Start in `src/app.py`.", "- Tax is in `src/billing/tax.py`.")
    assert repo.only("path") == "- Start in `packages/shop/src/app.py`."


def test_two_renames_in_one_sentence_are_one_fix(repo):
    repo.guide("- `src/app.py` calls `src/billing/tax.py`.")
    repo.move("src", "lib")
    assert {finding.fix.text for finding in repo.findings()} == {"`lib/app.py` calls `lib/billing/tax.py`."}


def test_a_nested_file_keeps_its_starting_point(repo):
    repo.guide("- Tax is in `billing/tax.py`.", name="src/AGENTS.md")
    repo.move("src/billing/tax.py", "src/billing/vat.py")
    assert repo.only("path") == "- Tax is in `billing/vat.py`."


@pytest.mark.parametrize(
    ("line", "fixed"),
    [
        ("- See `src/billing/tax.py` for the tax rules.", ""),
        ("- `src/billing/tax.py`: tax rules", ""),
        ("- Tax rules live in `src/billing/tax.py`.", ""),
        ("- Old helpers are kept in `tools/old/`.", ""),
        ("- Seed the database with `scripts/seed.sh`.", ""),
        ("- Round half up (see `src/billing/tax.py`).", None),
        ("- Money is an integer of cents, see `src/billing/tax.py`.", None),
        ("- Never use floats for money; see `src/billing/tax.py`.", None),
        ("- Never use floats for money. See `src/billing/tax.py`.", None),
        ("- Logic is in `src/app.py` and `src/billing/tax.py`.", None),
        ("- Round every amount half up with the helper from `src/billing/tax.py`.", None),
        ("- `tools/old/` holds helpers. Do not add to it.", None),
        ("- `tools/old/`\n  - Ask before running any.", None),
    ],
)
def test_a_line_goes_with_a_deleted_path_only_if_it_says_nothing_else(repo, line, fixed):
    repo.guide("- Keep functions short.", line)
    repo.delete("src/billing/tax.py", "tools", "scripts")
    assert repo.only("path") == fixed


@pytest.mark.parametrize(
    ("line", "kind", "fixed"),
    [
        ("- Tax is in `src/tax.py`.", "path", "- Tax is in `src/billing/tax.py`."),
        ("- Read `docs/design.rst`.", "path", "- Read `docs/design.md`."),
        ("- Rates are in `src/billing/rate.py`.", "path", "- Rates are in `src/billing/rates.py`."),
        ("- Run `npm run typecheck` first.", "script", "- Run `npm run type-check` first."),
        ("- Run `pnpm typecheck` first.", "script", "- Run `pnpm type-check` first."),
        ("- Run `npm run tests`.", "script", "- Run `npm run test`."),
        ("- Format with `make fmt`.", "script", "- Format with `make format`."),
        ("```\nnpm run lint\nnpm run typecheck\n```", "script", "npm run type-check"),
        ("- Run `npm run e2e:unit`.", "script", ""),
        ("- Always run `npm run storybook` before a review.", "script", ""),
        ("- Run `npm run e2e`.", "script", ""),
        ("- Run `CI=1 make fmt; make lint`.", "script", "- Run `CI=1 make format; make lint`."),
        ("- Run `make docs|tee log`.", "script", None),
        ("- Deploy: `make deploy`", "script", ""),
        ("- Run `make lint` and `make docs` before committing.", "script", None),
        ("- Run `make docs`, `make lint`, and `make format`.", "script", None),
        ("- Run `make lint docs`.", "script", None),
        ("- Run `npm run lint && npm run docs`.", "script", None),
        ("- Run `make docs` and never push to main.", "script", None),
        ("- Use Node 22; build with `npm run bundle`.", "script", None),
        ("- Run `make docs`; it needs Python 3.11.", "script", None),
        ("- Read [the runbook](docs/runbook.md).", "link", ""),
        ("- [Runbook](docs/runbook.md): what to do on call", "link", ""),
        ("- Keep alerts as [the runbook](docs/ops.md) asks.", "link", None),
        ("- Read [it](docs/testing.md#running-tests).", "anchor", "- Read [it](docs/testing.md#running-the-tests)."),
        ("- Read [this](docs/testing.md#mocks).", "anchor", "- Read [this](docs/testing.md)."),
        ("- See [above](#convention).", "anchor", "- See [above](#conventions)."),
        ("- @docs/runbook.md", "import", ""),
    ],
)  # fmt: skip
def test_what_never_existed(repo, line, kind, fixed):
    repo.guide("- Keep functions short.", line)
    assert repo.only(kind) == fixed


@pytest.mark.parametrize("path", ["docs/architecture.md", "lib/tax.py", "src/billing/tax.css"])
def test_a_path_that_git_never_had_is_no_finding_without_a_near_name(repo, path):
    repo.guide(f"- See `{path}`.")
    assert repo.findings() == []


def test_a_name_yet_to_be_made_is_no_slip_for_its_neighbour(repo):
    repo.guide("- Create `src/billing/rate.py` for a single rate.")
    assert repo.findings() == []


def test_npm_needs_run_for_the_new_name(repo):
    repo.guide("- Run `npm test`.")
    repo.commit({"package.json": json.dumps({"scripts": {"unit": SCRIPTS["test"]}})})
    assert repo.only("script") == "- Run `npm run unit`."


@pytest.mark.parametrize(("lead", "kinds"), [("Never:", []), ("To avoid conflicts:", ["script"])])
def test_only_a_list_that_forbids_is_passed_over(repo, lead, kinds):
    repo.guide(lead, "", "- Run `make docs`.")
    assert [finding.kind for finding in repo.findings()] == kinds


def test_links_and_imports_follow_a_rename(repo):
    repo.guide("- Read [docs/design.md](./docs/design.md#design).")
    repo.commit({"CLAUDE.md": "@AGENTS.md\n@docs/design.md\n"})
    repo.move("docs/design.md", "docs/plan.md")
    link, imported = repo.findings()
    assert [(link.kind, link.line), (imported.kind, imported.line)] == [("link", 5), ("import", 2)]
    assert link.fix == imported.fix
    assert [step.text for step in link.fix.steps] == ["Read [docs/plan.md](./docs/plan.md#design).", "@docs/plan.md"]


def test_a_renamed_script_is_known_by_what_it_runs(repo):
    repo.guide("- Run `pnpm lint` and `make format`.")
    scripts = {name.replace("lint", "verify"): recipe for name, recipe in SCRIPTS.items()}
    repo.commit({"package.json": json.dumps({"scripts": scripts}), "Makefile": MAKEFILE.replace("format:", "tidy:")})
    assert {finding.fix.text for finding in repo.findings()} == {"Run `pnpm verify` and `make tidy`."}


def test_a_target_goes_with_its_makefile(repo):
    repo.guide("- Keep functions short.", "- Run `make lint`.")
    repo.delete("Makefile")
    assert repo.only("script") == ""


def test_a_fix_never_lands_on_another_line(repo):
    repo.commit({"package.json": json.dumps({"scripts": {"e2e:ui": "playwright"}})})
    repo.guide("```sh", "npm run e2e:ui", "", "", "npm run e2e", "```")
    assert repo.only("script") in (None, "npm run e2e:ui")


@pytest.mark.parametrize(
    "name", ["docs/release.md", ".github/instructions/a.instructions.md", ".claude/skills/a/SKILL.md"]
)
def test_pages_instruction_files_and_skills_are_read(repo, name):
    repo.guide("- Start in `src/app.py`.", name=name)
    repo.guide(f"- Read [this]({name}).")
    repo.move("src/app.py", "src/main.py")
    assert [finding.target for finding in repo.findings()] == [name]


@pytest.mark.parametrize(
    ("patterns", "fixed"), [("legacy/**/*.cs", None), ("**/*.rb", None), ("tools/old/**", 'applyTo: "tools/new/**"')]
)
def test_a_pattern_that_matches_nothing(repo, patterns, fixed):
    repo.commit({".github/instructions/a.instructions.md": f'---\napplyTo: "{patterns}"\n---\n\n- Be brief.\n'})
    repo.commit({".github/instructions/b.instructions.md": '---\napplyTo: "**/*.{py,pyi},**/*.pyx"\n---\n'})
    repo.move("tools/old", "tools/new")
    assert repo.only("pattern") == fixed


@pytest.mark.parametrize(
    "lines",
    [
        ["- Use pnpm, not npm.", "- Keep functions short.", "- Always use pnpm instead of npm."],
        ["- Use tabs.", "- Use tabs."],
        ["- Run `make lint` before committing.", "## Approach", "- Be brief.", "- Run `make lint` before you commit."],
        ["### Git", "- Never commit secrets.", "### Security", "- Be careful.", "- Never commit secrets."],
    ],
)  # fmt: skip
def test_the_later_duplicate_is_removed(repo, lines):
    repo.guide(*lines)
    assert repo.only("duplicate") == ""
    assert repo.findings()[0].line == 4 + len(lines)


@pytest.mark.parametrize(("name", "opening"), [("src/AGENTS.md", ""), ("CLAUDE.md", "@AGENTS.md\n\n")])
def test_a_file_repeats_one_that_is_loaded_with_it(repo, name, opening):
    repo.guide("- Never commit secrets.")
    repo.commit({name: f"{opening}- Be brief.\n- Never commit secrets.\n"})
    assert repo.only("duplicate") == ""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("- Use npm, not pnpm.", "- Use pnpm, not npm."),
        ("- Use tabs for indentation.", "- Use spaces for indentation."),
        ("Always squash commits.", "Never squash commits."),
    ],
)
@pytest.mark.parametrize("name", ["AGENTS.md", ".github/copilot-instructions.md", "docs/style.md"])
def test_contradictions_are_left_to_a_person(repo, one, other, name):
    repo.guide(other, name=name)
    repo.guide(one, "", "[Style](docs/style.md)" * ("docs" in name), "## Workflow", other * (name == "AGENTS.md"))
    assert repo.only("contradiction") is None


@pytest.mark.parametrize(
    ("claude", "has_drifted"),
    [
        ("- Be brief.\n", True),
        ("- Be brief.\n- Ask first.\n- Sign each release.\n", True),
        ("# For Claude\n\n- Be brief.\n- Ask first.\n", False),
        ("@AGENTS.md\n\n- Use plan mode.\n", False),
        ("Read AGENTS.md.\n", False),
    ],
)
def test_drift(repo, claude, has_drifted):
    repo.guide("- Be brief.", "- Ask first.")
    repo.commit({"CLAUDE.md": claude})
    assert [finding.kind for finding in repo.findings()] == (["drift"] if has_drifted else [])


def test_a_symlinked_claude_md_is_read_once(repo):
    os.symlink("AGENTS.md", repo.root / "CLAUDE.md")
    repo.guide("- Be brief.", "- Run `make docs`.")
    assert repo.only("script") == ""


def test_an_unreadable_main_file_does_not_stop_the_rest(repo):
    repo.guide("- Be brief.", "- Run `make docs`.", name="src/AGENTS.md")
    (repo.root / "AGENTS.md").write_bytes(b"caf\xe9\n")
    assert [finding.kind for finding in repo.findings()] == ["unreadable", "script"]


def test_false_alarms(repo):
    repo.commit(
        {"web/package.json": '{"scripts": {"storybook": "x"}}', "web/lib/api.ts": "", "package-lock.json": "{}"}
    )
    repo.delete("package-lock.json", "tools")
    repo.guide(
        "- Bundles are in `dist/`, `dist/app.js` and [the report](coverage/index.html).",
        "- Downloads are in `cache/models.json` and `src/cache/index.json`.",
        "- Name tests `tests/test_<module>.py`, `src/{name}/api.py`, `src/**/*.py` or `path/to/file.py`.",
        "- Give each area a module, e.g. `src/billing/refunds.py`.",
        "- Create `src/billing/refunds.py` for refunds.",
        "- See https://example.com/docs/gone.md, [the site](https://example.com/a.md#b) and `example.com/a/b.html`.",
        "- We depend on `@types/node`, @scope/pkg, `lodash/fp`, `next.js`, `github.com/a/b` and `application/json`.",
        "- Branch from `origin/main`, as `feature/login`. Ask @alice or write to dev@example.com.",
        "- Use read/write locks and/or CI/CD for TCP/IP.",
        "- The client is `lib/api.ts`. In the web package, run `npm run storybook`.",
        "- Run `npm install`, `npm ci`, `pnpm vitest`, `yarn run tsc`, `bun test` and `make -j4 lint`.",
        "- Run any with `npm run <script>`.",
        "- TODO: [Deploying](docs/deploy.md)",
        "- It came from [Till](https://example.com/till), where it is `src/billing/till.py`.",
        "- Never run `make deploy`.",
        "- `tools/old/` was removed.",
        "- Detect the manager: check for `yarn.lock`, `package-lock.json`.",
        "- Personal settings are in `.claude/settings.json` and `~/.config/shop/config.toml`.",
        "<!-- BEGIN other-tool -->\n- Run `make gone` and read [this](gone.md).\n<!-- END other-tool -->",
        "```python\nopen('src/gone.py')\n```",
        "## Examples\n- `src/gone.py`",
        "## Python\n- Indent with 4 spaces.\n- Always write tests.",
        "## Go\n- Indent with tabs.\n- Always write tests.",
        "## Do\n- Use pnpm.\n## Don't\n- Use npm.\n- Run `make release`.",
    )  # fmt: skip
    assert repo.findings() == []


def test_check_exits_1_and_queues_nothing(repo):
    repo.guide("- Be brief.")
    repo.curator("audit", "--check")
    repo.guide("- Be brief.", "- Run `make docs`.")
    assert "AGENTS.md:6" in repo.curator("audit", "--check", code=1)
    assert repo.curator("list", "--json") == []


def test_fixes_are_queued_once_accepted_and_undone(repo):
    lines = ["# Shop", "", "* Start in", "  `src/app.py`.", "* Run `make docs`.", "* Be brief.  ", "* Run `make fmt`."]
    repo.commit({"AGENTS.md": "\r\n".join(lines)})
    repo.move("src/app.py", "src/main.py")
    before = repo.contents()
    first = repo.curator("audit", "--json")
    assert [finding["line"] for finding in first] == [4, 5, 7]
    assert repo.curator("audit", "--json") == first
    queue = repo.curator("list", "--json")
    assert [proposal["kind"] for proposal in queue] == ["cleanup"] * 3
    for proposal in queue:
        repo.curator("accept", proposal["id"])
    expected = b"# Shop\r\n\r\n* Start in\r\n  `src/main.py`.\r\n* Be brief.  \r\n* Run `make format`."
    assert (repo.root / "AGENTS.md").read_bytes() == expected
    assert repo.findings() == []
    for _ in queue:
        repo.curator("undo")
    assert repo.contents() == before


def test_a_rejected_fix_stays_away_and_an_outdated_one_is_replaced(repo):
    repo.guide("- Run `make docs`.", "- Start in `src/app.py`.")
    repo.move("src/app.py", "src/main.py")
    repo.curator("reject", repo.curator("audit", "--json")[0]["proposal"])
    repo.move("src/main.py", "src/cli.py")
    repo.curator("audit")
    assert [proposal["text"] for proposal in repo.curator("list", "--json")] == ["Start in `src/cli.py`."]


def test_an_oversize_file_moves_a_section_and_leaves_a_link(repo):
    rules = [f"- Module m{n} belongs to team t{n}." for n in range(100)]
    details = [f"Step {n} follows.\n" for n in range(60)]
    links = "See [tests](docs/testing.md), [queues](#queues), [rules](#conventions) and [design][d]."
    repo.guide(
        *rules, "", "## Architecture", "", links, "", *details, "### Queues", "## End", "", "[d]: docs/design.md"
    )
    before = repo.contents()
    (finding,) = repo.curator("audit", "--json")
    repo.curator("accept", finding["proposal"])
    main, page = (repo.root / "AGENTS.md").read_text(), (repo.root / "docs/architecture.md").read_text()
    assert "(docs/architecture.md)" in main and "Step 1" not in main and "team t99" in main
    assert "[tests](testing.md), [queues](#queues), [rules](../AGENTS.md#conventions)" in page
    assert page.startswith("# Architecture\n") and page.endswith("\n[d]: design.md\n")
    assert repo.findings() == []
    repo.curator("undo")
    assert repo.contents() == before


def test_parts_of_a_project_may_repeat_or_differ(lab):
    rules = "- Never change the public interface.\n- Use {} for indentation.\n"
    lab.write("AGENTS.md", f"# Shop\n\n## Billing\n\n{rules.format('tabs')}\n## Search\n\n{rules.format('spaces')}")
    assert lab.json("audit") == []


def test_no_namesake_with_another_job_is_offered(lab):
    for name in ("src/app.ts", "src/app.css"):
        lab.write(name, name)
    lab.write("package.json", json.dumps({"scripts": {"deploy:prod": "ship"}}))
    lab.write("AGENTS.md", "# Shop\n\n- The entry point is `src/app.ts`.\n- Run `npm run deploy` to ship staging.\n")
    lab.commit()
    lab.git("rm", "-q", "src/app.ts")
    lab.commit()
    findings = lab.json("audit")
    assert len(findings) == 2 and not any(name in str(findings) for name in ("app.css", "deploy:prod"))
