"""What import-linter cannot see: who assigns a status, who tests a host's name, and what the docs draw."""

import ast
import re
from pathlib import Path

from curator.cli.parser import COMMANDS
from curator.hosts.registry import HOSTS
from curator.proposals.lifecycle import MOVES

ROOT = Path(__file__).resolve().parents[2]


def files_with(is_wanted):
    sources = [*(ROOT / "curator").rglob("*.py"), *(ROOT / "hooks").glob("*.py")]
    holders = [path for path in sources if any(map(is_wanted, ast.walk(ast.parse(path.read_text()))))]
    return {path.relative_to(ROOT).as_posix() for path in holders}


def test_only_the_life_cycle_assigns_a_status():
    def assigns(node):
        return isinstance(node, ast.Attribute) and node.attr == "status" and isinstance(node.ctx, ast.Store)

    assert files_with(assigns) == {"curator/proposals/lifecycle.py"}


def test_nothing_outside_hosts_branches_on_a_hosts_name():
    def compares(node):
        constants = [each.value for each in ast.walk(node) if isinstance(each, ast.Constant)] if is_a_test(node) else []
        return any(value in HOSTS for value in constants)

    def is_a_test(node):
        return isinstance(node, ast.Compare | ast.MatchValue)

    assert {name for name in files_with(compares) if not name.startswith("curator/hosts/")} == set()


def test_every_host_folder_and_command_file_is_listed():
    assert {path.parent.name for path in ROOT.glob("curator/hosts/*/host.py")} == set(HOSTS)
    assert {path.stem.rstrip("_") for path in ROOT.glob("curator/cli/commands/[a-z]*.py")} == set(COMMANDS)


def test_the_architecture_page_lists_every_move():
    rows = re.findall(r"(?m)^\| (\w+) \| .* \| ([a-z, ]+) \|$", (ROOT / "docs/maintainers/architecture.md").read_text())
    assert {old: set(new.split(", ")) for old, new in rows} == {old: moves - {old} for old, moves in MOVES.items()}
