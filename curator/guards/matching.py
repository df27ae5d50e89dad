"""Which guards a tool call sets off. The hook and the replay share this, so that a trial shows what will happen."""

import os
import re
from collections.abc import Sequence

from curator.base import globs
from curator.base.guard import Guard
from curator.guards import sifting
from curator.guards.commands import needles_of, obeys, runs
from curator.shell import parsing
from curator.shell.launches import launches
from curator.shell.parsing import Call

_PRINTERS = ("cat", "echo", "printf")
_IN_PLACE = re.compile(r"-[\dEalnprsuwz]*i|--in-place")


class Watch:
    """Follows one session's calls. `has_run` holds each awaited command that has run since the last edit."""

    def __init__(self, guards: Sequence[Guard], checkout: str, has_run: Sequence[str] = ()) -> None:
        self._guards, self._checkout, self.has_run = guards, checkout, set(has_run)

    def edit(self, paths: Sequence[str]) -> dict[Guard, str]:
        """The guards that it sets off, each with the reason. A path is absolute, or from the top of the checkout."""
        inside = [parsing.relative(path, self._checkout) for path in paths]
        waiting = [each for each in self._guards if each.path and each.unless not in self.has_run]
        if any(not parsing.is_absolute(path) and not path.startswith(".git/") for path in inside):
            self.has_run.clear()
        return {each: path for each in waiting for path in inside if self._covers(each.path, path)}

    def run(self, script: str, folder: str) -> dict[Guard, str]:
        broken: dict[Guard, str] = {}
        earlier = ""
        for layers in launches(script) if self._may_matter(script) else ():
            self.has_run |= {command for each in self._guards for command in each.awaited if runs(layers, command)}
            for guard in self._guards:
                if guard.unless not in self.has_run and runs(layers, guard.command) and not obeys(layers[0], guard):
                    broken.setdefault(guard, layers[0].text)
            if edited := _edited_by(layers[-1], earlier):
                here = parsing.join_path(folder, layers[0].directory)
                broken |= self.edit([parsing.join_path(here, path) for path in edited])
            earlier = layers[-1].program
        return broken

    def _may_matter(self, script: str) -> bool:
        """Parsing is most of a replay's time."""
        if sifting.may_edit(script) and (self.has_run or any(each.path for each in self._guards)):
            return True
        text = sifting.searchable(script)
        commands = (command for each in self._guards for command in (each.command, *each.awaited) if command)
        return any(all(word in text for word in needles_of(command)) for command in commands)

    def _covers(self, pattern: str, path: str) -> bool:
        if pattern.startswith(("~/", f"{os.path.expanduser('~')}/")):
            return globs.covers(os.path.expanduser(pattern), os.path.join(self._checkout, os.path.expanduser(path)))
        return not parsing.is_absolute(path) and not path.startswith("../") and globs.covers(pattern, path)


def _edited_by(call: Call, earlier_program: str) -> Sequence[str]:
    """What is written by hand. The output of a generator is not, nor is a log."""
    operands = [word for word in call.argv[1:] if word and not word.startswith("-")]
    if call.program in _PRINTERS:
        return call.outputs
    if call.program == "tee" and (call.joiner != "|" or earlier_program in _PRINTERS):
        return operands
    if call.program in ("sed", "perl") and any(map(_IN_PLACE.match, call.argv[1:])):
        return operands[1:] or ["."]  # xargs gives it the files
    return ()
