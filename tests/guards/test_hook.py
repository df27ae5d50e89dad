"""The registered hook, as a host runs it."""

import os

import pytest

from curator.base.guard import Guard
from curator.hosts import registration
from curator.hosts.registry import HOSTS
from tests.helpers.guards import FILE, NO_NPM, PNPM_RULE, guard_with, refusal, toml

BLOCKED = NO_NPM._replace(mode="block")
GENERATED = Guard("Never edit gen/ by hand.", path="gen/**", mode="block")
LINT = Guard("Run `make lint` before you commit.", "git commit", unless="make lint")
PATCH = "*** Begin Patch\n*** Update File: src/a.ts\n+gen/x\n*** Move to: gen/a.ts\n*** End Patch"


def test_a_reminder_stops_each_sessions_first_call_and_a_block_all(lab):
    guard_with(lab, NO_NPM, GENERATED)
    told = [refusal(lab, "npm install", session=session) for session in ("one", "one", "two")]
    assert [PNPM_RULE in each and "repeat it" in each for each in told] == [True, False, True]
    assert all("every time" in refusal(lab, path="gen/a.ts") for _ in range(2))
    assert [(each["fired"], each["overridden"]) for each in lab.json("guards")] == [(2, 1), (2, 0)]


def test_an_obedient_agent_is_never_interrupted(lab):
    guard_with(lab, LINT._replace(mode="block"))
    assert not refusal(lab, "make lint && git commit -m a")
    assert not refusal(lab, "git commit -m b")
    refusal(lab, path="/tmp/message.txt")
    assert not refusal(lab, "git commit -m c")
    refusal(lab, path="src/a.py")
    assert "`make lint` has not run" in refusal(lab, "git commit -m d")
    assert refusal(lab, "git commit -m e && make lint")
    assert refusal(lab, "git commit -m f"), "the lint of a stopped call never ran"
    refusal(lab, "make lint", session="another")
    assert refusal(lab, "git commit -m g")


@pytest.mark.parametrize(
    ("host", "fields"),
    [
        ("copilot", {"toolName": "apply_patch", "toolArgs": PATCH}),
        ("copilot", {"toolName": "edit", "toolArgs": {"path": "gen/a.ts"}}),
        ("codex", {"tool_name": "apply_patch", "tool_input": {"command": PATCH}}),
        ("gemini", {"tool_name": "run_shell_command", "tool_input": {"command": "echo > a.ts", "dir_path": "gen"}}),
        ("opencode", {"tool_name": "apply_patch", "tool_input": {"patchText": PATCH}}),
    ],
)
def test_each_hosts_edits_are_guarded(lab, host, fields):
    lab.write(FILE, toml(GENERATED))
    lab.run("init", "--host", host, "--guards", "--yes")
    printed = lab.fire("guard", "s", host=host, **fields)
    assert GENERATED.rule in printed
    assert "allow" not in printed


def test_a_pulled_change_holds_at_the_next_call(lab):
    guard_with(lab, BLOCKED)
    assert refusal(lab, "npm install")
    lab.write(FILE, toml(BLOCKED._replace(command="bun install")))
    assert refusal(lab, "bun install")
    assert not refusal(lab, "npm install")


def test_a_file_saved_on_windows_holds(lab):
    guard_with(lab)
    lab.write(FILE, "\ufeff" + toml(BLOCKED).replace("\n", "\r\n"))
    assert refusal(lab, "npm install")


@pytest.mark.parametrize("broken", ["<<<<<<< HEAD\n[[guards", '[[guards]]\nrule = "x"\ncomand = "npm"', "guards = 1"])
def test_a_broken_file_stops_nothing_and_is_named(lab, broken):
    guard_with(lab)
    lab.write(FILE, broken)
    assert not refusal(lab, "npm install")
    assert "guards.toml" in lab.run("doctor", code=1).out
    assert "guards.toml" in lab.run("guards").err
    assert "guards.toml" in lab.run("audit", "--check", code=1).out


@pytest.mark.parametrize("stdin", [b"", b"[]", b"\xff{", b'{"tool_name": "Bash", "tool_input": 3, "cwd": 4}'])
def test_a_payload_that_makes_no_sense_lets_the_call_go(lab, stdin):
    guard_with(lab, BLOCKED)
    assert lab.fire("guard", "s", host="claude", stdin=stdin) == ""


def test_a_worktree_has_its_own_guards_and_personal_ones_hold_in_each(lab):
    guard_with(lab, BLOCKED)
    (lab.home / FILE).write_text(toml(Guard("Ask me first.", "git push")))
    lab.git("worktree", "add", "-q", other := lab.home / "other")
    assert not refusal(lab, "npm install", cwd=other)
    assert refusal(lab, "git push", cwd=other)


def test_nothing_is_stopped_where_curator_is_off(lab):
    guard_with(lab, BLOCKED)
    lab.run("disable")
    assert not refusal(lab, "npm install")


def test_the_hook_keeps_no_command(lab):
    guard_with(lab, NO_NPM)
    assert refusal(lab, "npm install quokka")
    assert b"quokka" not in lab.stored()


@pytest.mark.parametrize("host", [name for name, host in HOSTS.items() if host.can_guard])
def test_the_hook_is_opt_in_and_leaves_as_it_came(lab, host):
    def files():
        return {path: path.read_bytes() for path in HOSTS[host].home().rglob("*") if path.is_file()}

    lab.run("init", "--host", host, "--yes")
    before = files()
    assert "guard" not in registration.registered(HOSTS[host])
    lab.run("init", "--host", host, "--guards", "--shared", "--yes")
    lab.run("init", "--host", host, "--yes")
    assert "guard" in registration.registered(HOSTS[host])
    assert "guard" not in registration.registered(HOSTS[host], lab.root)
    assert [each["rehearsed"] for each in lab.json("doctor", code=None)["hosts"] if each["guards"]] == [True]
    lab.run("init", "--host", host, "--no-guards", "--yes")
    assert files() == before


def test_a_link_into_a_guarded_folder_is_guarded(lab):
    guard_with(lab, GENERATED)
    os.symlink(lab.write("gen/a.ts", ""), lab.root / "a.ts")
    assert refusal(lab, path="a.ts")


def test_a_path_guard_holds_inside_a_submodule(lab):
    guard_with(lab, GENERATED)
    lab.git("init", "-q", "gen/library")
    assert refusal(lab, path="gen/library/a.c")


@pytest.mark.parametrize("unless", ["make lint", ""])
def test_an_agent_that_does_what_the_reminder_asks_has_not_overridden_it(lab, unless):
    guard_with(lab, LINT._replace(unless=unless))
    stopped = [bool(refusal(lab, each)) for each in ("git commit", "make lint", "git commit", "echo > a; git commit")]
    assert stopped == [True, False, False, False]
    assert [(each["heeded"], each["overridden"]) for each in lab.json("guards")] == [(1, 0)]


def test_each_order_on_one_command_gives_its_reminder(lab):
    guard_with(lab, LINT, LINT._replace(unless="make test"))
    assert "`make test` has not run" in refusal(lab, "make lint && git commit")
    assert "`make lint` has not run" in refusal(lab, "git commit")
