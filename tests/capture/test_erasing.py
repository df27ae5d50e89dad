import pytest

from tests.helpers.lab import rule


@pytest.mark.parametrize("what", ["session", "project"])
def test_what_is_erased_leaves_the_disk_and_does_not_come_back(lab, what):
    (session,) = lab.load([{"say": "From now on always feed the walrus with `make fish`."}])
    assert b"walrus" in lab.stored()
    lab.run("erase", *([session] if what == "session" else ["--project", "--yes"]))
    assert b"walrus" not in lab.stored()
    lab.run("import")
    assert lab.counts() == lab.json("list") == []


def test_erasing_a_session_takes_its_words_out_of_a_merge(lab):
    erased, _ = lab.load(rule("zebra"), rule("lint"))
    lab.run("merge", *(proposal["id"] for proposal in lab.json("list")))
    lab.run("erase", erased)
    assert lab.texts() == ["Always run `make lint` before you commit."] and b"zebra" not in lab.stored()
