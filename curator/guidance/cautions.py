"""What a reviewer should know before a rule is written."""

import os
import posixpath
from collections.abc import Iterator, Sequence

from curator.base import checkout
from curator.guidance import discovery, generators, manifests, references, routing
from curator.guidance.index import Guidance, GuidanceFile
from curator.hosts.base import Host, Loading, titles
from curator.language.mentions import recommended


def about_file(guidance: Guidance, file: GuidanceFile, after: bytes, end: int) -> Iterator[str]:
    """`end` is the byte at which the new text ends."""
    if made := generators.made_from(guidance, file):
        yield f"{made[0]} is generated from {file.target}. Run its generator afterwards."
    elif file.kind not in ("page", "personal") and (hosts := guidance.unloaded_by(file.target)):
        why = guidance.obstacle(hosts[0], file.target) or "`curator doctor` says why."
        yield f"{file.target} is not loaded by {titles(hosts)}. {why}"
    for host in guidance.hosts:
        is_its_own = file.kind == "personal" and file.target == checkout.shown(host.personal_file())
        if is_its_own and (obstacle := guidance.obstacle(host, file.target)):
            yield f"{host.title} does not load {file.target}. {obstacle}"
        if is_cut(guidance, host, file.target, end):
            yield f"The rule lands past the {host.guidance_limit(guidance.root):,} bytes that {host.title} reads."
    lines, budget = after.count(b"\n"), guidance.layout.line_budget
    if lines > budget and file.target == routing.main_file(guidance):
        remedy = "`curator audit` proposes what to move."
        yield f"{file.target} will have {lines} lines, and its budget is {budget}. {remedy}"
    if generators.is_generated(guidance, file):
        source = generators.source_of(guidance, file) or generators.source_folder(guidance, file)
        origin = f"is generated from {source}" if source else "says that it is generated"
        yield f"{file.target} {origin}, so the rule may be overwritten."


def is_cut(guidance: Guidance, host: Host, target: str, end: int) -> bool:
    """Whether the host loads a file, and stops reading it before byte `end`."""
    if discovery.kind_of(target) not in ("agents", "page") or guidance.loading(host, target) is Loading.NEVER:
        return False
    limit = host.guidance_limit(guidance.root)
    return limit is not None and host.loaded_before(guidance.root, target) + end > limit


def missing_names(
    guidance: Guidance, file: GuidanceFile, text: str, paths: Sequence[str], learned_on: str
) -> Iterator[str]:
    """The scripts and paths that a rule names, and that this checkout lacks."""
    if file.kind == "personal":
        return
    for name in _missing(guidance, file, text, paths):
        if not learned_on:
            yield f"This checkout has no {name}."
        elif learned_on == guidance.branch:
            yield f"This checkout has no {name}. It was learned on this branch, {learned_on}."
        else:
            yield f"This checkout has no {name}. It was learned on the branch {learned_on}."


def _missing(guidance: Guidance, file: GuidanceFile, text: str, paths: Sequence[str]) -> Iterator[str]:
    folders = list(dict.fromkeys([*(p for p in paths if p.endswith("/")), discovery.folder_of(file.target), ""]))
    for span in recommended(text) if "`" in text else ():
        for script in references.scripts_in(span):
            known = [guidance.scripts_of(posixpath.join(f, script.folder), script.runner) for f in folders]
            is_lacking = any(known) and not any(manifests.defines(names, script.name) for names in known)
            if is_lacking and not script.runner.task_folders:
                yield f"{script.runner.noun} `{script.name}`"
        for path in references.paths_in(span):
            is_there = any(os.path.lexists(guidance.root / posixpath.join(folder, path)) for folder in folders)
            if not is_there and not references.is_generated(path):
                yield f"`{path}`"
