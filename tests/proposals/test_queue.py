from curator.base import clock
from tests.helpers.lab import PNPM, Lab, rule

HEDGED = [{"say": "Commit it."}, {"run": "git commit -am x"}, {"say": "I think I generally prefer smaller commits."}]


def test_tiers_follow_lessons_and_not_activity(lab):
    lab.load([{"say": "Fix the typo."}, *({"edit": f"docs/{n}.md"} for n in range(9))], HEDGED, PNPM)
    assert [session["tier"] for session in lab.json("sessions")] == ["promote", "review", "discard"]


def test_one_lesson_from_several_hosts_is_one_proposal(lab):
    lab.load(PNPM)
    lab.load([{"say": "no, we use pnpm here, never npm"}], host="codex")
    lab.load(rule("lint"), rule("docs"))
    assert sorted(len(p["sessions"]) for p in lab.json("list")) == [1, 1, 2]


def test_an_old_hedged_lesson_is_folded_to_the_end(lab):
    lab.load(HEDGED, PNPM, ago=40 * clock.DAY)
    assert [p["folded"] for p in lab.json("list")] == [False, True]


def test_other_projects_are_mentioned_and_all_includes_them(lab, home):
    Lab(home / "other").load(PNPM)
    assert "1 pending in ~/other" in lab.run().err
    assert len(lab.json("list", "--all")) == len(lab.json("list", cwd=home)) == 1
