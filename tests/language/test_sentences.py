import pytest

from curator.language.sentences import sentences
from curator.language.tokens import tokenise


def split(text):
    return [text[start:end] for start, end in sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Use pnpm.", "**Never npm!**", "Why?"],
        ["Run `a. B` first (see 1. Setup).", "Then test."],
        ["Use pnpm. (supersedes: Use npm. Always)", "Pin it."],
        ["Ask first. then go on."],
        ["先测试。", "再提交。"],
    ],
)
def test_a_paragraph_comes_apart_into_its_sentences(expected):
    assert split(" ".join(expected)) == expected


@pytest.mark.parametrize("words", ["e.g.", "I.e.", "vs.", "cf.", "z.B.", "git add ."])
def test_an_abbreviation_ends_no_sentence_in_guidance_or_in_a_prompt(words):
    text = f"Name a tool, {words} Ruff."
    assert split(text) == [text]
    assert [token.start for token in tokenise(text) if token.kind == "stop"] == [len(text) - 1]
