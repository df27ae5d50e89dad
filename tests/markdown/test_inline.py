import pytest

from curator.markdown import inline, links
from curator.markdown.document import Document, Source


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("@AGENTS.md\r\nSee @docs/a.md.\n", ["AGENTS.md", "docs/a.md"]),
        ("- @../AGENTS.md and @~/mine.md\n", ["../AGENTS.md", "~/mine.md"]),
        ("dev@example.com `@a.md` <!--\n@b.md -->\n", []),
        ("~~~\n@a.md\n~~~\n\n```\n@b.md\n```\n@c.md\n", ["c.md"]),
        ("a ` stray\n\n@a.md\n\nanother ` one\n", ["a.md"]),
    ],
)
def test_plain_text_and_a_document_show_the_same_imports(text, paths):
    assert inline.imports(text) == paths
    assert [link.path for link in links.links(Document(Source(text))) if link.kind == "import"] == paths


def test_a_link_gives_its_label_and_destination():
    document = Document(Source('[a [b]](<c d.md> "title") ![e](f(1).png) \\[g](h.md)\n\n[i]: j.md#k\n'))
    found = [(link.label, link.destination) for link in links.links(document)]
    assert found == [("a [b]", "c d.md"), ("e", "f(1).png"), ("i", "j.md#k")]


def test_a_supersedes_note_goes_unless_it_is_quoted_as_code():
    assert inline.without_supersedes("Use pnpm. (supersedes: Use npm (v8))") == "Use pnpm."
    assert inline.without_supersedes("Write `(supersedes: x)`.") == "Write `(supersedes: x)`."
