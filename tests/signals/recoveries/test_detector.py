import pytest

from curator.base.events import Event, EventKind
from curator.base.records import Strength
from curator.signals.recoveries.detector import find, word

EDIT = None


def signals(*steps):
    """A step is a command that works, a (command, output) that fails, or an edit."""
    events = []
    for number, step in enumerate(steps):
        text, output = step if isinstance(step, tuple) else (step, None)
        kind = EventKind.EDIT if step is EDIT else EventKind.COMMAND
        events.append(Event(kind, str(number), number, text or "a.py", output or "", int(output is not None)))
    return find(events, 0, "/repo")


def found(*steps):
    return [word(signal) for signal in signals(*steps) if signal.strength > Strength.FAINT and word(signal)]


@pytest.mark.parametrize(
    ("steps", "rule"),
    [
        (
            [("npm test", 'Missing script: "test"'), "cat package.json", "npm run test:unit"],
            "Run `npm run test:unit`, not `npm test`, which does not exist.",
        ),
        (
            [("make test", "make: *** No rule to make target 'test'.  Stop."), "make check"],
            "Run `make check`, not `make test`, which does not exist.",
        ),
        (
            [("make test", "make: *** No rule to make target 'test'.  Stop."), "just test"],
            "Run `just test`, not `make test`, which does not exist.",
        ),
        (
            [("pytest -q", "bash: pytest: command not found"), "/repo/.venv/bin/pytest -q"],
            "Run `.venv/bin/pytest`, not `pytest`, which is not found.",
        ),
        (
            [("pytest tests/test_a.py", "zsh: command not found: pytest"), "uv run pytest tests/test_a.py"],
            "Run `uv run pytest`, not `pytest`, which is not found.",
        ),
        (
            [("pytest", "ModuleNotFoundError: No module named 'shop'\n1 error"), "uv run pytest"],
            "Run `uv run pytest`, not `pytest`, which lacks the set-up.",
        ),
        (
            [("gradle test", "gradle: command not found"), "./gradlew test"],
            "Run `./gradlew test`, not `gradle test`, which is not found.",
        ),
        (
            [("rspec", "cannot load such file -- rails"), "bundle exec rspec"],
            "Run `bundle exec rspec`, not `rspec`, which lacks the set-up.",
        ),
        (
            [("python x.py", "sh: 1: python: not found"), "python3 x.py"],
            "Use `python3`, not `python`, which is not installed on this machine.",
        ),
        (
            [("npm install", 'Unsupported URL Type "workspace:"'), "pnpm install"],
            "Run `pnpm install`, not `npm install`, which this project does not support.",
        ),
        (
            [("pip install lark", "error: externally-managed-environment"), "uv add lark"],
            "Run `uv add`, not `pip install`, which this project does not support.",
        ),
        (
            [("pytest --cov", "usage: pytest\npytest: error: unrecognized arguments: --cov"), "pytest"],
            "Do not pass `--cov` to `pytest`, which does not accept it.",
        ),
        (
            [("sh t.sh --fast", "unknown option --fast"), "sh t.sh --quick"],
            "Run `sh t.sh --quick`, not `sh t.sh --fast`, which is not a valid call.",
        ),
        (
            [("cargo test", "error: could not find `Cargo.toml`"), "cd /repo/core && cargo test"],
            "Run `cargo test` from `core/`.",
        ),
        (
            [("pytest", "KeyError: 'APP_MODE'\n1 error"), "APP_MODE=test pytest"],
            "Set `APP_MODE=test` when running `pytest`.",
        ),
        (
            [("pytest", "ModuleNotFoundError: No module named 'a'"), "PYTHONPATH=src pytest"],
            "Set `PYTHONPATH=src` when running `pytest`.",
        ),
        (
            [("npm test", "@prisma/client did not initialize yet"), "npx prisma generate", "npm test"],
            "Run `npx prisma generate` before `npm test`.",
        ),
        (
            [("pytest", "Connection refused\n3 errors"), "docker compose up -d db", "pytest"],
            "Run `docker compose up -d db` before `pytest`.",
        ),
        (
            [("pytest", "pytest: command not found"), "ruff check .", "uv run pytest"],
            "Run `uv run pytest`, not `pytest`, which is not found.",
        ),
        ([("npm test", "sh: 1: jest: not found"), "npm ci && npm test"], "Run `npm ci` before `npm test`."),
        (
            [("pytest", "pytest: command not found"), "source .venv/bin/activate && pytest"],
            "Run `source .venv/bin/activate` before `pytest`.",
        ),
        (
            [("./run.sh", "bash: ./run.sh: Permission denied"), "bash run.sh"],
            "Run `bash run.sh`, not `./run.sh`, which is not executable.",
        ),
        (
            [("make site", "halted: no MODE given"), "make site MODE=local"],
            "Run `make site MODE=local`, not `make site`, which fails here.",
        ),
    ],
)
def test_a_recovery_is_worded_as_a_rule(steps, rule):
    assert found(*steps) == [rule]


