import pytest

from curator.setup.demo import project


@pytest.fixture
def demo(lab, home):
    """Runs a command in it."""
    (home / "demo").mkdir()
    root = project.build(home / "demo")
    return lambda *arguments: lab.json(*arguments, cwd=root)


def test_the_queue_has_a_labelled_recording_a_guard_and_a_teammate(demo):
    queue = demo("list")
    drafted = [each for each in queue if each["confidence"]]
    assert len(drafted) >= 5 and all("recorded reply" in " ".join(each["notes"]) for each in drafted)
    assert all(each["diff"] and not each["warnings"] for each in queue)
    assert any(each["others"] for each in queue)
    guard = next(each["guard"] for each in queue if each["guard"])
    kind = "path" if "path" in guard else "command"
    (replay,) = demo("guards", "try", f"--{kind}", guard[kind])
    assert replay["stops"] > 0


def test_weeks_of_decisions_give_the_other_views_something_to_draw(demo):
    assert len({each["time"][:10] for each in demo("history")}) >= 14
    assert demo("calibration")["bands"] and demo("memory") and demo("guards")
    assert {each["state"] for each in demo("rules")} == {"committed"}
