import subprocess

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.guidance.index import Guidance
from curator.guidance.planning import plan
from curator.guidance.plans import Request
from curator.markdown import journal
from curator.markdown.reversing import reversed_in
from tests.helpers.lab import AGENTS

RULE = "Keep zebras out of the cart."
PIECES = [
    "# Title", "## Conventions", "### Rules", "Setext\n---", "- item", "* star\n  more", "+   wide",
    "1. step", "  - nested", "<!--", "<div>", "\f", "é漢\u2028",
    "", "", "", "text", "Intro:", "> quote", "```sh\n# not a heading\n```", "```", "~~~\n- x\n~~~", "    code", "---",
    "| a | b |\n|---|---|\n| 1 | 2 |", "<!-- x start -->\n## Rules\n- theirs\n<!-- x end -->",
]  # fmt: skip


@st.composite
def markdown(draw):
    text = "\n".join(draw(st.lists(st.sampled_from(PIECES), max_size=12))) + draw(st.sampled_from(["", "\n", "\n\n"]))
    return (draw(st.sampled_from(["", "\ufeff"])) + text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))).encode()


@settings(max_examples=200)
@given(markdown())
def test_accept_then_undo_restores_any_markdown(tmp_path, before):
    path = tmp_path / "AGENTS.md"
    path.write_bytes(before)
    try:
        planned = plan(Guidance(tmp_path), Request(RULE))
    except CuratorError as error:
        assert "unclosed" in str(error)
        reject()  # hypothesis fails the test if most files are refused
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=planned.diff.encode(), cwd=tmp_path, check=True)
    assert path.read_bytes() == planned.changes[0].after and path.read_bytes().count(RULE.encode()) == 1
    remaining = iter(path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines())
    assert all(line in remaining for line in before.removeprefix(b"\xef\xbb\xbf").splitlines())
    entry = journal.record(FileChange(path, tmp_path, before, path.read_bytes()))
    assert reversed_in(path.read_bytes(), entry) == before


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## Rules\n\n* one\n\n## Licence\n", "## Rules\n\n* one\n* {}\n\n## Licence\n"),
        ("## Rules\r\n\r\n-   one\r\n\r\n-   two", "## Rules\r\n\r\n-   one\r\n\r\n-   two\r\n\r\n-   {}"),
        ("## Rules\n\n- one\n  - inner\n\nAfter.\n", "## Rules\n\n- one\n  - inner\n- {}\n\nAfter.\n"),
        ("# A\n\n## Layout\n\n- src\n", "# A\n\n## Layout\n\n- src\n\n## Conventions\n\n- {}\n"),
        (
            "<!-- t start -->\n## Rules\n- x\n<!-- t end -->\n",
            "<!-- t start -->\n## Rules\n- x\n<!-- t end -->\n\n- {}\n",
        ),
    ],
)
def test_a_rule_takes_the_files_own_style(lab, before, after):
    lab.write("AGENTS.md", before)
    lab.run("accept", lab.learn(RULE))
    assert lab.read() == after.format(RULE)


def test_text_cannot_open_a_heading_or_a_comment(lab):
    lab.run("accept", lab.learn(RULE), "--text", "# big <!-- hidden\n## Next")
    assert lab.read() == AGENTS + "- \\# big &lt;!-- hidden\n  \\## Next\n"
