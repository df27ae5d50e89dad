import json

import pytest

from curator.base.errors import CuratorError
from curator.drafter.replies import Lesson, lessons_in

ANSWER = json.dumps({"lessons": [{"text": "Use {braces}.", "quotes": ["a quote"], "trigger": {"tool": "shell"}}]})
DRAFT = json.dumps({"lessons": [{"text": "A much longer first thought, which the model gave up.", "quotes": []}] * 2})


@pytest.mark.parametrize(
    "reply",
    [
        ANSWER,
        f"Sure! {{like so}}\n```json\n{ANSWER}\n```\nAnything else?",
        f'The shape is {{"lessons": []}}, so: {ANSWER}',
        f"<think>{DRAFT}</think>{ANSWER}",
    ],
)
def test_the_answer_is_found_in_what_surrounds_it(reply):
    assert lessons_in(reply) == [Lesson("Use {braces}.", ["a quote"])]


def test_fields_of_the_wrong_type_fall_back():
    row = {"text": "One\nline.", "quotes": "a quote", "sure": "TRUE", "audience": 3, "file": None, "repeats": []}
    assert lessons_in(json.dumps({"lessons": [None, row]})) == [Lesson("One line.", ["a quote"], sure=True)]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(ANSWER[:-5], "cut off"), (f"<think>{DRAFT}", "still reasoning"), ('{"lessons": [{"text": "..."}]}', "shape")],
)
def test_half_an_answer_is_no_answer(reply, cause):
    with pytest.raises(CuratorError, match=cause):
        lessons_in(reply)
