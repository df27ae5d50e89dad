"""What a call is: the tool and the script behind its wrappers, and what they are for."""

import re
from dataclasses import dataclass
from itertools import takewhile

from curator.shell import tools
from curator.shell.parsing import Call, is_absolute, program_name

_VERSIONED = re.compile(r"(python|pip)[\d.]+")
_NAME_WORD = re.compile(r"e2e|[A-Za-z][a-z]*+")
_SCRIPT_FILE = re.compile(r"[\w./-]+\.(?:py|js|mjs|cjs|ts|rb|php|sh|ps1)")
_SUBCOMMAND = re.compile(r"[a-z][a-z:-]*")
_INSTALLED = re.compile(r"(?:node_modules|vendor|v?env)[/\\]")
_NESTED_WRAPPERS = 4


@dataclass(frozen=True, slots=True)
class Invocation:
    argv: tuple[str, ...]
    env: tuple[str, ...]
    directory: str
    outputs: tuple[str, ...]
    # The program that does the work, and its subcommand or script name.
    tool: str
    action: str
    # How many words of `argv` it takes to name both.
    named_by: int
    # The script's exit code may not be this call's, as before `| tail`, `|| true` or `; echo`.
    masked: bool

    @property
    def name(self) -> tuple[str, ...]:
        return self.argv[: self.named_by]

    @property
    def arguments(self) -> tuple[str, ...]:
        return self.argv[self.named_by :]

    @property
    def subcommand(self) -> str:
        """Its action or, for a program that is in no table, a first argument that reads like one."""
        first = _word_at(self.argv, self.named_by)
        is_own_word = not self.only_reads and self.tool not in tools.INTERPRETERS and _SUBCOMMAND.fullmatch(first)
        return self.action or (first if is_own_word else "")

    @property
    def is_projects_own(self) -> bool:
        """Whether it runs a script or a target that the project defines."""
        if self.tool in tools.SCRIPT_RUNNERS:
            is_named = self.tool not in tools.PACKAGE_RUNNERS or not tools.RUN_WORDS.isdisjoint(self.name)
            return bool(self.action or self.tool == "make") and (is_named or tools.needs_no_run(self.tool, self.action))
        program = self.argv[self.named_by - len(self.action.split()) - 1]
        is_installed = is_absolute(program) or _INSTALLED.search(program)
        return not is_installed and ("/" in program or bool(_SCRIPT_FILE.fullmatch(program)))

    @property
    def purposes(self) -> set[str]:
        """Keys of `tools.PURPOSES`."""
        if self.tool in tools.GIT_TOOLS:
            return set()
        name = self.action if self.tool in tools.RUNNERS and self.action else f"{self.tool} {self.action}"
        words = {word.lower() for word in _NAME_WORD.findall(name)}
        found = {purpose for purpose, names in tools.PURPOSES.items() if names & words}
        if "check" in words and not found:  # it means whatever the other words leave open
            return {"lint"} if self.tool in ("ruff", "biome") else {"test", "lint", "types"}
        return {"build"} if self.tool == "make" and not self.action else found

    @property
    def only_reads(self) -> bool:
        if self.tool in tools.READ_ONLY or (self.tool == "git" and self.action in tools.READ_ONLY_GIT):
            return True
        return any(word in ("--help", "-h", "--version", "help", "--list") for word in self.argv[1:])

    @property
    def edits_files(self) -> bool:
        """Output that goes to an absolute path, such as /dev/null, or that a working tool prints, is no edit."""
        if self.tool in ("cat", "echo", "printf"):
            return any(not path.startswith("/") for path in self.outputs)
        # `xargs` and `find` run an editor too, so it may stand anywhere.
        for at, word in enumerate(self.argv):
            if word in ("sed", "perl"):
                flags = takewhile(lambda each: each.startswith("-"), self.argv[at + 1 :])
                return any(re.match(r"-p?i\b", flag) for flag in flags)
        applies_a_patch = self.tool == "apply_patch" or (self.tool, self.action) == ("git", "apply")
        return applies_a_patch or self.argv[1:3] == ("pkg", "set")


def invocation_of(call: Call, masked: bool = False) -> Invocation:
    return Invocation(call.argv, call.env, call.directory, call.outputs, *_named(call.argv), masked)


def is_another_job(script: str, instead_of: str) -> bool:
    """`deploy:prod` does more than `deploy`, and `test:e2e` something other than `test:unit`."""
    ours, theirs = (set(re.split(r"[\s:_.-]", name)) for name in (script, instead_of))
    gained, lost = ours - theirs, theirs - ours
    if gained & tools.OTHER_JOBS and not lost & tools.OTHER_JOBS:
        return True
    if lost & (tools.OTHER_JOBS | tools.VARIANTS - {"unit"}) and not gained:  # it does less
        return True
    return bool(gained & tools.VARIANTS and lost & tools.VARIANTS)


def _named(argv: tuple[str, ...]) -> tuple[str, str, int]:
    at = _after_wrappers(argv)
    if _tool(argv[at]) in tools.INTERPRETERS and _SCRIPT_FILE.fullmatch(_word_at(argv, at + 1)):
        at += 1
    tool = _tool(argv[at])
    if tool not in tools.WITH_SUBCOMMANDS:
        return tool, "", at + 1
    action = _after_flags(argv, at + 1)
    length = 2 if tool == "gh" or _word_at(argv, action) in ("compose", "pip", "mod") else 1
    if tool in tools.RUNNERS - tools.RUN_IS_A_JOB and _word_at(argv, action) in tools.RUN_WORDS:
        action = _after_flags(argv, action + 1)
    words = [word for word in argv[action : action + length] if re.fullmatch(r"[A-Za-z:][\w:.-]*", word)]
    return tool, " ".join(words), action + len(words) if words else at + 1


def _after_wrappers(argv: tuple[str, ...]) -> int:
    at = 0
    for _ in range(_NESTED_WRAPPERS):
        words = (_tool(argv[at]), *argv[at + 1 : at + 3])
        length = next((len(wrapper) for wrapper in tools.WRAPPERS if words[: len(wrapper)] == wrapper), 0)
        if words[0] == "timeout":
            length = 2
        elif words[:2] in (("docker", "compose"), ("docker-compose", "exec")) and {"exec", "run"} & set(words):
            service = _after_flags(argv, at + (3 if words[0] == "docker" else 2))
            length = service + 1 - at
        following = _after_flags(argv, at + length)
        if not length or following >= len(argv):
            break
        at = following
    return at


def _after_flags(argv: tuple[str, ...], at: int) -> int:
    while re.match(r"-|[A-Z_]+=", _word_at(argv, at)):
        at += 2 if argv[at] in tools.FLAGS_WITH_VALUE else 1
    return at


def _word_at(argv: tuple[str, ...], at: int) -> str:
    return argv[at] if at < len(argv) else ""


def _tool(word: str) -> str:
    name = program_name(word).lower()
    versioned = _VERSIONED.fullmatch(name)
    return versioned[1] if versioned else tools.ALIASES.get(name, name)
