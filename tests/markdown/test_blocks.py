from hypothesis import example, given, settings
from hypothesis import strategies as st

from curator.markdown.blocks import parse, parse_by_section
from curator.markdown.document import split_lines

PIECES = [
    "# Title", "## Section", "## Section", "### Part", "", "", "text", "Setext\n---", "---", "----", "...", "- item",
    "-", "  - nested", "  ```", "1. step", "> quote", "> ```", "```", "~~~", "    code", "<!--", "-->", "<div>",
    "<pre>", "[a]: b", "[a]:", '[c]: d "open', 'shut"', "| a | b |\n|---|---|", "| 1 | 2 |", "a | b", "-|-",
]  # fmt: skip


def facts(blocks):
    return [(b.kind, b.start, b.end, b.mark, b.text, b.parent and blocks.index(b.parent)) for b in blocks]


@settings(max_examples=3000)
@given(st.lists(st.sampled_from(PIECES), max_size=10))
@example(["---", "## a comment in YAML", "---", "## Section", "- item"])
@example(["--- x", "--- x", "## Section", "---"])
@example(["## Section", "```", "## no heading", "```", "## Section"])
def test_parsing_by_section_gives_what_parsing_the_whole_does(pieces):
    lines = split_lines("".join(f"{piece}\n" for piece in pieces))
    assert facts(parse_by_section(lines)) == facts(parse(lines))
