"""What a shell command is for, apart from how it is launched."""

import re
from dataclasses import dataclass
from functools import lru_cache

from curator.base.events import Event
from curator.shell import parsing

# Words that launch the real program. A flag after one of them belongs to the launcher.
_LAUNCHERS = [
    tuple(launcher.split())
    for launcher in (
        "sudo|time|env|nice|nohup|command|exec|xvfb-run|npx|pnpx|bunx|uvx|corepack|sh|bash|zsh|uv run|uv tool run|"
        "poetry run|pipenv run|pdm run|hatch run|rye run|pixi run|conda run|pipx run|bundle exec|pnpm exec|pnpm dlx|"
        "npm exec|yarn dlx|yarn exec|bun x|mise exec|mise x|direnv exec .|dotenv|python -m|go tool|nix develop -c"
    ).split("|")
]
_FLAGS_WITH_VALUE = frozenset(
    (
        "--with --extra --group --project --python -n -p --package --filter -F -C --prefix --cwd --dir --directory "
        "--workspace -w -f --manifest-path"
    ).split()
)
RUNNERS = frozenset(
    (
        "npm pnpm yarn bun deno make just task mise rake turbo nx composer gradle mvn mix cargo go dotnet tox nox poe "
        "invoke bazel swift flutter dart sbt cabal stack zig"
    ).split()
)
_WITH_SUBCOMMANDS = RUNNERS | set(
    (
        "git gh glab docker podman docker-compose kubectl helm terraform pip uv poetry pipenv pdm conda bundle rails "
        "gem ruff prisma playwright alembic manage.py artisan aws gcloud az brew apt apt-get biome next vite cmake"
    ).split()
)
READ_ONLY = frozenset(
    (
        "ls cat head tail less more grep egrep rg ag ack find fd fdfind tree wc stat file which type whereis pwd echo "
        "printf test [ [[ diff cmp sed awk cut sort uniq tr jq yq du df ps pgrep lsof date true false sleep bat eza "
        "nl tee xargs realpath readlink dirname basename printenv dir get-content get-childitem select-string"
    ).split()
)
_READING_GIT = frozenset(("diff log show status grep blame ls-files rev-parse branch check-ignore describe").split())
_MOVES = frozenset({"cd", "pushd", "popd", "set", "set-location"})
_ALIASES = {"gradlew": "gradle", "mvnw": "mvn", "gmake": "make", "py.test": "pytest", "py": "python", "nodejs": "node"}
_VERSIONED = re.compile(r"(python|pip)[\d.]+")
_PURPOSES = {
    "test": "test tests t spec specs pytest unittest jest vitest mocha rspec phpunit "
    "pest tox nox nextest ctest bats e2e cypress playwright unit verify",
    "lint": "lint linter eslint flake8 pylint clippy vet rubocop shellcheck stylelint oxlint golangci",
    "format": "format fmt prettier black gofmt rustfmt isort",
    "types": "typecheck type types tsc mypy pyright",
    "build": "build compile assemble package dist tsc webpack",
    "install": "install i ci sync add restore bootstrap setup deps tidy download",
    "generate": "generate gen codegen proto protoc",
    "migrate": "migrate migration migrations alembic seed",
    "serve": "serve server start dev up runserver",
    "docs": "docs doc mkdocs sphinx",
    "deploy": "deploy release publish",
    "find": "find fd fdfind tree",
    "search": "grep rg ag ack egrep",
}
_PURPOSES_OF = {
    word: {p for p in _PURPOSES if word in _PURPOSES[p].split()} for word in " ".join(_PURPOSES.values()).split()
}
_NAME_WORD = re.compile(r"e2e|[A-Za-z][a-z]*+")
_SCRIPT = re.compile(r"[\w./-]+\.(?:py|js|mjs|cjs|ts|rb|php|sh|ps1)")


