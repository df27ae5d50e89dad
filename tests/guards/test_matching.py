"""Which calls set a guard off."""

import pytest

from curator.base.errors import CuratorError
from curator.guards import making
from curator.guards.matching import Watch

ROOT = "/shop"


def fires(trigger, script, rule="A rule.", folder=ROOT):
    return bool(Watch([making.from_line(rule, trigger)], ROOT).run(script, folder))


@pytest.mark.parametrize(
    "script",
    [
        "npm install",
        "npm i dayjs",
        "npm --prefix web i",
        "time { npm install; }",
        "out=$(npm install)",
        "cd web && CI=1 npm install --save dayjs",
        "false || npm install; echo done",
        "npm --prefix web install | tail -3",
        "(cd web; npm install) 2>&1",
        "sudo -u deploy npm install",
        "env -i PATH=/bin timeout 60 /usr/bin/npm install",
        "bash -lc 'cd web && npm install'",
        """sh -c "bash -c 'npm install'" """,
        'echo "$(npm install)"',
        "echo `npm install`",
        "if true; then npm install; fi",
        "for d in a b; do npm install; done",
        "ls | xargs -n1 npm install",
        'eval "npm install"',
        "n'p'm \\\n install",
        "cat <<EOF >a.txt\nnotes\nEOF\nnpm install",
    ],
)
def test_a_command_is_matched_as_a_shell_would_run_it(script):
    assert fires("npm install", script)


@pytest.mark.parametrize(
    "script",
    [
        "pnpm install",
        "npm run install-hooks",
        "npm install --help",
        "npm exec playwright install",
        'npm test -- -t "install"',
        "cat <<EOF >ci.yml\nrun: |\n  cat <<EOF\n  EOF\n  npm install\nEOF",
        'git commit -m "drop npm install"',
        "echo npm install",
        "echo '$(npm install)'",
        "ls # npm install",
        "cat <<EOF >notes.md\nnpm install\nEOF",
        "git commit -m \"$(cat <<'EOF'\nDon't npm install\nnpm install\nEOF\n)\"",
        "grep -r 'npm install' docs",
        "command -v npm install",
        "npm test && pip install x",
    ],
)
def test_text_about_a_command_is_not_the_command(script):
    assert not fires("npm install", script)


@pytest.mark.parametrize(
    ("trigger", "script", "expected"),
    [
        ("git push", "git -C web push origin", True),
        ("git push", "git stash push", False),
        ("git push --force", "git push --force-with-lease", False),
        ("git commit --amend", "git commit -m --amend", False),
        ("rm -rf", "rm -f -r build", True),
        ("rm -rf", "rm -f build", False),
        ("rm -rf", "rm -R --force build", True),
        ("rm -rf /", "rm -rf /tmp/build", False),
        ("git push --force", "git push -uf origin x", True),
        ("git commit --no-verify", "git commit -nm x", True),
        ("git push", "git --no-pager stash push", False),
        ("git add .", "git add ./", True),
        ("HUSKY=0 git commit", "git commit -m x", False),
        ("HUSKY=0 git commit", "env HUSKY=0 git commit -m x", True),
        ("kubectl --context prod", "kubectl --context=prod get pods", True),
        ("gh pr merge", 'gh pr list --search "merge"', False),
        ("docker run", "docker exec web npm run build", False),
        ("docker prune", "docker system prune -f", True),
        ("yarn add", "yarn workspace web add zod", True),
        ("yarn", "case $pm in npm) ls;; yarn) ls;; esac", False),
        ("jest", "pnpm jest", True),
        ("jest", "npx -y jest@29", True),
        ("pytest", "uv run --with pytest python x.py", False),
        ("alembic", "python -m mypy alembic", False),
        ("git commit unless make lint", "make lint 2>&1 | tee lint.log; git commit", False),
        ("git commit unless make lint", "make lint && echo a > .git/MSG && out=$(git commit -F .git/MSG)", False),
        ("git commit unless make lint", "make lint; git ls-files | xargs sed -Ei s/a/b/; git commit", True),
        ("sh wipe.sh", "./wipe.sh", True),
        ("pnpm test", "pnpm run test", True),
        ("pytest", "python3 -m pytest -q", True),
    ],
)
def test_a_trigger_is_a_program_and_words(trigger, script, expected):
    assert fires(trigger, script) is expected


