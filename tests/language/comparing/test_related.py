from curator.language.comparing.relation import RuleIndex, near_duplicates

RULES = ["Never edit `gen/`.", "Use npm.", "Write comments in English."]


def test_the_index_finds_a_rival_that_shares_no_word():
    assert RuleIndex(RULES).related("Always use pnpm.") == [1]


def test_the_first_of_two_near_duplicates_stands_for_both():
    assert near_duplicates([*RULES, "Write the comments in English"]) == [0, 1, 2, 2]


def test_opposites_are_no_duplicates():
    assert near_duplicates(["Always squash commits.", "Never squash commits."]) == [0, 1]