@pytest.mark.parametrize(
    "steps",
    [
        [("pytest", "2 failed"), EDIT, "pytest"],
        [("pytest", "2 failed"), ("pytest -x", "1 failed"), "pytest tests/test_a.py"],
        [("pytest", "assert 'unknown option' in out\n1 failed"), "pytest -k other"],
        [("npm test", "Missing script: test"), EDIT, "npm run test:unit"],
        [("npm test", "Missing script: test"), "npm run build"],
        [("npm test", "Missing script: test"), "git commit -m 'add test'"],
        [("npm ci", "ETIMEDOUT"), ("npm ci", "ECONNRESET"), "npm ci --prefer-offline"],
        [("grep -r x src", ""), ("grep -r y src", ""), "grep -ri x ."],
        [("ls docs", "ls: docs: No such file or directory"), "ls doc"],
        [("cd src && go test", "bash: line 1: cd: src: No such file or directory"), "go test"],
        [("make chek", "No rule to make target 'chek'"), "make check"],
        [("pytest", "No module named 'lark'"), "pip install lark", "pytest"],
        [("git log --onelin", "fatal: unrecognized argument: --onelin"), "git log --oneline"],
        [("pytest --x", "unrecognized arguments: --x"), "pytest --help"],
        [("make site", "halted"), ("make site", "halted"), "make site MODE=local"],
        [("uv sync", "bash: uv: command not found"), "pip install uv", "uv sync"],
        [("pnpm install", "bash: pnpm: command not found"), "npm install -g pnpm@9", "pnpm install"],
        [("npm run deploy:staging", "Missing script: deploy:staging"), "npm run deploy:prod"],
        [("npm run db:migrate", "Missing script: db:migrate"), "npm run db:seed"],
        [("npm run test:unit", "Missing script: test:unit"), "npm run test:e2e"],
        [("make install", "No rule to make target 'install'"), "make uninstall"],
        [("npm test", "Missing script: test"), "npm pkg set scripts.test=vitest", "npm run test"],
        [("npm test", "Missing script: test"), "sed -i s/spec/test/ package.json", "npm run test"],
        [("pytest", "No module named 'lark'"), "cp a.py /tmp/a.bak", "pip install lark", "pytest"],
        [("git push", "! [rejected] main"), ("git push", "! [rejected] main"), "git push -u origin side"],
        [("cargo build", "error[E0432]: unresolved import"), ("cargo build", "error[E0432]"), "cargo build -p other"],
    ],
)
def test_an_ordinary_failure_teaches_nothing(steps):
    assert found(*steps) == []


def test_an_edit_that_is_only_quoted_hides_no_recovery():
    steps = ("npm test", "Missing script: test"), "grep 'sed -i' notes.md", "npm run test:unit"
    assert found(*steps) == ["Run `npm run test:unit`, not `npm test`, which does not exist."]


def test_the_key_and_the_features_keep_their_stored_form():
    (signal,) = signals(("pytest", "pytest: command not found"), "uv run pytest")
    assert signal.key == "command\nuv pytest\n\n"
    assert set(signal.features) == {"missing_tool", "fix_command", "usage_error"}


NO_DOCKER = "zsh: command not found: docker"
NO_LINTER = "$ eslint .\nsh: eslint: command not found"


