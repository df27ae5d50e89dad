import pytest

from curator.language.comparing.relation import RuleIndex, kinship, near_duplicates

RULES = ["Never edit `gen/`.", "Use npm.", "Write comments in English."]


def test_the_index_finds_a_rival_that_shares_no_word():
    assert RuleIndex(RULES).related("Always use pnpm.") == [1]


def test_the_first_of_two_near_duplicates_stands_for_both():
    assert near_duplicates([*RULES, "Write the comments in English"]) == [0, 1, 2, 2]


def test_opposites_are_no_duplicates():
    assert near_duplicates(["Always squash commits.", "Never squash commits."]) == [0, 1]


@pytest.mark.parametrize(
    ("one", "other", "are_kin"),
    [
        ("Never include customer names in fixtures.", "Name each branch.", False),
        ("No default exports.", "Port 80 is the default.", False),
        ("Keep functions short.", "Functions may be long.", True),
        ("Use uv for scripts.", "Only uv is installed.", True),
    ],
)
def test_one_everyday_word_in_common_is_chance(one, other, are_kin):
    assert bool(kinship(one, other)) == are_kin
