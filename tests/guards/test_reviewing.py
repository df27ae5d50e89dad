"""A guard is proposed, tried, accepted and undone with its rule."""

import asyncio
import subprocess

import pytest

from curator.base.guard import Guard
from curator.hosts import registration
from tests.helpers.drafter import FRIDAYS, lesson
from tests.helpers.driver import opened, press
from tests.helpers.guards import FILE, INSTALLS, NO_NPM, PNPM_RULE, guard_with, refusal, toml
from tests.helpers.lab import AGENTS, MISSING_SCRIPT, PNPM

OTHER = Guard("Ask first.", "git push")
QUIET = [{"say": "List the files."}, {"run": "ls"}]


@pytest.fixture
def on(lab):
    lab.run("init", "--host", "claude", "--guards", "--yes")
    lab.commit()
    return lab


def triggers(lab):
    return [each.get("command") or each["path"] for each in lab.json("guards")]


def test_accept_writes_both_as_the_diff_shows_and_undo_takes_both_back(on):
    on.load(MISSING_SCRIPT)
    (proposal,) = on.json("list")
    on.run("accept", proposal["id"])
    assert "not `npm test`" in refusal(on, "npm test")
    assert not refusal(on, "npm run test:unit", session="two")
    subprocess.run(["git", "apply", "-R", "--check"], input=proposal["diff"].encode(), cwd=on.root, check=True)
    on.run("undo")
    assert on.git("status", "--porcelain") == ""
    assert not (on.root / ".curator").exists()


def test_with_the_hook_off_a_guard_is_only_suggested(hooked):
    proposal = hooked.learn(PNPM_RULE)
    assert hooked.json("show", proposal)["guard"]["written"] is False
    hooked.run("accept", proposal)
    assert triggers(hooked) == []
    hooked.run("undo")
    assert "init --guards" in hooked.run("accept", proposal, "--guard").err
    assert triggers(hooked) == ["npm"]


def test_a_trigger_can_be_changed_or_dropped(on):
    proposal = on.learn(PNPM_RULE)
    assert on.json("edit", proposal, "--guard", "block npm install")["guard"]["mode"] == "block"
    assert "not one command" in on.run("edit", proposal, "--guard", "a && b", code=1).err
    assert "guards.toml" not in on.json("edit", proposal, "--no-guard")["diff"]


def test_undo_leaves_the_guards_and_comments_that_came_since(on):
    on.write(FILE, before := f"# Ours\r\n{toml(OTHER)}".replace("\r\n", "\n").replace("\n", "\r\n"))
    first = on.adopt(PNPM_RULE)
    on.adopt("Never edit `gen/` by hand.")
    on.run("undo", first)
    assert triggers(on) == ["git push", "gen/**"]
    on.run("undo")
    assert (on.read(FILE), on.read()) == (before, AGENTS)


def test_a_broken_file_does_not_keep_a_rule_out_unless_its_guard_was_asked_for(on):
    on.write(FILE, "[[guards")
    proposal = on.learn(PNPM_RULE)
    assert "not valid TOML" in on.run("accept", proposal, "--guard", code=1).err
    assert on.read() == AGENTS
    assert "It gets no guard" in on.run("accept", proposal).err


def test_a_personal_rule_gets_a_personal_guard(on):
    on.adopt("Never run `git push`.", "--scope", "global")
    assert on.git("status", "--porcelain") == ""
    assert refusal(on, "git push")
    on.run("undo")
    assert not (on.home / FILE).exists()


def test_add_and_remove_are_decisions(on):
    on.run("guards", "add", PNPM_RULE, "--command", "npm install", "--mode", "block")
    on.run("guards", "add", PNPM_RULE, "--command", "npx")
    assert on.read().count(PNPM_RULE) == 1
    assert "already has" in on.run("guards", "add", PNPM_RULE, "--command", "npx", code=1).err
    both = on.read(FILE)
    on.run("guards", "remove", "npm install")
    assert (triggers(on), on.texts()) == (["npx"], [])
    on.run("undo")
    assert (on.read(FILE), on.texts()) == (both, [])
    on.run("guards", "add", PNPM_RULE, "--command", "npx", "--mode", "block")
    assert [each["mode"] for each in on.json("guards")] == ["block", "block"]


