"""Commands that guidance recommends, and that no manifest has or that sessions show failing."""

import fnmatch
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import accumulate

from curator.audit import passages
from curator.audit.finding import FailingCommand, Finding, FindingKind
from curator.audit.passages import Passage, line_of
from curator.audit.standing import is_for_other_projects, is_of_a_skill
from curator.audit.tree import Tree
from curator.base.text import counted
from curator.guidance import references
from curator.guidance.discovery import folder_of
from curator.guidance.manifests import defines
from curator.guidance.plans import Request
from curator.shell import parsing, tools
from curator.shell.invocations import is_another_job

_ELSEWHERE = re.compile(r"\b(?:if (?:\w+ ){0,4}(?:exists?|has|present|available|defined)|(?:other|another) repo)", re.I)
_SPELLINGS = {"fmt": "format", "tests": "test", "doc": "docs", "types": "typecheck"}


def missing_scripts(tree: Tree, found: Sequence[Passage]) -> Iterator[Finding]:
    for passage in found:
        for span in () if _ELSEWHERE.search(passage.text) else passage.commands:
            for call in parsing.parse(span):
                for script in references.scripts_run_by(call):
                    manifest = _nearest(tree, passage, script)
                    if _is_missing(tree, passage, script, manifest):
                        yield _finding(tree, passage, call, script, manifest)


def _nearest(tree: Tree, passage: Passage, script: references.Script) -> str:
    home = folder_of(passage.file.target)
    if script.folder:
        folders = [posixpath.join(top, script.folder) for top in (home, "")]
    else:
        folders = [*reversed(list(accumulate(home.split("/"), posixpath.join))), ""]
    places = [posixpath.normpath(posixpath.join(folder, name)) for folder in folders for name in script.runner.places]
    return next(filter(tree.has, places), places[0] if script.folder else script.runner.places[0])


def _is_missing(tree: Tree, passage: Passage, script: references.Script, manifest: str) -> bool:
    runner, name = script.runner, script.name
    if defines(tree.recipes(runner, manifest), name) or name in tree.task_files(runner):
        return False
    if name == "start" and tree.has(posixpath.join(posixpath.dirname(manifest), "server.js")):  # npm's own default
        return False
    # The text around a command may say where to run it, so any manifest that has it will do.
    others = [] if script.folder else [each for place in runner.places for each in tree.ending_in(place)]
    others += [each for pattern in runner.additions for each in fnmatch.filter(tree.files, pattern)]
    if any(defines(tree.recipes(runner, each).keys() - {"*"}, name) for each in others):
        return False
    # A skill is often written for any project, so its commands count only if this one had them.
    is_certain = script.is_certain and not is_of_a_skill(tree, passage.file) and tree.has(manifest)
    return is_certain or bool(tree.last_recipes_with(runner, manifest, name))


def _finding(tree: Tree, passage: Passage, call: parsing.Call, script: references.Script, manifest: str) -> Finding:
    before = tree.last_recipes_with(script.runner, manifest, script.name)
    new = _successor(script.name, tree.recipes(script.runner, manifest), before)
    message = f"{manifest} has no {script.runner.noun} `{script.name}`" + (f"; it has `{new}`." if new else ".")
    fix: Request | None = None
    if new and re.search(rf"(?<![\w:-]){re.escape(new)}(?![\w:-])", " ".join(passage.code)) is None:
        needs_run = call.argv[:2] == ("npm", script.name) and not tools.needs_no_run("npm", new)
        spelt = f" run {new}" if needs_run else f" {new}"
        command = re.sub(rf" {re.escape(script.name)}(?!\S)", lambda _: spelt, call.text, count=1)
        fix = passages.corrected(passage, call.text, command)
    elif not new and len(references.scripts_run_by(call)) == 1:
        fix = passages.line_removed(passage, call.text)
    # A manual's page may tell of the projects that use this one.
    is_proven = not is_for_other_projects(tree, passage.file) and (bool(before) or passage.file.kind != "page")
    finding = Finding(FindingKind.SCRIPT, passage.file.target, line_of(passage, call.text), message, passage.text, fix)
    return replace(finding, is_proven=is_proven, subject=script.name, rename=(script.name, new) if new else None)


def _successor(name: str, now: dict[str, str], before: dict[str, str]) -> str:
    """The script that runs what this one ran, or else the only one with nearly its name."""
    # One that stood beside it is another script.
    fresh = sorted(now.keys() - before.keys())
    same = [other for other in fresh if before.get(name) and now[other] == before[name]]
    respelt = [other for other in now if _spelling(other) == _spelling(name)]
    # `test:ui` is no slip for `test:unit`, nor `uninstall` for `install`.
    close = [other for other in get_close_matches(name, fresh, 3, 0.8) if abs(len(other) - len(name)) < 2]
    slips = [other for other in close if not is_another_job(other, name)]
    return next((found[0] for found in (same, respelt, slips) if len(found) == 1), "")


def _spelling(name: str) -> str:
    """The same for `test:unit` and `unit-tests`."""
    return "".join(sorted(_SPELLINGS.get(word, word) for word in re.split(r"[:_.-]", name.lower())))


def failing_commands(found: Sequence[Passage], failing: Sequence[FailingCommand]) -> Iterator[Finding]:
    failed_calls = {known: call for known in failing for call in parsing.parse(known.command)[-1:]}
    for passage in found if failing else ():
        for span in passage.commands:
            for call in parsing.parse(span):
                for known, failed in failed_calls.items():
                    # A variable that the guidance sets may be what the failed call lacked.
                    is_same = call.argv[: len(failed.argv)] == failed.argv and not call.env
                    # That it fails in another folder is no fault of the guidance.
                    if is_same and (
                        known.fails_anywhere or failed.directory == (call.directory or passages.working_folder(passage))
                    ):
                        yield _failure_finding(passage, span, known)


def _failure_finding(passage: Passage, span: str, known: FailingCommand) -> Finding:
    message = f"`{known.command}` failed {counted(known.failures, 'time')} in sessions, and has not worked since"
    message += f"; `{known.worked_instead}` worked." if known.worked_instead else "."
    # A sentence that names the other command too is about the difference.
    names_both = any(each.split()[:2] == known.worked_instead.split()[:2] for each in passage.code if each != span)
    is_clear = known.worked_instead and known.worked_instead not in passage.text and known.command in span
    is_clear = is_clear and not names_both
    fix = passages.corrected(passage, span, span.replace(known.command, known.worked_instead, 1)) if is_clear else None
    return Finding(
        FindingKind.FAILING,
        passage.file.target,
        line_of(passage, span),
        message,
        passage.text,
        fix,
        subject=known.command,
    )
