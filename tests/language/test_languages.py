import pytest

from curator.language.cues import language
from curator.language.languages import TABLES, is_english, language_code
from curator.language.tokens import tokenise


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("no emojis", "en"),
        ("pnpm", "en"),
        ("no uses npm", "es"),
        ("use pnpm no projeto e na ci", "pt"),
        ("Всегда запускай tests", "ru"),
        ("必ず pnpm を使って", "ja"),
        ("以后都用 pnpm", "zh"),
    ],
)
def test_a_short_text_shows_its_language_despite_borrowed_words(text, code):
    assert language_code(tokenise(text)) == code


def test_a_script_without_a_table_is_not_taken_for_english():
    assert not is_english(tokenise("Πάντα pnpm"))
    assert is_english(tokenise("Never use the letter π"))


@pytest.mark.parametrize("code", sorted(path.parent.name for path in TABLES.glob("*/cues.toml")))
def test_each_language_can_word_a_ban_on_the_agents_last_act(code):
    assert set(language(code).templates) == {"never_run", "never_edit"}
