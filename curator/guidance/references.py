"""The paths, scripts and tasks that a code span names."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from curator.guidance.manifests import MAKE, PACKAGE, TASK_RUNNERS, Runner
from curator.shell import parsing, tools
from curator.shell.invocations import invocation_of

_PATH = re.compile(r"(?:\./)?\.?[A-Za-z_][\w.-]{0,100}+(?:/[\w.][\w.-]{0,100}+){0,20}+/?")
_EXTENSIONS = frozenset(
    "py pyi js jsx mjs cjs ts tsx mts json jsonc yaml yml toml md mdx rst txt sh bash ps1 go rs rb java kt cs csproj "
    "sln c h cc cpp hpp swift php ex exs lua sql proto css scss html vue svelte xml ini cfg conf tf nix gradle".split()
)
_GENERATED = frozenset(
    "dist build out target bin obj coverage node_modules vendor venv .venv .env tmp temp logs .cache __pycache__ "
    ".next .git .tox generated gen artifacts htmlcov site-packages".split()
)
_PLACEHOLDER = re.compile(
    r"(?:^|[/._-])(?:foo|bar|baz|xxx+|xyz|my|your|some|example|sample|name|path/to|file|filename|x|yyyy|nnn+)(?:$|[/._-])",
    re.IGNORECASE,
)
_CAMEL_PLACEHOLDER = re.compile(r"\b(?:My|Your|Foo|Some|New|Example)[A-Z]|[a-z]Name\b|XX|\.\.\.")
_OPTION_NAME = re.compile(r"^--[\w-]+=")
_GLOB_END = re.compile(r"/\*\S*$")
_PLACE_IN_FILE = re.compile(r"(?::\d+(?:-\d+)?|#.*|::.*)$")
_SCRIPT_NAME = re.compile(r"[A-Za-z][\w:.-]*")
_PROSE_AFTER_MAKE = frozenset("sure a an the it changes this them any no".split())


class Script(NamedTuple):
    runner: Runner
    name: str
    # Where the command itself says that it runs.
    folder: str = ""
    # False where the word may equally be an installed program, as in `pnpm vitest`.
    is_certain: bool = True


def paths_in(span: str) -> list[str]:
    """The relative paths in a span that is one, or in which one is run."""
    words = span.split()
    if len(words) > 1 and words[0].removesuffix("3") in {*tools.SHELLS, *tools.INTERPRETERS, "source"}:
        words = words[1:2]
    elif len(words) > 1:
        words = words[:1] if "." in words[0] else []
    paths = [_PLACE_IN_FILE.sub("", word) for word in words]
    return [path.removeprefix("./") for path in paths if _is_path(path)]


def is_a_file_name(word: str) -> bool:
    return "." in word[1:] and word.rpartition(".")[2] in _EXTENSIONS and not is_placeholder(word)


def possible_paths_in(span: str) -> list[str]:
    """Every word that could be a relative path, be it an argument, a glob's folder or a bare name."""
    given = (_OPTION_NAME.sub("", word).strip("\"'") for word in span.split()[:40])
    words = [_GLOB_END.sub("/", _PLACE_IN_FILE.sub("", word)) for word in given]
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
    return [script for call in parsing.parse(span) for script in scripts_run_by(call) if script.is_certain]


def scripts_run_by(call: parsing.Call) -> list[Script]:
    """None behind a wrapper, which may run it in a container or on some other project."""
    if call.program in TASK_RUNNERS:
        return _task_run_by(call)
    flags = {word.partition("=")[0] for word in call.argv}
    if call.program not in {"make", *tools.PACKAGE_RUNNERS} or flags & tools.OTHER_MANIFEST_FLAGS:
        return []
    invocation, folder = invocation_of(call), call.directory
    for flag, value in pairwise(call.argv):
        if flag in tools.FOLDER_FLAGS:
            folder = parsing.join_path(folder, value)
    tool, name = invocation.tool, invocation.action
    if tool != call.program or parsing.is_absolute(folder) or re.search(r"[<{*]", folder + call.text):
        return []
    if tool == "make":
        words = [name, *(word for word in invocation.arguments if "=" not in word)]
        targets = [] if name in _PROSE_AFTER_MAKE else takewhile(_is_script_name, words)
        return [Script(MAKE, target, folder) for target in targets if not is_placeholder(target)]
    says_run = not tools.RUN_WORDS.isdisjoint(invocation.name)
    if not _is_script_name(name) or is_placeholder(name) or not (says_run or tools.needs_no_run(tool, name)):
        return []
    may_be_a_program = not says_run or (tool in ("yarn", "bun") and name in tools.PACKAGE_PROGRAMS)
    return [Script(PACKAGE, name, folder, not may_be_a_program or ":" in name or name in tools.USUAL_SCRIPTS)]


def _task_run_by(call: parsing.Call) -> list[Script]:
    """None after a flag, which may name another manifest. What follows a task's name is its arguments."""
    words = call.argv[1:]
    says_run = call.program != "mise" or words[:1] in (("run",), ("r",))
    name = next(iter(words[1:] if says_run and call.program == "mise" else words), "")
    is_plain = _is_script_name(name) and not is_placeholder(name) and name not in _PROSE_AFTER_MAKE
    if (
        not is_plain
        or parsing.is_absolute(call.directory)
        or re.search(r"[<{*]", call.directory + call.text.partition(name)[2][:1])
    ):
        return []
    return [Script(TASK_RUNNERS[call.program], name, call.directory, is_certain=says_run)]


def _is_script_name(word: str) -> bool:
    is_file = "." in word and word.rpartition(".")[2] in _EXTENSIONS
    return bool(_SCRIPT_NAME.fullmatch(word)) and not is_file and not word.endswith((":", "."))
