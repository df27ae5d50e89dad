from curator.base import clock
from tests.helpers.lab import MISSING_SCRIPT, PNPM, Lab, rule

HEDGED = [{"say": "Commit it."}, {"run": "git commit -am x"}, {"say": "I think I generally prefer smaller commits."}]


def test_tiers_follow_lessons_and_not_activity(lab):
    lab.load([{"say": "Fix the typo."}, *({"edit": f"docs/{n}.md"} for n in range(9))], HEDGED, PNPM)
    assert [session["tier"] for session in lab.json("sessions")] == ["promote", "review", "discard"]


def test_one_lesson_from_several_hosts_is_one_proposal(lab):
    lab.load(PNPM)
    lab.load([{"say": "no, we use pnpm here, never npm"}], host="codex")
    lab.load(rule("lint"), rule("docs"))
    assert sorted(len(p["sessions"]) for p in lab.json("list")) == [1, 1, 2]


def test_a_hedged_lesson_is_folded_after_a_month_in_the_queue_and_not_for_its_age(lab, days_later):
    lab.load(HEDGED, PNPM, ago=40 * clock.DAY)
    assert [p["folded"] for p in lab.json("list")] == [False, False]
    days_later(31)
    assert [p["folded"] for p in lab.json("list")] == [False, True]


def test_each_kind_starts_at_its_own_rate(lab):
    slip = [{"run": "gh pr diff --stat", "exit": 1, "out": "unknown flag: --stat"}, {"run": "gh pr diff"}]
    lab.load(HEDGED, PNPM, MISSING_SCRIPT, slip, slip)
    started = [(p["kind"], p["tier"], p["probability"]) for p in lab.json("list")]
    assert started == [
        ("instruction", "promote", 0.75),
        ("recovery", "promote", 0.6),
        ("instruction", "review", 0.35),
        ("recovery", "review", 0.2),
    ]


def test_other_projects_are_mentioned_and_all_includes_them(lab, home):
    Lab(home / "other").load(PNPM)
    assert "1 pending in ~/other" in lab.run().err
    assert len(lab.json("list", "--all")) == len(lab.json("list", cwd=home)) == 1