@pytest.mark.parametrize(
    ("rule", "trigger", "obeying"),
    [
        ("Run `uv run pytest`, not `pytest`.", "pytest", "uv run pytest -q"),
        ("Use `python3`, not `python`.", "python", "python3 app.py"),
        ("Use python3, not python.", "python", "python3 app.py"),
        ("Do not run `npm test` without `--run`.", "npm test", "npm test -- --run"),
    ],
)
def test_what_the_rule_asks_for_does_not_set_it_off(rule, trigger, obeying):
    assert fires(trigger, f"{trigger} x", rule)
    assert not fires(trigger, obeying, rule)


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        ("gen/**", "/shop/gen/api/client.ts", True),
        ("gen/", "/shop/gen/a.ts", True),
        ("gen/**", "/shop/src/gen/a.ts", False),
        ("gen/**", "/elsewhere/gen/a.ts", False),
        ("*.{lock,snap}", "/shop/web/yarn.lock", True),
        ("app/[id]/page.tsx", "/shop/app/[id]/page.tsx", True),
        ("src/*.ts", "/shop/src/deep/a.ts", False),
    ],
)
def test_a_path_is_a_glob_from_the_top(pattern, path, expected):
    assert bool(Watch([making.from_line("A rule.", f"edits to {pattern}")], ROOT).edit([path])) is expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("cd gen && sed -i s/a/b/ x.ts", True),
        ("echo x >> gen/a", True),
        ("protoc > gen/a", False),
        ("cat gen/a", False),
    ],
)
def test_an_edit_by_hand_in_the_shell_is_an_edit(script, expected):
    assert fires("edits to gen/**", script) is expected


@pytest.mark.parametrize(
    ("rule", "described"),
    [
        ("Use pnpm, never npm.", "remind on npm"),
        ("Never run `git push --force` on main.", "remind on git push --force"),
        ("Run `npm run test:unit`, not `npm test`, which does not exist.", "remind on npm test"),
        ("Do not pass `--brief` to `sh check.sh`, which does not accept it.", "remind on sh check.sh --brief"),
        ("Never edit `gen/` by hand.", "remind on edits to gen/**"),
        ("Run `make lint` before you commit.", "remind on git commit unless make lint"),
        ("Use `dayjs`, not `moment`.", None),
        ("Never edit the `.d.ts` files directly.", "remind on edits to *.d.ts"),
        ("Check changes with `make all` before pushing.", "remind on git push unless make all"),
        ("Rewinding does not use `git reset`.", None),
        ("Never run `npm install` in `web/`.", None),
        ("Keep prices in cents.", None),
        ("Run `npm install` before `npm test`.", None),
    ],
)
def test_a_trigger_follows_from_a_ban_or_an_order(rule, described):
    guard = making.suggested_by(rule)
    assert (guard and guard.described) == described
    assert guard is None or making.from_line(rule, described) == guard


@pytest.mark.parametrize(
    "typed", ["", "block", "cat > .env", "make && make install", "curl -u admin:Xk29vLq81zPw7 example.org"]
)
def test_a_trigger_that_cannot_work_is_refused(typed):
    with pytest.raises(CuratorError):
        making.from_line("A rule.", typed)


@pytest.mark.parametrize("rule", ["Ask before you run `git push origin main`.", "`git push origin main` deploys."])
def test_a_command_that_the_rule_only_names_sets_it_off(rule):
    assert fires("git push", "git push origin main", rule)


@pytest.mark.parametrize("typed", ["gen/**", "edit gen/**", "edits to `gen/**`"])
def test_a_glob_is_a_path_however_it_is_typed(typed):
    assert making.from_line("A rule.", typed).path == "gen/**"
