"""The one table of tools: how each is called, and what for. `tools.toml` has how people write of them.

A hook may load this before every tool call, so importing it imports nothing and reads no file.
"""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Other names for one program.
ALIASES = {"gradlew": "gradle", "mvnw": "mvn", "gmake": "make", "py.test": "pytest", "py": "python", "nodejs": "node"}
SHELLS = _set("sh bash zsh dash ksh fish pwsh powershell cmd")
# Each runs the file that it is given.
INTERPRETERS = _set("python node ruby php tsx")
CHANGE_FOLDER = _set("cd pushd chdir set-location push-location")
RESTORE_FOLDER = _set("popd pop-location")
PREPARE_SHELL = _set("export source .")

# Words that launch the real program. A flag after one of them belongs to the wrapper.
WRAPPERS = tuple(
    tuple(wrapper.split())
    for wrapper in (
        "sudo|time|env|nice|nohup|command|exec|xvfb-run|npx|pnpx|bunx|uvx|corepack|sh|bash|zsh|uv run|uv tool run|"
        "poetry run|pipenv run|pdm run|hatch run|rye run|pixi run|conda run|pipx run|bundle exec|pnpm exec|pnpm dlx|"
        "npm exec|yarn dlx|yarn exec|bun x|mise exec|mise x|direnv exec .|dotenv|python -m|go tool|nix develop -c"
    ).split("|")
)
# These launch a program too, and are no part of what the call is for.
OTHER_LAUNCHERS = _set("timeout xargs watch doas stdbuf setsid cross-env")
FOLDER_FLAGS = _set("-C --prefix --cwd --dir")
FLAGS_WITH_VALUE = FOLDER_FLAGS | _set(
    "--with --extra --group --project --python -n -p --package --filter -F --directory --workspace -w -f "
    "--manifest-path"
)
# Flags that a command has under two names, for the commands that rules most often ban.
SAME_FLAGS = {
    "git push": {"--force": "-f", "--delete": "-d"},
    "git commit": {"--no-verify": "-n", "--all": "-a"},
    "git add": {"--all": "-A", "--force": "-f"},
    "git clean": {"--force": "-f"},
    "rm": {"--recursive": "-r", "-R": "-r", "--force": "-f"},
}

# Each runs the scripts, targets or tasks that a project defines.
PACKAGE_RUNNERS = _set("npm pnpm yarn bun")
SCRIPT_RUNNERS = PACKAGE_RUNNERS | _set("make just task mise rake turbo nx tox nox poe invoke")
# Their scripts may be in any language.
GENERAL_RUNNERS = _set("make just task mise")
# These also have jobs of their own, which are the same in every project.
RUNNERS = SCRIPT_RUNNERS | _set(
    "deno composer gradle mvn mix cargo go dotnet bazel swift flutter dart sbt cabal stack zig"
)
# A script's name follows these, as in `npm run lint`; but `cargo run` is a job of its own.
RUN_WORDS = _set("run run-script")
RUN_IS_A_JOB = _set("go cargo make")
# The word after one of these names a script or a program, whatever else it means in a sentence.
BEFORE_A_SCRIPT = _set("run exec make just npx uvx bunx -m")
# As in `yarn workspace web add`.
BEFORE_A_SUBCOMMAND = _set("workspace workspaces global")
# Programs that are also everyday words.
EVERYDAY_PROGRAMS = _set("make go just bundle")

CONTAINER_TOOLS = _set("docker docker-compose podman")
PYTHON_INSTALLERS = _set("pip uv poetry pipenv pdm conda")
SYSTEM_INSTALLERS = _set("apt apt-get brew")
GIT_TOOLS = _set("git gh glab")
WITH_SUBCOMMANDS = (RUNNERS | CONTAINER_TOOLS | PYTHON_INSTALLERS | SYSTEM_INSTALLERS | GIT_TOOLS) | _set(
    "kubectl helm terraform bundle rails gem ruff prisma playwright alembic manage.py artisan aws gcloud az biome next "
    "vite cmake"
)
# Within a group, the same subcommand does the same job.
STAND_INS = (RUNNERS, CONTAINER_TOOLS, PYTHON_INSTALLERS, _set("curl wget"), _set("cat bat"), _set("ls eza"))
READ_ONLY = _set(
    "ls cat head tail less more grep egrep rg ag ack find fd fdfind tree wc stat file which type whereis pwd echo "
    "printf test [ [[ diff cmp sed awk cut sort uniq tr jq yq du df ps pgrep lsof date true false sleep bat eza "
    "nl tee xargs realpath readlink dirname basename printenv dir get-content get-childitem select-string"
)
READ_ONLY_GIT = _set("diff log show status grep blame ls-files rev-parse branch check-ignore describe")

