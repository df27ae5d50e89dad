import pytest

from curator.shell.invocations import invocation_of, is_another_job
from curator.shell.parsing import parse


def first(script):
    return invocation_of(parse(script)[0])


@pytest.mark.parametrize(
    ("script", "tool", "action", "arguments"),
    [
        ("npm run lint -- --fix", "npm", "lint", ("--", "--fix")),
        ("pnpm --filter web lint", "pnpm", "lint", ()),
        ("cargo run server", "cargo", "run", ("server",)),
        ("sudo env CI=1 timeout 60 ./gradlew test", "gradle", "test", ()),
        ("uv run --with lark python3.12 -m pytest -q", "pytest", "", ("-q",)),
        ("python manage.py migrate shop", "manage.py", "migrate", ("shop",)),
        ("docker compose exec -T web make test", "make", "test", ()),
        ("gh pr view 1", "gh", "pr view", ("1",)),
        ("sudo", "sudo", "", ()),
    ],
)
def test_a_call_is_seen_through_its_wrappers(script, tool, action, arguments):
    call = first(script)
    assert (call.tool, call.action, call.arguments) == (tool, action, arguments)


@pytest.mark.parametrize(
    ("script", "edits"),
    [
        ("sed -E -i.bak s/a/b/ x", True),
        ("find . -exec perl -pi -e s/a/b/ {} +", True),
        ("cat <<E > x\na\nE", True),
        ("echo 'a; b' >> x", True),
        ("git -C web apply x.patch", True),
        ("npm pkg set a=b", True),
        ("sed -n 1p x", False),
        ("echo 'a > b'", False),
        ("cat x > /dev/null 2> errors", False),
        ("pytest > log", False),
        ("git commit -m 'use sed -i here'", False),
    ],
)
def test_edits_by_the_shell(script, edits):
    assert first(script).edits_files == edits


@pytest.mark.parametrize(
    ("script", "instead_of", "is_another"),
    [("deploy:prod", "deploy", True), ("test:e2e", "test:unit", True), ("test:unit", "test", False)],
)
def test_another_job(script, instead_of, is_another):
    assert is_another_job(script, instead_of) == is_another
