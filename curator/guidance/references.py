"""The paths, package scripts and make targets that a code span names."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from curator.base.limits import GUIDANCE_BYTES
from curator.shell import parsing

_PATH = re.compile(r"(?:\./)?\.?[A-Za-z_][\w.-]{0,100}+(?:/[\w.][\w.-]{0,100}+){0,20}+/?")
_EXTENSIONS = frozenset(
    (
        "py pyi js jsx mjs cjs ts tsx mts json jsonc yaml yml toml md mdx rst txt sh bash ps1 go rs rb java kt cs "
        "csproj sln c h cc cpp hpp swift php ex exs lua sql proto css scss html vue svelte xml ini cfg conf tf nix "
        "gradle"
    ).split()
)
_GENERATED = frozenset(
    (
        "dist build out target bin obj coverage node_modules vendor venv .venv .env tmp temp logs .cache __pycache__ "
        ".next .git .tox generated gen artifacts htmlcov site-packages"
    ).split()
)
_PLACEHOLDER = re.compile(
    r"(?:^|[/._-])(?:foo|bar|baz|xxx+|xyz|my|your|some|example|sample|name|path/to|file|filename|x|yyyy|nnn+)(?:$|[/._-])",
    re.IGNORECASE,
)
_CAMEL_PLACEHOLDER = re.compile(r"\b(?:My|Your|Foo|Some|New|Example)[A-Z]|[a-z]Name\b|XX|\.\.\.")
_SCRIPT_NAME = re.compile(r"[A-Za-z][\w:.-]*")
_SELECTS_PACKAGE = (
    "--filter",
    "-F",
    "-r",
    "--recursive",
    "-w",
    "--workspace",
    "--workspaces",
    "-f",
    "--file",
    "--if-present",
)
_FOLDER_FLAGS = ("-C", "--prefix", "--cwd", "--dir")
_PLAIN_OPTION = re.compile(r"-j\d*|-s|--silent|[A-Z_]+=.*")
_PROSE_AFTER_MAKE = frozenset("sure a an the it changes this them any no".split())
_BUILT_IN = frozenset(
    "install i add remove update up upgrade publish pack link exec dlx x init create audit version deploy ci".split()
)
_PROGRAMS = frozenset("tsc eslint prettier jest vitest vite biome playwright turbo nx tsx webpack next prisma".split())
# Without `run`, any other word may be an installed program.
_SHORTHANDS = frozenset({"test", "start", "build", "lint", "dev", "format", "typecheck"})
_MAKE_TARGETS = re.compile(r"^([^\s#=:][^#=:\n]{0,400}+)::?(?!=)", re.MULTILINE)
_MAKE_RULES = re.compile(rf"{_MAKE_TARGETS.pattern}.*+((?:\n\t.*+)*+)", re.MULTILINE)
_MAKE_IS_OPEN = re.compile(
    r"^(?:-?s?include\s|[^\s#=:]{0,200}?%[^\s=:./]{0,40}:|\.DEFAULT:|\$[({][^=\n]{0,200}:(?!=)|\$\((?:eval|foreach))",
    re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Script:
    manifest: str
    name: str
    # Where the command itself says that it runs.
    folder: str = ""
    # False where the word may equally be an installed program, as in `pnpm vitest`.
    is_certain: bool = True

    @property
    def noun(self) -> str:
        return "make target" if self.manifest == "Makefile" else "package script"


def paths_in(span: str) -> list[str]:
    """The relative paths in a span that is one, or in which one is run."""
    words = span.split()
    if len(words) > 1:
        runs_file = words[0] in ("sh", "bash", "python", "python3", "node", "source", "pwsh", "tsx", "ruby")
        words = words[1:2] if runs_file else words[:1] if "/" in words[0] and "." in words[0] else []
    paths = [re.sub(r"(?::\d+(?:-\d+)?|#.*|::.*)$", "", word) for word in words]
    return [path.removeprefix("./") for path in paths if _is_path(path)]


def possible_paths_in(span: str) -> list[str]:
    """Every word that could be a relative path, be it an argument, a bare name or a placeholder."""
    words = [re.sub(r"(?::\d+(?:-\d+)?|#.*|::.*)$", "", word.strip("\"'")) for word in span.split()[:40]]
    marks = "/" if len(words) > 1 else "/."
    found = (word for word in words if any(mark in word for mark in marks) and _PATH.fullmatch(word.lstrip("./")))
    return [word.removeprefix("./") for word in found if not word.startswith("/")]


def _is_path(word: str) -> bool:
    if "/" not in word or not _PATH.fullmatch(word) or is_placeholder(word):
        return False
    is_host = re.match(r"[\w.-]+\.(?:com|org|io|net|dev|in|ai|co)/", word)
    return not is_host and (word.endswith("/") or word.rpartition(".")[2] in _EXTENSIONS or word.startswith("./"))


def is_placeholder(word: str) -> bool:
    return bool(_PLACEHOLDER.search(word) or _CAMEL_PLACEHOLDER.search(word))


def is_generated(path: str) -> bool:
    return not _GENERATED.isdisjoint(path.split("/")) or ".local" in path


def scripts_in(span: str) -> list[Script]:
    return [script for script in possible_scripts_in(span) if script.is_certain]


def possible_scripts_in(span: str) -> list[Script]:
    if not re.search(r"\b(?:make|npm|pnpm|yarn|bun)\s", span):
        return []
    return [script for call in parsing.parse(span) for script in _scripts(call) if not is_placeholder(script.name)]


def _scripts(call: parsing.Call) -> list[Script]:
    words, folder = list(call.argv[1:]), call.directory
    if any(word.partition("=")[0] in _SELECTS_PACKAGE for word in words):
        return []
    if len(words) > 2 and words[0] in _FOLDER_FLAGS:
        folder, words = parsing.join_path(folder, words[1]), words[2:]
    if parsing.is_absolute(folder) or re.search(r"[<{*]", folder + call.text):
        return []
    words = [word for word in words if not _PLAIN_OPTION.fullmatch(word)]
    if call.program == "make":
        names = [] if not words or words[0] in _PROSE_AFTER_MAKE else list(takewhile(_is_script_name, words))
        return [Script("Makefile", name, folder) for name in names]
    if call.program not in ("npm", "pnpm", "yarn", "bun") or not words:
        return []
    says_run = words[0] in ("run", "run-script")
    name = "".join(words[1:2]) if says_run else words[0]
    is_own = name not in ("test", "start") if call.program == "npm" else name in _BUILT_IN
    if not _is_script_name(name) or (
        not says_run and (is_own or (call.program == "bun" and name in ("test", "build")))
    ):
        return []
    is_program = call.program in ("yarn", "bun") and name in _PROGRAMS
    return [Script("package.json", name, folder, (says_run and not is_program) or ":" in name or name in _SHORTHANDS)]


def _is_script_name(word: str) -> bool:
    is_file = word.rpartition(".")[2] in _EXTENSIONS - {word}
    return bool(_SCRIPT_NAME.fullmatch(word)) and not is_file and not word.endswith((":", "."))


def recipes_in(manifest: str, text: str) -> dict[str, str]:
    """What each script or target of a manifest runs."""
    if not manifest.endswith(".json"):
        return {name: recipe.strip() for names, recipe in _MAKE_RULES.findall(text) for name in names.split()}
    try:
        return {name: str(recipe) for name, recipe in json.loads(text)["scripts"].items()}
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError):
        return {}


def scripts_of(folder: Path, manifest: str) -> frozenset[str] | None:
    """None where there is no manifest, or one whose names cannot all be known."""
    path = folder / manifest
    try:
        status = path.stat()
    except OSError:
        return None
    return _names_in(path, status.st_mtime_ns) if status.st_size <= GUIDANCE_BYTES and path.is_file() else None


@lru_cache(maxsize=512)
def _names_in(path: Path, _version: int) -> frozenset[str] | None:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        if path.name == "package.json":
            return frozenset(json.loads(text).get("scripts") or ())
    except (OSError, ValueError, AttributeError, TypeError, RecursionError):
        return None
    return None if _MAKE_IS_OPEN.search(text) else frozenset(" ".join(_MAKE_TARGETS.findall(text)).split())
