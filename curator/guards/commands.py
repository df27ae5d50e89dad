"""Whether a call is the command that a trigger names."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from curator.base.guard import Guard
from curator.guards import sifting
from curator.shell import parsing, tools
from curator.shell.launches import launches
from curator.shell.parsing import Call

_SHORT_FLAGS = re.compile(r"-[A-Za-z]{1,4}")
_BEFORE_A_MESSAGE = re.compile(r"-[a-z]{0,3}m|--message")


class _Trigger(NamedTuple):
    program: str
    words: list[str]
    env: tuple[str, ...]


def runs(layers: Sequence[Call], command: str) -> bool:
    """`layers` are a call and what it launches."""
    if not command:
        return False
    trigger = _trigger(command)
    is_set = all(any(each in (*call.env, *call.argv) for call in layers) for each in trigger.env)
    return is_set and any(_is_named(call, trigger.program) and _includes(call, trigger) for call in layers)


def obeys(call: Call, guard: Guard) -> bool:
    """Whether the call is one that the rule asks for, which the trigger happens to match too."""
    given, trigger = _said(call), _said(parsing.parse(guard.command)[0])
    advised = (layers for advice in guard.advised for layers in launches(advice) if runs(layers, guard.command))
    return any((said := _said(layers[0])) <= given and not said <= trigger for layers in advised)


@lru_cache(maxsize=2048)
def needles_of(command: str) -> tuple[str, ...]:
    """Text that any script which runs this command holds, once it is made searchable."""
    program, words, _ = _trigger(command)
    may_be_spelt_otherwise = {"install", *tools.RUN_WORDS} if program in tools.PACKAGE_RUNNERS else set()
    sure = (word for word in words if not _SHORT_FLAGS.fullmatch(word) and word not in may_be_spelt_otherwise)
    return sifting.searchable(program), *(sifting.searchable(part).strip() for word in sure for part in word.split("="))


@lru_cache(maxsize=2048)
def _trigger(command: str) -> _Trigger:
    call = parsing.parse(command)[0]
    argv = call.argv
    if argv[0] in tools.SHELLS and len(argv) > 1 and not argv[1].startswith("-"):  # any shell may run that script
        argv = argv[1:]
    return _Trigger(parsing.program_name(argv[0]), _words(argv), call.env)


def _is_named(call: Call, program: str) -> bool:
    """With or without a version, as in `pip3` and `jest@29`."""
    return program in (call.program, call.program.rstrip("0123456789."), call.program.partition("@")[0])


def _words(argv: Sequence[str]) -> list[str]:
    """A call's arguments, in one spelling."""
    program = parsing.program_name(argv[0])
    words = ["." if word == "./" else word.removeprefix("./") for word in argv[1:]]
    if program in tools.GIT_TOOLS:
        words = [word for before, word in zip(argv, words, strict=False) if not _BEFORE_A_MESSAGE.fullmatch(before)]
    if program in tools.PACKAGE_RUNNERS and "i" in words and _is_the_subcommand(words, "i"):
        words[words.index("i")] = "install"
    if program in tools.PACKAGE_RUNNERS and len(words) > 1 and words[0] in tools.RUN_WORDS:
        return words[1:] if tools.needs_no_run(program, words[1]) else words
    for name in (program, *(f"{program} {word}" for word in words[:5])):
        if same := tools.SAME_FLAGS.get(name):
            return [same.get(flag, flag) for word in words for flag in _single_flags(word)]
    return words


def _single_flags(word: str) -> list[str]:
    return [f"-{letter}" for letter in word[1:]] if _SHORT_FLAGS.fullmatch(word) else [word]


def _includes(call: Call, trigger: _Trigger) -> bool:
    program, wanted, words = trigger.program, trigger.words, _words(call.argv)
    if "--help" in words or (words[-1:] == ["-h"] and program in tools.WITH_SUBCOMMANDS):
        return False
    words = [
        word for before, word in zip(["", *words], words, strict=False) if not _is_text(call, before, word, wanted)
    ]
    if not all(_has(words, word) for word in wanted):
        return False
    if not wanted or wanted[0] not in words or wanted[0].startswith("-"):
        return True
    if program == "git" or (program in tools.PACKAGE_RUNNERS and words[0] not in tools.BEFORE_A_SUBCOMMAND):
        return _is_the_subcommand(words, wanted[0])
    # What follows `docker exec` is another program's.
    return program not in tools.CONTAINER_TOOLS or not {"exec", "run"} & set(words[: words.index(wanted[0])])


def _is_text(call: Call, before: str, word: str, wanted: list[str]) -> bool:
    """What is quoted after some other flag is a title, a pattern or the like."""
    is_quoted = f'"{word}"' in call.text or f"'{word}'" in call.text
    return is_quoted and before.startswith("-") and not word.startswith("-") and not _has(wanted, before)


def _is_the_subcommand(words: list[str], word: str) -> bool:
    """`git stash push` is no push. Only flags and their values come before a subcommand."""
    earlier = words[: words.index(word)]
    takes_a_value = [False, *(each.startswith("-") and "=" not in each and "--no-" not in each for each in earlier)]
    return all(each.startswith("-") or is_value for each, is_value in zip(earlier, takes_a_value, strict=False))


def _has(words: list[str], wanted: str) -> bool:
    if wanted in words or any(wanted in word.split("=", 1) for word in words if word.startswith("--")):
        return True
    if _SHORT_FLAGS.fullmatch(wanted):
        return set(wanted) <= set("".join(filter(_SHORT_FLAGS.fullmatch, words)))
    if wanted.startswith("--") and "=" in wanted:
        return wanted in map("=".join, pairwise(words))
    return wanted.endswith("/") and wanted not in ("/", "~/") and any(f"{word}/".startswith(wanted) for word in words)


def _said(call: Call) -> set[str]:
    return {*call.env, call.argv[0], *_words(call.argv)}