@pytest.mark.parametrize(
    "arguments", [("guards", "add", PNPM_RULE), ("guards", "remove", "git push"), ("init", "--no-guards", "--yes")]
)
def test_an_agent_changes_no_guard(on, monkeypatch, arguments):
    on.write(FILE, toml(OTHER))
    monkeypatch.setenv("CLAUDECODE", "1")
    assert "only a person" in on.run(*arguments, code=1).err
    assert triggers(on) == ["git push"]


def test_the_auto_policy_writes_the_rule_and_no_guard(on):
    on.run("config", "set", "policy", "auto")
    for _ in range(2):
        session, path = on.transcript([{"say": f"Fix bug {_}."}, *PNPM], host="claude")
        on.work("stop", session, host="claude", transcript_path=str(path))
    assert "pnpm" in on.read()
    assert triggers(on) == []


def test_try_reads_what_the_hosts_keep_and_stores_nothing(lab):
    lab.load(INSTALLS)
    lab.transcript([*INSTALLS, {"run": "npm i zod"}], host="codex")
    lab.transcript([{"say": "Commit."}, {"run": "git commit -m 'npm install'"}], host="gemini")
    lab.transcript(INSTALLS, host="claude", cwd=lab.home / "elsewhere")
    done = lab.run("guards", "try", "--command", "npm install")
    assert "stopped 2 calls in 2 of 3 past sessions and, having reminded, let 1 more through" in done.out
    assert "npm install dayjs" in done.out
    assert "most sessions" in done.err
    assert lab.json("guards", "try", "--command", "npm install", "--mode", "block")[0]["stops"] == 3
    assert len(lab.counts()) == 1


def test_try_reads_a_transcript_whose_events_have_expired_but_not_an_erased_one(hooked, days_later):
    _, erased = hooked.load(INSTALLS, INSTALLS)
    hooked.run("erase", erased, "--yes")
    days_later(10)
    hooked.work("stop", "another")
    assert hooked.json("guards", "try", "--command", "npm")[0]["sessions"] == 1


@pytest.mark.parametrize(
    ("trigger", "expected"),
    [("block git push", ("git push", "remind")), ("fly deploy", None), ("git && git", None), (7, None)],
)
def test_the_drafter_suggests_a_trigger(on, drafter, trigger, expected):
    on.load([*FRIDAYS, {"run": "git push"}])
    drafter.gives(lesson(trigger=trigger))
    on.run("draft")
    (proposal,) = on.json("list")
    assert (proposal["guard"] and (proposal["guard"]["command"], proposal["guard"]["mode"])) == expected


def test_over_budget_a_guarded_rule_costs_no_line(on):
    on.write("AGENTS.md", long := AGENTS + "".join(f"- Line {n}.\n" for n in range(200)))
    proposal = on.learn(PNPM_RULE)
    assert any("docs/guarded-rules.md" in each for each in on.json("show", proposal)["warnings"])
    assert "reaches no agent" in on.run("edit", proposal, "--target", "docs/guarded-rules.md", "--no-guard").err
    on.run("accept", proposal, "--guard")
    assert on.read() == long
    assert PNPM_RULE in on.read("docs/guarded-rules.md")
    on.load(PNPM)
    assert on.texts() == []
    assert not [each for each in on.json("audit", code=None) if each["kind"] == "guard"]


def test_replacing_a_rule_warns_of_its_guard(on):
    on.adopt(PNPM_RULE)
    warnings = on.json("show", on.learn("Use `npm`, never `pnpm`."))["warnings"]
    assert any("still gives the old rule" in each for each in warnings)


