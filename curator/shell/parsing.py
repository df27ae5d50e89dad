"""Reading a shell script as the calls that it makes. Nothing is run or expanded, and no input is an error."""

import posixpath
import re
from dataclasses import dataclass, field

from curator.shell import tools
from curator.shell.words import Token, tokens

_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*+\+?=")
_ABSOLUTE = re.compile(r"[/~$]|[A-Za-z]:")
_KEYWORDS = frozenset({"if", "then", "elif", "else", "fi", "while", "until", "do", "done", "esac", "{", "}", "!"})
_HEADERS = frozenset({"for", "case", "select", "function"})
_SCRIPT_FLAG = re.compile(r"-[a-z]{0,3}c[a-z]{0,2}|-[Cc]ommand|/[Cc]")
_NESTED_SHELLS = 3
_LONGEST_PATH = 4096


@dataclass(frozen=True, slots=True)
class Call:
    """One simple command. `cd` is a call too, and `bash -c '…'` is replaced by the calls inside it."""

    # Without quotes, redirections, leading assignments or heredoc bodies. Never empty.
    argv: tuple[str, ...]
    # The leading assignments, each as "NAME=value".
    env: tuple[str, ...] = ()
    # Where an earlier `cd` leads, with forward slashes: relative to the script's start, or absolute.
    directory: str = ""
    text: str = ""
    # The operator before it: "", "&&", "||", "|" or ";", which also stands for a newline and for "&".
    joiner: str = ""
    # The files to which its standard output is redirected.
    outputs: tuple[str, ...] = ()

    @property
    def program(self) -> str:
        """The program's name, without its folder or a Windows suffix."""
        return program_name(self.argv[0])


def program_name(word: str) -> str:
    name = word.replace("\\", "/").rpartition("/")[2]
    return name[:-4] if name.lower().endswith((".exe", ".cmd", ".bat")) else name


def curator_arguments(call: Call, command: str) -> tuple[str, ...] | None:
    """The arguments with which a call runs that command of curator's. None if it does not."""
    at = call.argv.index(command) if command in call.argv[1:5] else 0
    is_run = call.program not in ("echo", "printf", "grep", "rg", "git")
    return call.argv[at + 1 :] if at and is_run and program_name(call.argv[at - 1]) == "curator" else None


def is_absolute(path: str) -> bool:
    """Whether `path` is independent of the working directory, as POSIX or Windows writes it."""
    return bool(_ABSOLUTE.match(path))


def relative(path: str, checkout: str) -> str:
    """`path` from the top of the checkout, if it lies inside. Git Bash writes `C:` as `/c`."""
    path, root = path.replace("\\", "/"), checkout.replace("\\", "/").rstrip("/")
    for top in (root, f"/{root[:1].lower()}{root[2:]}") if root[1:2] == ":" else (root,):
        if top and (path == top or path.startswith(top + "/")):
            return path[len(top) + 1 :]
    return path


def join_path(base: str, path: str) -> str:
    """Where `path` leads from `base`, with forward slashes. The starting point itself is ""."""
    path = path.replace("\\", "/")
    joined = posixpath.normpath(path if is_absolute(path) else posixpath.join(base, path))
    return "" if joined == "." else joined[:_LONGEST_PATH]


def parse(script: str) -> list[Call]:
    """The calls of `script` in order. A `$(…)` stays inside its word."""
    return _parse(script, _Place(), "", _NESTED_SHELLS)


def final_directory(script: str) -> str:
    """Where the script's own `cd` calls leave the shell."""
    place = _Place()
    _parse(script, place, "", 0)
    return place.directory


@dataclass(slots=True)
class _Place:
    directory: str = ""
    previous: str = ""
    subshells: list[str] = field(default_factory=list)

    def follow(self, argv: tuple[str, ...]) -> None:
        name = argv[0].lower()
        if name in tools.CHANGE_FOLDER:
            operands = [word for word in argv[1:] if word == "-" or not (word.startswith("-") or word == "/d")]
            target = operands[0] if operands else "~"
            there = self.previous if target == "-" else join_path(self.directory, target)
            self.directory, self.previous = there, self.directory
        elif name in tools.RESTORE_FOLDER:
            self.directory = self.previous


def _parse(script: str, place: _Place, joiner: str, depth: int) -> list[Call]:
    calls: list[Call] = []
    words: list[Token] = []
    for token in (*tokens(script), Token("operator", ";", len(script), len(script))):
        if token.kind != "operator":
            words.append(token)
            continue
        is_a_case = token.value == ")" and not place.subshells
        call = None if is_a_case else _call(script, words, place.directory, joiner)
        if call:
            inner = inner_script(call) if depth else None
            calls += [call] if inner is None else _parse(inner, _Place(place.directory), joiner, depth - 1)
            place.follow(call.argv)
            joiner = ";"
        if token.value == "(":
            place.subshells.append(place.directory)
        elif token.value == ")" and place.subshells:
            place.directory = place.subshells.pop()
        elif token.value in ("&&", "||", "|", "|&") and calls:
            joiner = "|" if token.value == "|&" else token.value
        words = []
    return calls


def _call(script: str, parts: list[Token], directory: str, joiner: str) -> Call | None:
    first = next((n for n, part in enumerate(parts) if script[part.start : part.end] not in _KEYWORDS), len(parts))
    words = [part for part in parts[first:] if part.kind == "word"]
    program = next((n for n, word in enumerate(words) if not _ASSIGNMENT.match(script, word.start)), None)
    if program is None or words[program].value in _HEADERS:
        return None
    values = tuple(word.value for word in words)
    text = script[parts[first].start : parts[-1].end]
    outputs = tuple(part.value for part in parts if part.kind == "output")
    return Call(values[program:], values[:program], directory, text, joiner, outputs)


def inner_script(call: Call) -> str | None:
    """What a shell is given with `-c`."""
    if len(call.argv) < 3 or call.program not in tools.SHELLS:
        return None
    for index, word in enumerate(call.argv[1:-1], 1):
        if _SCRIPT_FLAG.fullmatch(word):
            return call.argv[index + 1] if call.program.endswith("sh") else " ".join(call.argv[index + 1 :])
        if not word.startswith(("-", "/")) and word not in ("pipefail", "Bypass"):
            break
    return None
