"""Which file a rule belongs in: the narrowest that all the user's hosts load."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from curator.base import globs
from curator.guidance import discovery, generators
from curator.guidance.index import Guidance, GuidanceFile
from curator.hosts.registry import all_hosts
from curator.markdown import inline

_HEADING = re.compile(r"#{1,6}(?:\s|$)")
_MAIN_FILES = "|".join(re.escape(posixpath.basename(name)) for name in discovery.ROOT_FILES)
_POINTER = re.compile(
    rf"(?:@|\[|(?i:(?:please )?(?:see|read|refer|follow)\b|.{{0,80}}\b(?:is|are|lives?|moved) (?:in|to|at)\b))"
    rf".{{0,80}}(?:{_MAIN_FILES})"
)
_TOPIC_WORD = re.compile(r"[^\W\d_]{4,}")
_NO_TOPIC = frozenset({"docs", "guid", "agen", "read", "inde", "note", "over", "file", "with", "this", "proj"})


def route(guidance: Guidance, text: str, paths: Sequence[str], skills: Sequence[str]) -> str:
    loaded = [file for file in guidance.files if file.kind in ("agents", "scoped", "skill") and is_fit(guidance, file)]
    if skill := next((file for file in loaded if file.kind == "skill" and _is_about(file, text, skills)), None):
        return skill.target
    narrow = [file for file in loaded if paths and depth_of_cover(file, paths)]
    if narrow:
        return max(narrow, key=lambda file: depth_of_cover(file, paths)).target
    for host in all_hosts():
        own = host.guidance_names.own
        if own and host.name in text.lower() and (guidance.root / own).is_file():
            return own
    main = _with_the_closest(guidance, text) or _behind_an_import(guidance, main_file(guidance))
    return _page_on_topic(guidance, main, text) or generators.source_of(guidance, guidance.open(main)) or main


def _with_the_closest(guidance: Guidance, text: str) -> str:
    """The file of the rule's closest relative, if that is as good as the main file: every host always loads it."""
    for file in (guidance.open(rule.target) for rule in guidance.relatives(text)[:1]):
        is_shared = file in _shared_files(guidance) or (file.kind == "page" and bool(guidance.hosts))
        if is_shared and is_fit(guidance, file) and _has_own_guidance(file):
            return file.target
    return ""


def _behind_an_import(guidance: Guidance, main: str) -> str:
    """The page that the main file does nothing but import, or else that file."""
    file = guidance.open(main)
    pages = list(guidance.pages_of(file)) if len(list(islice(_said_in(file), 2))) == 1 else []
    return pages[0] if len(pages) == 1 and guidance.hosts and is_fit(guidance, guidance.open(pages[0])) else main


def main_file(guidance: Guidance) -> str:
    """Where the project's guidance already is, whichever hosts load it so far. Otherwise, where it is to start."""
    wanted = guidance.layout.root_file
    usual = next(guidance.existing([wanted]), None)
    if guidance.layout.is_chosen or wanted in guidance.problems or (usual and _has_own_guidance(usual)):
        return wanted
    real = [file.target for file in _shared_files(guidance) if _has_own_guidance(file)]
    if real:
        return min(real, key=lambda target: len(guidance.unloaded_by(target)))
    begun = (file.target for file in _shared_files(guidance) if not guidance.unloaded_by(file.target))
    return wanted if usual or not guidance.hosts else next(begun, wanted)


def is_empty(file: GuidanceFile) -> bool:
    return not any(_said_in(file))


def _has_own_guidance(file: GuidanceFile) -> bool:
    """Whether it holds more than headings and a line or two that point to another main file."""
    said = list(islice(_said_in(file), 3))
    return len(said) > 2 or not all(map(_POINTER.match, said))


def _said_in(file: GuidanceFile) -> Iterator[str]:
    return (line for line in file.document.lines if line.strip() and not _HEADING.match(line))


def _shared_files(guidance: Guidance) -> list[GuidanceFile]:
    """An override is one person's, or for a while."""
    return [file for file in guidance.root_files if ".override." not in file.target]


def depth_of_cover(file: GuidanceFile, paths: Sequence[str]) -> int:
    """How narrowly a file speaks for all of `paths`; 0 if it does not, or speaks for the whole project."""
    if file.kind == "agents":
        folder = discovery.folder_of(file.target)
        covers = folder and all(f"{path.rstrip('/')}/".startswith(f"{folder}/") for path in paths)
        return 2 * len(folder.split("/")) + (posixpath.basename(file.target) == "AGENTS.md") if covers else 0
    covering = [p for p in _narrow_patterns(file) if all(globs.matches(p, _sample_of(path)) for path in paths)]
    return max((2 * sum("*" not in part for part in pattern.split("/")) + 1 for pattern in covering), default=0)


def is_narrow(file: GuidanceFile) -> bool:
    return bool(_narrow_patterns(file) or discovery.folder_of(file.target))


def _narrow_patterns(file: GuidanceFile) -> list[str]:
    patterns = discovery.patterns_in(file.document.front_matter) if file.kind == "scoped" else []
    return [pattern for pattern in patterns if pattern.strip("*/")]


def _sample_of(path: str) -> str:
    return path if "." in posixpath.basename(path) else posixpath.join(path, "any")


def is_fit(guidance: Guidance, file: GuidanceFile) -> bool:
    """Whether a rule for the team would last there, and reach all the user's hosts."""
    is_generated = generators.is_generated(guidance, file)
    return not guidance.unloaded_by(file.target) and not is_generated and ".local." not in file.target


def _is_about(skill: GuidanceFile, text: str, used: Sequence[str]) -> bool:
    name = posixpath.basename(posixpath.dirname(skill.target))
    if name not in (each.rpartition(":")[2] for each in used):
        return False
    commands = [span for span in inline.code_spans(text) if len(span) > 4]
    shares_command = bool(commands) and all(span in skill.document.source.text for span in commands)
    return shares_command or name.replace("-", " ").lower() in text.replace("-", " ").lower()


def _page_on_topic(guidance: Guidance, main: str, text: str) -> str:
    file = guidance.open(main)
    if len(file.document.lines) < guidance.layout.line_budget:
        return ""
    words = _stems(text)
    pages = [page for page in guidance.pages_of(file) if page.startswith(f"{guidance.layout.docs.rstrip('/')}/")]
    return next((page for page in pages if _stems(posixpath.splitext(posixpath.basename(page))[0]) & words), "")


def _stems(text: str) -> set[str]:
    return {word[:4] for word in _TOPIC_WORD.findall(text.lower())} - _NO_TOPIC