# What a package runner does itself, and the installed programs that yarn and bun run like a script.
PACKAGE_COMMANDS = _set(
    "install i add remove update up upgrade publish pack link exec dlx x init create audit version deploy ci"
)
PACKAGE_PROGRAMS = _set("tsc eslint prettier jest vitest vite biome playwright turbo nx tsx webpack next prisma")
USUAL_SCRIPTS = _set("test start build lint dev format typecheck")
MANIFEST_FLAGS = FOLDER_FLAGS | _set("--manifest-path --project --directory")
PACKAGE_FILTERS = _set("--filter -F --workspace")
# With one of these, a runner may read some other manifest than the nearest.
OTHER_MANIFEST_FLAGS = _set("--filter -F -r --recursive -w --workspace --workspaces -f --file --if-present")

# Each job, with the words that name it in a tool, a subcommand or a script.
PURPOSES = {
    "test": _set(
        "test tests t spec specs pytest unittest jest vitest mocha rspec phpunit pest tox nox nextest ctest bats e2e "
        "cypress playwright unit verify"
    ),
    "lint": _set("lint linter eslint flake8 pylint clippy vet rubocop shellcheck stylelint oxlint golangci"),
    "format": _set("format fmt prettier black gofmt rustfmt isort"),
    "types": _set("typecheck type types tsc mypy pyright"),
    "build": _set("build compile assemble package dist tsc webpack"),
    "install": _set("install i ci sync add restore bootstrap setup deps download"),
    "generate": _set("generate gen codegen proto protoc"),
    "migrate": _set("migrate migration migrations alembic seed"),
    "serve": _set("serve server start dev up runserver"),
    "docs": _set("docs doc mkdocs sphinx"),
    "deploy": _set("deploy release publish"),
    "find": _set("find fd fdfind tree"),
    "search": _set("grep rg ag ack egrep"),
}
# One tool can stand in for another at these jobs. Two that both serve or install may serve or install anything.
INTERCHANGEABLE_AT = _set("test lint format types build docs find search")
# A script with one of these in its name is no stand-in for a script without it. Nor is one variant for another.
OTHER_JOBS = _set("reset rollback down undo revert drop clean uninstall seed prod production fix write watch update")
VARIANTS = _set("unit e2e integration staging dev ios android web api client server frontend backend")


def needs_no_run(runner: str, script: str) -> bool:
    """Whether a package runner takes the word for a script's name even without `run`."""
    if runner == "npm":
        return script in ("test", "start")
    return script not in PACKAGE_COMMANDS and not (runner == "bun" and script in ("test", "build"))


def short_form(words: list[str]) -> list[str]:
    """One spelling of a package runner's command: `npm run lint` is `npm lint`, and `npm i` is `npm install`."""
    # `bun test` is bun's own, and not the script that `bun run test` runs.
    if not words or words[0] not in PACKAGE_RUNNERS - {"bun"}:
        return words
    runner, *rest = words
    if len(rest) > 1 and rest[0] in RUN_WORDS:
        rest = rest[1:]
    return [runner, "install"] if rest == ["i"] else [runner, *rest]


def key_form(command: str) -> str:
    """A command as a recovery's key holds it. Cruder than `short_form`, but users' stores are full of it."""
    return command.replace(" run ", " ")


def prose_words() -> dict[str, str]:
    """The word classes `tool`, `program` and `subcommand`, each as words between spaces. Reads the file."""
    return {name: row["words"] for name, row in _section("prose").items()}


def programs() -> frozenset[str]:
    """The names that are sure to be programs, and not libraries. Reads the file."""
    return WITH_SUBCOMMANDS | INTERPRETERS | READ_ONLY | _set(prose_words()["program"]) | {each[0] for each in WRAPPERS}


def rivals() -> dict[str, dict[str, str]]:
    """Each family of tools that compete for one job, by its name. Reads the file."""
    return _section("rivals")


_sections: dict[str, dict[str, dict[str, str]]] = {}


def _section(name: str) -> dict[str, dict[str, str]]:
    # These take longer to load than the interpreter takes to start, and so would `functools.cache`.
    import tomllib
    from pathlib import Path

    if not _sections:
        _sections.update(tomllib.loads(Path(__file__).with_name("tools.toml").read_text(encoding="utf-8")))
    return _sections[name]
