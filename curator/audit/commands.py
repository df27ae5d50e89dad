"""Commands that guidance recommends, and that do not exist."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from curator.audit import fixes
from curator.audit.finding import Finding
from curator.audit.manifests import Manifests
from curator.audit.passages import Passage, line_of
from curator.audit.tree import Tree
from curator.guidance import references
from curator.guidance.discovery import folder_of
from curator.guidance.planning import Request
from curator.guidance.references import Script

_ELSEWHERE = re.compile(r"\b(?:if (?:\w+ ){0,4}(?:exists?|has|present|available|defined)|(?:other|another) repo)", re.I)


def missing_scripts(tree: Tree, found: Sequence[Passage]) -> Iterator[Finding]:
    manifests = Manifests(tree)
    for passage in (passage for passage in found if not _ELSEWHERE.search(passage.text)):
        for span in passage.commands:
            for script in references.possible_scripts_in(span):
                manifest = _nearest(tree, passage, script)
                # A skill is often written for any project, so its commands count only if this one had them.
                is_certain = script.is_certain and passage.file.kind != "skill"
                if manifests.lacks(manifest, script) and (is_certain or manifests.once_had(manifest, script.name)):
                    yield _finding(passage, span, script, manifest, manifests.successor(manifest, script.name))


def _nearest(tree: Tree, passage: Passage, script: Script) -> str:
    home = folder_of(passage.file.target)
    if script.folder:
        places = [posixpath.normpath(posixpath.join(top, script.folder, script.manifest)) for top in (home, "")]
        return next(filter(tree.has, places), places[0])
    while home and not tree.has(f"{home}/{script.manifest}"):
        home = posixpath.dirname(home)
    return posixpath.join(home, script.manifest)


def _finding(passage: Passage, span: str, script: Script, manifest: str, near: str) -> Finding:
    message = f"{manifest} has no {script.noun} `{script.name}`" + (f"; it has `{near}`." if near else ".")
    fix = _renamed(passage, span, script, near) if near else _dropped(passage, span, script)
    return Finding("script", passage.file.target, line_of(passage, span), message, passage.text, fix)


def _word(script: Script) -> re.Pattern[str]:
    return re.compile(rf"(\b(?:make|npm|pnpm|yarn|bun)\b[^&;|]*?) {re.escape(script.name)}(?!\S)")


def _renamed(passage: Passage, span: str, script: Script, near: str) -> Request:
    # npm runs only a few scripts without `run`.
    new = _word(script).sub(lambda match: f"{match[1]}{' run' * (match[1] == 'npm')} {near}", span)
    return fixes.corrected(passage, span, new)


def _dropped(passage: Passage, span: str, script: Script) -> Request | None:
    """The other steps of a command stay."""
    steps = span.split(" && ")
    kept = [step for step in steps if not _word(script).search(step)]
    if script.manifest == "Makefile" and len(steps) == 1 and len(references.scripts_in(span)) > 1:
        return fixes.corrected(passage, span, _word(script).sub(r"\1", span))
    if len(kept) < len(steps) and any(not step.startswith("cd ") for step in kept):
        return fixes.corrected(passage, span, " && ".join(kept))
    return None if re.search(r"[;|]", span) else fixes.without(passage, span, is_command=True)
