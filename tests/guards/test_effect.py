"""Guards for broken rules, whether a guard worked, and those that have gone stale."""

import pytest

from curator.base.guard import Guard
from tests.helpers.drafter import lesson
from tests.helpers.guards import FILE, INSTALLS, NO_NPM, PNPM_RULE, guard_with, refusal, toml
from tests.helpers.lab import AGENTS, PNPM

BROKEN = [*INSTALLS, {"say": "No, always use pnpm in this repo, never npm."}]


@pytest.fixture
def written(lab):
    lab.write("AGENTS.md", f"{AGENTS}- {PNPM_RULE}\n")
    lab.commit()
    return lab


def test_a_broken_rule_is_offered_a_guard_with_its_sessions(written):
    written.load([{"say": "Good morning."}, *BROKEN], host="gemini")
    sessions = written.load(BROKEN, [{"say": "Hello."}, *BROKEN])
    (offer,) = written.json("list")
    assert (offer["kind"], offer["text"], set(offer["sessions"])) == ("guard", PNPM_RULE, set(sessions))
    written.run("accept", offer["id"])
    assert written.git("status", "--porcelain") == "?? .curator/\n"
    written.load(BROKEN)
    assert written.texts() == []
    (rule,) = written.json("rules")
    assert (rule["repeats_since"], len(rule["guards"])) == (4, 1)


def test_a_rejected_offer_stays_away(written):
    written.load(BROKEN)
    written.run("reject", written.json("list")[0]["id"])
    written.load([{"say": "Hello."}, *BROKEN])
    assert written.texts() == []


@pytest.mark.parametrize("change", ["erased", "unwritten", "guarded"])
def test_an_offer_goes_with_its_reason(written, change):
    (session,) = written.load(BROKEN)
    assert written.texts() == [PNPM_RULE]
    if change == "erased":
        written.run("erase", session, "--yes")
    else:
        written.write(*(("AGENTS.md", AGENTS) if change == "unwritten" else (FILE, toml(NO_NPM))))
    assert [each for each in written.json("list") if each["kind"] == "guard"] == []


@pytest.mark.parametrize(
    ("steps", "options"),
    [(BROKEN, {"host": "gemini"}), (BROKEN, {"ago": 90_000}), (PNPM, {})],
    ids=["never loaded", "before it was written", "only said again"],
)
def test_no_guard_is_offered_where_none_would_have_helped(written, steps, options):
    written.load(steps, **options)
    assert written.texts() == []


def test_the_drafter_shows_a_broken_rule(lab, drafter):
    lab.load([{"say": "Start it."}, {"run": "node server.js"}, {"say": "Why did you ignore the file again?"}])
    broke = "Start the server with `make serve`."
    drafter.gives(lesson("", "Why did you ignore the file again", broke=broke, trigger="node server.js"))
    lab.run("draft")
    (offer,) = lab.json("list")
    assert (offer["text"], offer["guard"]["command"]) == (broke, "node server.js")
    assert "ignore the file" in offer["evidence"][0]["quote"]
    lab.run("erase", offer["sessions"][0], "--yes")
    assert b"server.js" not in lab.stored()


def test_attempts_are_counted_before_and_since_and_outlive_the_transcripts(lab, days_later):
    lab.run("init", "--host", "claude", "--guards", "--yes")
    paths = [lab.transcript(steps)[1] for steps in ([*INSTALLS, *INSTALLS], INSTALLS, [{"run": "ls"}])]
    lab.adopt(PNPM_RULE)
    for path in paths:
        path.unlink()
    for session in ("heeds", "insists", "insists"):
        refusal(lab, "npm install", session=session)
    days_later(1)
    lab.load(INSTALLS, ago=-1, session="insists", host="claude")
    lab.load(INSTALLS, ago=-1)
    ((guard,),) = [rule["guards"] for rule in lab.json("rules")]
    assert [guard[f"{name}_before"] for name in ("attempts", "attempted_in", "sessions")] == [3, 2, 3]
    assert [guard[name] for name in ("attempts_since", "attempted_in_since", "heeded", "overridden")] == [4, 3, 1, 1]
    assert "heeded 1, and overrode 1" in lab.run("rules").out


def test_a_guard_that_is_nearly_always_overridden_is_offered_for_removal(written):
    guard_with(written, NO_NPM)
    for session in "abcde":
        assert written.texts() == []
        assert [bool(refusal(written, "npm install", session=session)) for _ in range(2)] == [True, False]
    (offer,) = written.json("list")
    assert len(written.json("guards")) == 1
    written.run("accept", offer["id"])
    assert written.json("guards") == []
    assert PNPM_RULE in written.read()


@pytest.mark.parametrize(
    ("guard", "expected"),
    [
        (NO_NPM, []),
        (Guard("Never run `terraform apply`.", "terraform apply"), ["No guidance file has"]),
        (Guard(PNPM_RULE, path="gen/**"), ["`gen/**` matches no file"]),
        (Guard(PNPM_RULE, path="dist/**"), []),
        (Guard(PNPM_RULE, path="*.snap"), []),
        (Guard(PNPM_RULE, path="web/"), []),
    ],
)
def test_the_audit_reports_a_guard_whose_rule_or_path_is_gone(written, guard, expected):
    for name, text in {FILE: toml(guard), ".gitignore": "dist/\n", "web/a.ts": ""}.items():
        written.write(name, text)
    found = [each["message"] for each in written.json("audit", code=None) if each["kind"] == "guard"]
    assert [message[: len(start)] for message, start in zip(found, expected, strict=True)] == expected


def test_a_guard_that_was_removed_is_not_offered_again(written):
    guard_with(written, NO_NPM)
    written.run("guards", "remove", "npm install")
    written.load(BROKEN)
    assert written.texts() == []


def test_a_command_that_ran_many_turns_ago_still_counts(hooked):
    hooked.write(FILE, toml(Guard("Lint first.", "git commit", unless="make lint")))
    steps = [{"run": "make lint"}, *({"run": f"ls {n}"} for n in range(80))]
    for written_so_far in (steps, [*steps, {"run": "git commit"}]):
        hooked.load(written_so_far, session="long")
    assert hooked.json("rules")[0]["guards"][0]["attempts_since"] == 0
