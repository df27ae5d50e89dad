import subprocess
import sys

import pytest

from curator.shell import tools


def test_importing_the_table_loads_nothing_else():
    code = "import sys; before = set(sys.modules); import curator.shell.tools; print(*set(sys.modules) - before)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(loaded.split()) == {"curator", "curator.shell", "curator.shell.tools"}


@pytest.mark.parametrize(
    ("command", "short"),
    [
        ("npm run lint", "npm lint"),
        ("pnpm i", "pnpm install"),
        ("bun run test", "bun run test"),
        ("uv run x", "uv run x"),
    ],
)
def test_short_form(command, short):
    assert tools.short_form(command.split()) == short.split()
