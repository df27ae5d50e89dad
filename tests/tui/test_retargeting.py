import pytest

from tests.helpers.driver import press

FILLER = "".join(f"\n## Area {number}\n\n- Keep widget{number} small.\n" for number in range(70))
GUIDANCE = f"# Shop\n{FILLER}\n## Migrations\n\n- Never edit a migration.\n\n## Releases\n\n- Tag from main.\n"


@pytest.fixture
def long(lab):
    lab.write("AGENTS.md", GUIDANCE)
    lab.write("web/AGENTS.md", "# Web\n\n## Releases\n\n- Bump the cache key.\n")
    lab.run("edit", lab.learn("Give all migrations a rollback."), "--target", "AGENTS.md", "--section", "Area 69")
    return lab


def place(lab):
    (proposal,) = lab.json("list")
    return proposal["target"], proposal["section"]


def test_the_likely_section_is_the_first_row(long):
    press(long, "t", "enter")
    assert place(long) == ("AGENTS.md", "Migrations")


def test_a_filter_keeps_file_names_and_enter_chooses(long):
    screen, _, _ = press(long, "t/rele")
    assert "▌AGENTS.md › Releases" in screen and "web/AGENTS.md › Releases" in screen
    press(long, "t/rele", "down", "enter")
    assert place(long) == ("web/AGENTS.md", "Releases")


@pytest.mark.parametrize(("keys", "section"), [("]", "Migrations"), ("[[", "Area 67"), ("]][", "Migrations")])
def test_a_key_moves_the_rule_by_one_section_and_writes_nothing(long, keys, section):
    press(long, keys)
    assert place(long) == ("AGENTS.md", section) and long.read() == GUIDANCE


def test_past_the_last_section_it_says_so_and_stays(long):
    assert press(long, "]]]")[1] == "AGENTS.md has no later section."
    assert place(long) == ("AGENTS.md", "Releases")