@pytest.mark.parametrize(
    "steps",
    [
        # Another job.
        [("docker compose up -d", NO_DOCKER), "npm run dev"],
        [("deployer push web -X", "error: unexpected argument '-X' found"), "deployer list web"],
        [("npm run lint", "Missing script: lint"), "npm run lint:fix"],
        [("npm run lint", "Missing script: lint"), "npx eslint src/cart.ts"],
        [("npm run format", "Missing script: format"), "npm run fmt -- --write"],
        [("npm run build:docs", "Missing script: build:docs"), "npm run clean:docs"],
        [("pytest", "sh: pytest: command not found"), "npm test"],
        [("npm run lint", "Missing script: lint"), "ruff check ."],
        [("npm run build:ios", "Missing script: build:ios"), "npm run build"],
        [("pytest", "sh: pytest: command not found"), "/tmp/venv1/bin/pytest"],
        # Not known to have worked.
        [("docker ps", NO_DOCKER), "podman ps || true"],
        [("docker ps", NO_DOCKER), "podman ps | tail -3"],
        [("docker ps", NO_DOCKER), "podman ps; echo done"],
        [("docker ps", NO_DOCKER), "podman ps && echo up || echo down"],
        [("docker ps", NO_DOCKER), "ls || podman ps"],
        [("docker ps", NO_DOCKER), "podman ps &"],
        # A way round the project's script.
        [("npm run lint", NO_LINTER), "npx eslint ."],
        [("npm run lint", NO_LINTER), "./node_modules/.bin/eslint ."],
        [("make test", "ModuleNotFoundError: No module named 'shop'"), "uv run pytest"],
        [("npm test", "Cannot find module 'left-pad'"), "npm run test:unit"],
        [("./check.sh", "./check.sh: line 3: ruff: command not found"), "uvx ruff check ."],
        [("./scripts/test.sh", "sh: ./scripts/test.sh: Permission denied"), "pytest"],
        [("make check", "sh: make: command not found"), "pytest"],
        [("pnpm test", "sh: pnpm: command not found"), "npm test"],
        [("yarn install", "sh: yarn: command not found"), "npm install"],
        [("uv run pytest", "sh: uv: command not found"), "python3 -m pytest"],
        [("npm test", "ECONNREFUSED 127.0.0.1:5432"), "SKIP_DB=1 npm test"],
        # The difference does not explain the error.
        [("cd /srv && export A=1 && bin/go.sh", "sh: bin/go.sh: not found"), "export A=1 && bin/go.sh"],
        [("npm ci && npm test", "Cannot find module 'x'"), "npm ci && npm test"],
        [("pytest", "Connection refused"), "uv sync", "pytest"],
        [("pytest", "No module named 'lark'"), "docker compose up -d", "pytest"],
        [("pytest", "No module named 'lark'"), "CI=1 pytest"],
        [("pytest", "No module named 'lark'"), "pytest tests/test_other.py"],
        [("pytest", "No module named 'lark'"), "pip install lark", "make build", "pytest"],
        [("npm test", "Missing script: test"), "cd web && npm run test:unit"],
        [("./t.sh -a -b", "unknown option -b"), "./t.sh -b"],
        [("bun shop sync -x", "Bad option. Please run `shop help`"), "bun shop sync run"],
        [("swag init", "swag: command not found"), "go install example.com/swag@v1 && ~/go/bin/swag init"],
        [("npm test", "Run `npm update` to upgrade\nhalted"), "npm run build", "npm test"],
        [("''", "KeyError: 'APP_MODE'"), "APP_MODE=x ''"],
        [("./a.sh && ./b.sh", "KeyError: 'APP_MODE'"), "APP_MODE=x ./a.sh"],
    ],
)
def test_nothing_is_made_of_a_recovery_that_would_be_false(steps):
    """Not even a faint signal, which a repeat would queue."""
    assert signals(*steps) == []


