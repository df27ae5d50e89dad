from curator.language.similarity import overlap, rank


def test_overlap_runs_from_nothing_shared_to_everything():
    assert [overlap({"a", "b"}, other) for other in (set(), {"a", "c"}, {"a", "b"})] == [0, 0.5, 1]
    assert overlap(set(), set()) == 0


def test_a_rare_term_outweighs_two_common_ones():
    assert rank({"test": ["a", "b", "c"], "run": ["a", "b", "c"], "zebra": ["d"], "unheld": []}, 2) == ["d", "a"]


def test_of_two_texts_that_share_as_much_the_shorter_comes_first():
    assert rank({"test": ["long", "short"]}, 2, sizes={"long": 9, "short": 2}) == ["short", "long"]
