"""`curator audit` on commands that sessions show failing."""

import json
import uuid
from datetime import UTC, datetime, timedelta

import pytest

from tests.helpers.audited import shop


@pytest.fixture
def repo(tmp_path):
    return shop(tmp_path)


def session(folder, root, hours_ago, *calls):
    """A Claude Code transcript of commands, each with its error or with none."""
    name, start = str(uuid.uuid4()), datetime.now(UTC) - timedelta(hours=hours_ago)
    turns = [("user", "Please run the tests.")]
    for n, (command, error) in enumerate(calls):
        result = {"content": f"Exit code 127\n{error}" if error else "ok", "is_error": bool(error)}
        turns += [
            ("assistant", [{"type": "tool_use", "id": f"{name}{n}", "name": "Bash", "input": {"command": command}}]),
            ("user", [{"type": "tool_result", "tool_use_id": f"{name}{n}", **result}]),
        ]
    rows = (
        {"type": role, "sessionId": name, "uuid": f"{name}-{n}", "cwd": str(root)}
        | {"timestamp": (start + timedelta(seconds=n)).isoformat(), "message": {"role": role, "content": content}}
        for n, (role, content) in enumerate(turns)
    )
    (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(folder / f"{name}.jsonl")


def test_a_command_that_sessions_show_failing(repo, home):
    repo.guide("- Run `pytest -q` before pushing.")
    calls = ("pytest -q", "bash: pytest: command not found"), ("uv run pytest -q", "")
    repo.curator("import", session(home, repo.root, 5, *calls), session(home, repo.root, 4, *calls))
    (finding,) = repo.curator("audit", "--json")
    assert finding["kind"] == "failing"
    assert repo.curator("show", finding["proposal"], "--json")["text"] == "Run `uv run pytest -q` before pushing."
    repo.curator("import", session(home, repo.root, 1, ("pytest -q", "")))
    assert repo.curator("audit", "--json") == []


NO_MODULE = "go: go.mod file not found in current directory or any parent directory"


@pytest.mark.parametrize(
    ("name", "guidance", "is_stale"),
    [
        ("AGENTS.md", "- Run `go build` before pushing.", True),
        ("AGENTS.md", "- Run `go build` from `src/`.", False),
        ("AGENTS.md", "- In `src/`: run `go build`.", False),
        ("AGENTS.md", "- Run `cd src && go build`.", False),
        ("AGENTS.md", "- Run `cd src; go build`.", False),
        ("AGENTS.md", "- Run `go vet;go build`.", True),
        ("AGENTS.md", "- Run `(cd src && go vet) && go build`.", True),
        ("AGENTS.md", "- Run `echo 'a && go build '`.", False),
        ("AGENTS.md", "```sh\ncd src\ngo build\n```", False),
        ("src/AGENTS.md", "- Run `go build`.", False),
    ],
)
def test_a_command_that_failed_in_another_folder_is_not_stale(repo, home, name, guidance, is_stale):
    repo.guide(guidance, name=name)
    repo.curator("import", session(home, repo.root, 5, ("go build", NO_MODULE), ("cd src && go build", "")))
    assert [finding["kind"] for finding in repo.curator("audit", "--json")] == (["failing"] if is_stale else [])


def test_a_missing_program_is_missing_in_every_folder(repo, home):
    repo.guide("- Run `pytest -q` from `src/`.")
    calls = ("pytest -q", "bash: pytest: command not found"), ("uv run pytest -q", "")
    repo.curator("import", session(home, repo.root, 5, *calls))
    assert [finding["kind"] for finding in repo.curator("audit", "--json")] == ["failing"]