@pytest.mark.parametrize(
    ("steps", "rule"),
    [
        (
            [("pytest -k cart tests/a.py", "pytest: command not found"), "uv run pytest -k cart tests/a.py -x"],
            "Run `uv run pytest`, not `pytest`, which is not found.",
        ),
        (
            [("pnpm --filter cart test", "Cannot find module 'x'"), "pnpm i --silent", "pnpm --filter cart test"],
            "Run `pnpm i` before `pnpm test`.",
        ),
        (
            [("./t.sh --only a/b.py 7", "unknown option --only"), "./t.sh --file a/b.py 7"],
            "Run `./t.sh --file`, not `./t.sh --only`, which is not a valid call.",
        ),
        (
            [("npm run gen:schema", "Missing script: gen:schema"), "npm run dump:schema -- out/today.json"],
            "Run `npm run dump:schema`, not `npm run gen:schema`, which does not exist.",
        ),
        (
            [
                ("cd .claude/worktrees/x && npm test", "sh: jest: not found"),
                "cd .claude/worktrees/x && npm ci && npm test",
            ],
            "Run `npm ci` before `npm test`.",
        ),
        (
            [("npm test", "npm: command not found"), "export PATH=/opt/node/bin:$PATH && npm test"],
            "Run `export PATH=/opt/node/bin:$PATH` before `npm test`.",
        ),
        (
            [("npm test", "ECONNREFUSED"), "DATABASE_URL=postgres://localhost/scratch_7 npm test"],
            "Set `DATABASE_URL` when running `npm test`.",
        ),
        (
            [("npm test -- cart", "Could not read package.json"), "npm --prefix web test -- cart"],
            "Run `npm --prefix web test`, not `npm test`, which does not find the project.",
        ),
        (
            [("cargo test", "could not find `Cargo.toml`"), "cargo test --manifest-path core/Cargo.toml cart"],
            "Run `cargo test --manifest-path core/Cargo.toml`, not `cargo test`, which does not find the project.",
        ),
        (
            [("gofmt -l . && go vet ./...", "does not contain main module"), "cd api && gofmt -l . && go vet ./..."],
            "Run `go vet` from `api/`.",
        ),
        (
            [("docker ps", NO_DOCKER), "set -o pipefail; podman ps | tail -3"],
            "Use `podman`, not `docker`, which is not installed on this machine.",
        ),
    ],
)
def test_the_wording_leaves_out_the_arguments_of_the_day(steps, rule):
    assert found(*steps) == [rule]


def session(failed, error, *worked):
    return [{"say": "Carry on."}, {"run": failed, "exit": 1, "out": error}, *({"run": each} for each in worked)]


def test_failures_for_want_of_an_install_are_one_lesson_in_its_fullest_wording(lab):
    lab.load(
        session("bun run lint", NO_LINTER, "bun install", "bun run lint"),
        session("bun test a.ts", "Cannot find module '@shop/core'", "bun install", "bun run build", "bun test a.ts"),
        session("bun run --filter web test", "Cannot find package 'zod'", "bun i", "bun run --filter web test"),
    )
    (proposal,) = lab.json("list")
    assert proposal["text"] == "Run `bun install` and then `bun run build` before `bun test`."
    assert len(proposal["sessions"]) == 3


def test_a_program_that_needs_a_launcher_is_one_lesson(lab):
    lab.load(*(session(f"go {job}", "go: command not found", f"mise exec -- go {job}") for job in ("env", "test")))
    assert lab.texts() == ["Run `mise exec -- go`, not `go`, which is not found."]


def test_a_command_that_went_to_the_background_is_not_known_to_have_worked(lab):
    started = {"run": "uv run pytest", "out": "Command running in background with ID: b1"}
    lab.load([*session("pytest", "pytest: command not found"), started], host="claude")
    assert lab.texts() == [] and lab.counts() == [(1, 2, 1)]


def test_a_slip_waits_for_a_second_session_and_a_missing_script_does_not(lab):
    lab.load(session("gh pr diff 7 --stat", "unknown flag: --stat", "gh pr diff 7 --name-only"))
    lab.load(session("npm test", "Missing script: test", "npm run test:unit"))
    assert lab.texts() == ["Run `npm run test:unit`, not `npm test`, which does not exist."]
    lab.load(session("gh pr diff 9 --stat", "unknown flag: --stat", "gh pr diff 9"))
    assert "Do not pass `--stat` to `gh pr diff`, which does not accept it." in lab.texts()
