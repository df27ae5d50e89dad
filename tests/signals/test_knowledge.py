import pytest

from curator.base.events import Event, EventKind
from curator.signals.knowledge import is_question_or_meta, knowledge_types


@pytest.mark.parametrize(
    ("kind", "text", "types"),
    [
        ("edit", "shop/latest.py", {"architecture"}),
        ("edit", "shop/cart_test.go", {"testing"}),
        ("edit", "anywhere/Badge.tsx", {"frontend"}),
        ("edit", "ops/main.tf", {"infrastructure"}),
        ("edit", "composer.json", set()),
        ("edit", "/srv/tests/notes.txt", set()),
        ("prompt", "We decided to deploy on Fridays", {"decision", "infrastructure"}),
        ("command", "pytest", set()),
    ],
)
def test_types_come_from_file_names_and_prompt_words(kind, text, types):
    assert knowledge_types([Event(EventKind(kind), "key", 1.0, text)]) == types


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("why is the cart slow", True),
        ("Let me think about the schema", True),
        ("这个函数是做什么的？", True),
        ("Is it slow? Then add an index.", True),
        ("Add an index to the orders table.", False),
        ("", False),
    ],
)
def test_questions_and_musing_are_told_from_work(text, asks):
    assert is_question_or_meta(text) is asks
