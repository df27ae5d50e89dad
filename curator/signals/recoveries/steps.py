"""Which of the calls between a failure and its recovery supplied what was lacking."""

import re
from collections.abc import Sequence

from curator.shell import tools
from curator.shell.invocations import Invocation
from curator.signals.recoveries.failures import Failure, Lack

_SUPPLIED_BY = {
    "install": {Lack.CODE},
    "build": {Lack.CODE},
    "generate": {Lack.CODE},
    "migrate": {Lack.DATA},
    "serve": {Lack.SERVICE, Lack.DATA},
}
_SUPPLIED_BY_NAME = {
    "init|prepare": set(Lack),
    "submodule": {Lack.CODE},
    "db|createdb|fixtures?": {Lack.DATA, Lack.SERVICE},
    "services?": {Lack.SERVICE},
    "env|nvm": {Lack.SETTING, Lack.CODE},
}
# The names of variables that can supply each lack. One that skips the work supplies nothing.
_VARIABLES = {
    Lack.CODE: "PATH$",
    Lack.SETTING: "^(?!.*(?:SKIP|DISABLE|IGNORE))",
    **dict.fromkeys((Lack.SERVICE, Lack.DATA), "UR[LI]|DSN|HOST|PORT"),
}
_TEMPLATE = re.compile(r"example|sample|template|\.dist$|\.env")
_OF_THE_PROJECT = frozenset({"-r", "-e", "--extra", "--group", "--filter"})


def curing(failure: Failure, steps: Sequence[Invocation]) -> list[Invocation]:
    return [step for step in steps if not step.only_reads and _cures(step, failure)]


def is_plain_install(step: Invocation) -> bool:
    return step.purposes == {"install"} and not step.is_projects_own and step.tool != "playwright"


def explains(setting: str, failure: Failure) -> bool:
    """Whether setting a variable, given as NAME=value, can be what put the error right."""
    supplies = _VARIABLES.get(failure.lack)
    return failure.names(setting) or bool(supplies and re.search(supplies, setting.partition("=")[0]))


def _cures(step: Invocation, failure: Failure) -> bool:
    if step.tool == "export":
        return any(explains(setting, failure) for setting in step.argv[1:])
    supplied = set() if adds_a_package(step) else _supplied_by(step)
    is_asked_for = failure.lack == Lack.STEP and any(map(failure.names, step.action.split() or [step.tool]))
    return bool(failure.lack and supplied) and (failure.lack in supplied or is_asked_for)


def _supplied_by(step: Invocation) -> set[Lack]:
    if step.tool in tools.PREPARE_SHELL:
        return {Lack.CODE, Lack.SETTING}
    if step.tool == "cp":
        return {Lack.SETTING} if any(map(_TEMPLATE.search, step.argv)) else set()
    name = re.sub(r"[_:]", " ", f"{step.tool} {step.action}")
    named = [lacks for words, lacks in _SUPPLIED_BY_NAME.items() if re.search(rf"\b(?:{words})\b", name)]
    return set().union(*named, *(_SUPPLIED_BY.get(purpose, ()) for purpose in step.purposes))


def adds_a_package(step: Invocation) -> bool:
    operands = [word for word in step.arguments if not word.startswith("-")]
    is_named = is_plain_install(step) and bool(operands) and _OF_THE_PROJECT.isdisjoint(step.argv)
    return is_named or (step.tool in tools.SYSTEM_INSTALLERS and "install" in step.purposes)
