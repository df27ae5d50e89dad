"""Which guards a tool call sets off. The hook and the replay share this, so that a trial shows what will happen."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from curator.base import globs
from curator.base.guard import Guard
from curator.guards import sifting
from curator.shell import parsing, tools
from curator.shell.invocations import invocation_of
from curator.shell.launches import launches
from curator.shell.parsing import Call

_SHORT_FLAGS = re.compile(r"-[A-Za-z]{1,4}")
# The word after one of these is a message or a pattern, whatever it looks like.
_BEFORE_PROSE = re.compile(r"-[a-z]{0,3}m|--(?:message|title|body|grep)")


class Watch:
    """Follows one session's calls. `has_run` holds each `unless` that has run since the last edit."""

    def __init__(self, guards: Sequence[Guard], checkout: str, has_run: Sequence[str] = ()) -> None:
        self._guards, self._checkout, self.has_run = guards, checkout, set(has_run)

    def edit(self, paths: Sequence[str]) -> dict[Guard, str]:
        """The guards that it sets off, each with the reason. A path is absolute, or from the top of the checkout."""
        inside = [parsing.relative(path, self._checkout) for path in paths]
        waiting = [each for each in self._guards if each.path and each.unless not in self.has_run]
        if not all(map(parsing.is_absolute, inside)):
            self.has_run.clear()
        return {each: path for each in waiting for path in inside if self._covers(each.path, path)}

    def run(self, script: str, folder: str) -> dict[Guard, str]:
        broken: dict[Guard, str] = {}
        for layers in launches(script) if self._may_matter(script) else ():
            self.has_run |= {each.unless for each in self._guards if _runs(layers, each.unless)}
            for guard in self._guards:
                if guard.unless not in self.has_run and _runs(layers, guard.command) and not _obeys(layers[0], guard):
                    broken.setdefault(guard, layers[0].text)
            here = parsing.join_path(folder, layers[0].directory)
            broken |= self.edit([parsing.join_path(here, path) for path in _edited_by(layers[-1])])
        return broken

    def _may_matter(self, script: str) -> bool:
        """Parsing is most of a replay's time."""
        text = sifting.searchable(script)
        if sifting.may_edit(script) and (self.has_run or any(each.path for each in self._guards)):
            return True
        commands = (command for each in self._guards for command in (each.command, each.unless) if command)
        return any(all(word in text for word in needles_of(command)) for command in commands)

    def _covers(self, pattern: str, path: str) -> bool:
        if pattern.startswith(("~/", f"{os.path.expanduser('~')}/")):
            return globs.covers(os.path.expanduser(pattern), os.path.join(self._checkout, os.path.expanduser(path)))
        return not parsing.is_absolute(path) and not path.startswith("../") and globs.covers(pattern, path)


@lru_cache(maxsize=2048)
def needles_of(command: str) -> tuple[str, ...]:
    """Text that any script which runs this command holds, once it is made searchable."""
    program, words = _trigger(command)
    may_be_spelt_otherwise = {"install", *tools.RUN_WORDS} if program in tools.PACKAGE_RUNNERS else set()
    sure = (
        word.rstrip("/") for word in words if not _SHORT_FLAGS.fullmatch(word) and word not in may_be_spelt_otherwise
    )
    return sifting.searchable(program), *(sifting.searchable(word).strip() for word in sure)


@lru_cache(maxsize=2048)
def _trigger(command: str) -> tuple[str, list[str]]:
    argv = parsing.parse(command)[0].argv
    if argv[0] in tools.SHELLS and len(argv) > 1 and not argv[1].startswith("-"):  # any shell may run that script
        argv = argv[1:]
    return parsing.program_name(argv[0]), _words(argv)


def _runs(layers: Sequence[Call], command: str) -> bool:
    if not command:
        return False
    program, wanted = _trigger(command)
    calls = (call for call in layers if program in (call.program, call.program.rstrip("0123456789.")))
    return any(_includes(program, _words(call.argv), wanted) for call in calls)


def _words(argv: Sequence[str]) -> list[str]:
    """A call's arguments, in one spelling."""
    program, words = parsing.program_name(argv[0]), [word.removeprefix("./") or word for word in argv[1:]]
    if program in tools.GIT_TOOLS:
        return [word for before, word in zip(argv, words, strict=False) if not _BEFORE_PROSE.fullmatch(before)]
    if program in tools.PACKAGE_RUNNERS and words[:1] == ["i"]:
        return ["install", *words[1:]]
    is_script = len(words) > 1 and words[0] in tools.RUN_WORDS and program in tools.PACKAGE_RUNNERS
    return words[1:] if is_script and tools.needs_no_run(program, words[1]) else words


def _includes(program: str, words: list[str], wanted: list[str]) -> bool:
    if "--help" in words or not all(_has(words, word) for word in wanted):
        return False
    if wanted and wanted[0] in words and wanted[0].isalpha() and (program == "git" or words[0] in tools.RUN_WORDS):
        # `git stash push` is no push. Only flags and their values come before a subcommand.
        earlier = words[: words.index(wanted[0])]
        return all("-" in (before[:1], word[:1]) for before, word in zip(["", *earlier], earlier, strict=False))
    return True


def _has(words: list[str], wanted: str) -> bool:
    if wanted in words:
        return True
    if _SHORT_FLAGS.fullmatch(wanted):
        return set(wanted) <= set("".join(filter(_SHORT_FLAGS.fullmatch, words)))
    if wanted.endswith("/"):
        return any(f"{word}/".startswith(wanted) for word in words)
    return wanted.startswith("--") and any(word.startswith(f"{wanted}=") for word in words)


def _obeys(call: Call, guard: Guard) -> bool:
    """Whether the call is one that the rule asks for, which the trigger happens to match too."""
    given, trigger = _said(call), _said(parsing.parse(guard.command)[0])
    for advice in guard.advised:
        calls = list(launches(advice))
        matched = [_said(layers[0]) for layers in calls if _runs(layers, guard.command)]
        if any(said <= given and not said <= trigger for said in matched):
            return True
    return False


def _said(call: Call) -> set[str]:
    return {*call.env, call.argv[0], *_words(call.argv)}


def _edited_by(call: Call) -> Iterator[str]:
    """What is written by hand. The output of a generator is not."""
    if call.program in ("cat", "echo", "printf"):
        yield from call.outputs
    elif call.program == "tee" or (call.program in ("sed", "perl") and invocation_of(call).edits_files):
        operands = [word for word in call.argv[1:] if word and not word.startswith("-")]
        yield from operands if call.program == "tee" else operands[1:]