@dataclass(frozen=True, slots=True)
class Invocation:
    argv: tuple[str, ...]
    env: tuple[str, ...]
    # Relative to the checkout, unless it lies outside.
    directory: str
    # The program that does the work, and its subcommand or script name.
    tool: str
    action: str
    # How many words of `argv` it takes to name both.
    named_by: int
    # A pipe or an `||` follows, so the script's exit code may not be this call's.
    masked: bool

    @property
    def label(self) -> str:
        return " ".join(self.argv[: self.named_by])

    @property
    def purposes(self) -> set[str]:
        name = self.action if self.tool in RUNNERS and self.action else f"{self.tool} {self.action}"
        if self.tool in ("git", "gh", "glab"):
            return set()
        words = [word.lower() for word in _NAME_WORD.findall(name)]
        found = {purpose for word in words for purpose in _PURPOSES_OF.get(word, ())}
        if "check" in words and not found:  # it means whatever the other words leave open
            return {"lint"} if self.tool in ("ruff", "biome") else {"test", "lint", "types"}
        return found or ({"build"} if self.tool == "make" and not self.action else set())

    @property
    def only_reads(self) -> bool:
        asks_about_itself = any(word in ("--help", "-h", "--version", "help", "--list") for word in self.argv[1:])
        return asks_about_itself or self.tool in READ_ONLY or (self.tool == "git" and self.action in _READING_GIT)


def invocations(event: Event, root: str) -> tuple[Invocation, ...]:
    return _invocations(event.text, event.cwd, root)


@lru_cache(maxsize=256)
def _invocations(script: str, cwd: str, root: str) -> tuple[Invocation, ...]:
    calls, found = parsing.parse(script), []
    for call, following in zip(calls, [*calls[1:], None], strict=False):
        if call.program.lower() not in _MOVES:
            directory = relative(parsing.join_path(cwd, call.directory), root)
            if root and directory.startswith((f"{root}.", f"{root}-")):  # a worktree beside the checkout
                directory = ""
            argv = tuple(_inside(word, root, directory) for word in call.argv)
            masked = following is not None and following.joiner in ("|", "||")
            found.append(Invocation(argv, call.env, directory, *_named(argv), masked))
    return tuple(found)


def relative(path: str, root: str) -> str:
    """`path` from the top of the checkout, if it lies inside. Git Bash writes `C:` as `/c`."""
    path, root = path.replace("\\", "/"), root.replace("\\", "/").rstrip("/")
    for top in (root, f"/{root[:1].lower()}{root[2:]}") if root[1:2] == ":" else (root,):
        if top and (path == top or path.startswith(top + "/")):
            return path[len(top) + 1 :]
    return path


def _inside(word: str, root: str, directory: str) -> str:
    if not root or not word.startswith(root + "/"):
        return word
    import posixpath

    path = posixpath.relpath(word, posixpath.join(root, directory))
    return path if "/" in path else f"./{path}"


def _named(argv: tuple[str, ...]) -> tuple[str, str, int]:
    at = _after_launchers(argv)
    tool = _canonical(argv[at])
    if tool in ("python", "node", "ruby", "php", "tsx") and argv[at + 1 :] and _SCRIPT.fullmatch(argv[at + 1]):
        at += 1
        tool = _canonical(argv[at])
    if tool not in _WITH_SUBCOMMANDS:
        return tool, "", at + 1
    action = _after_flags(argv, at + 1)
    takes_two = tool == "gh" or argv[action : action + 1] in (("compose",), ("pip",), ("mod",))
    if tool in RUNNERS - {"go", "cargo", "make"} and argv[action : action + 1] in (("run",), ("run-script",)):
        action = _after_flags(argv, action + 1)
    words = [word for word in argv[action : action + 1 + takes_two] if re.fullmatch(r"[A-Za-z:][\w:.-]*", word)]
    return tool, " ".join(words), action + len(words) if words else at + 1


def _after_launchers(argv: tuple[str, ...]) -> int:
    at = 0
    for _ in range(4):
        words = (_canonical(argv[at]), *argv[at + 1 : at + 3])
        length = next((len(launcher) for launcher in _LAUNCHERS if words[: len(launcher)] == launcher), 0)
        if words[0] == "timeout":
            length = 2
        elif words[:2] in (("docker", "compose"), ("docker-compose", "exec")) and {"exec", "run"} & set(words):
            length = _after_flags(argv, at + 2 + (words[0] == "docker")) + 1 - at
        following = _after_flags(argv, at + length)
        if not length or following >= len(argv):
            break
        at = following
    return at


def _after_flags(argv: tuple[str, ...], at: int) -> int:
    while at < len(argv) and (argv[at].startswith("-") or re.match(r"[A-Z_]+=", argv[at])):
        at += 2 if argv[at] in _FLAGS_WITH_VALUE else 1
    return at


def _canonical(word: str) -> str:
    name = parsing.program_name(word).lower()
    return versioned[1] if (versioned := _VERSIONED.fullmatch(name)) else _ALIASES.get(name, name)