def test_one_key_adds_a_guard_and_the_first_offers_the_hook(hooked):
    hooked.load([*INSTALLS, *PNPM], QUIET, QUIET)

    async def play():
        async with opened(hooked, size=(120, 40)) as driver:
            assert await driver.shows("stopped 1 call in 1 of 3 past sessions")
            assert "Suggested guard" in driver.screen
            await driver.type("b", " audit")
            assert await driver.shows("stopped no call")
            await driver.type("ctrl+u", "block npm install", "enter", "a")
            assert "Turn guards on?" in driver.screen
            await driver.type("enter")

    asyncio.run(play())
    assert [(each["command"], each["mode"]) for each in hooked.json("guards")] == [("npm install", "block")]
    assert [host.name for host in registration.guarding_hosts()] == ["copilot"]


def test_the_hook_is_offered_once(hooked):
    hooked.learn(PNPM_RULE)
    hooked.learn("Never edit `gen/` by hand.")
    screen, *_ = press(hooked, "b", "enter", "a", "escape", "b", "enter", "a")
    assert "Turn guards on?" not in screen
    assert (len(triggers(hooked)), registration.guarding_hosts()) == (2, [])


def test_an_empty_trigger_drops_the_guard_and_escape_changes_nothing(on):
    on.learn(PNPM_RULE)
    press(on, "b", "ctrl+u", "escape")
    assert on.json("list")[0]["guard"]["written"]
    press(on, "b", "ctrl+u", "enter", "a")
    assert PNPM_RULE in on.read()
    assert triggers(on) == []


def test_a_guard_that_is_there_already_is_not_added_again(lab):
    guard_with(lab, NO_NPM._replace(rule="No npm.", command="npm"))
    lab.adopt(PNPM_RULE)
    assert triggers(lab) == ["npm"]


def test_a_rule_in_a_local_file_gets_no_guard_of_the_teams(on):
    on.adopt(PNPM_RULE, "--target", "CLAUDE.local.md")
    assert [each["file"] for each in on.json("guards")] == [f"~/{FILE}"]


def test_undo_does_not_leave_an_edited_guard_without_its_rule(on):
    on.adopt(PNPM_RULE)
    on.write(FILE, on.read(FILE).replace("remind", "block"))
    assert "edited since" in on.run("undo", code=1).err
    assert PNPM_RULE in on.read()


def test_a_merge_keeps_the_chosen_guard_and_names_one_that_it_cannot(on):
    ids = [on.learn(text) for text in ("Keep the ledger tidy.", "Ask about invoices.", "Mind the tax tables.")]
    on.run("edit", ids[1], "--guard", "block git push")
    on.run("edit", ids[2], "--guard", "gen/**")
    shown = on.run("merge", *ids, "--text", "Be careful.").out
    assert "Guard: block git push" in shown
    assert "left out: remind on edits to gen/**" in shown


def test_a_path_may_be_given_as_a_shell_completes_it(on):
    folder = on.write("src/a.py", "").parent
    on.run("guards", "add", "Leave it.", "--path", "./a.py", cwd=folder)
    on.run("guards", "add", "Leave it.", "--path", on.root / "gen")
    assert triggers(on) == ["src/a.py", "/gen"]
    assert refusal(on, path="gen/a.py")


def test_nothing_is_added_to_a_file_that_guards_nothing(on):
    on.write(FILE, b"# caf\xe9\n")
    assert "UTF-8" in on.run("guards", "add", PNPM_RULE, code=1).err


def test_removing_a_guard_stores_no_secret(on):
    on.write(FILE, '[[guards]]\n# DB_PASSWORD=Xk29vLq81zPw7\nrule = "Ask first."\ncommand = "psql"\n')
    assert "by hand" in on.run("guards", "remove", "psql", code=1).err
    assert b"Xk29vLq81zPw7" not in on.stored()


def test_a_rule_is_not_undone_before_the_removal_of_its_guard(on):
    proposal = on.adopt(PNPM_RULE)
    on.run("guards", "remove", "npm")
    assert "Undo that first" in on.run("undo", proposal, code=1).err


def test_a_path_that_matches_nothing_is_warned_of_before_ci_fails_on_it(lab):
    assert "matches no file" in lab.run("guards", "add", "Never edit `gen/`.", "--path", "gen/**").err
    lab.write("out/a.py", "")
    assert "matches no file" not in lab.run("guards", "add", "Never edit `out/`.", "--path", "out/**").err
