"""A checkout's guidance: its files, the rules in them, and which hosts load each."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from curator.base import gate, locations
from curator.base.checkout import branch, shown
from curator.base.errors import CuratorError
from curator.base.limits import RULE_CHARS
from curator.config.load import Config
from curator.guidance import discovery, headings, manifests
from curator.hosts.base import Host, Loading
from curator.hosts.registry import all_hosts, is_installed
from curator.language.comparing.relation import Relation, RuleIndex, covers, kinship, relate, similarity
from curator.language.mentions import recommended
from curator.language.sentences import sentences
from curator.markdown import inline, links
from curator.markdown.blocks import CODE, Block
from curator.markdown.document import Document, Source
from curator.shell.tools import key_form

_MOST_PAGES = 200
_LINK_DEPTH = 2
_COMPARED = 12
# Where tools keep the sources from which they make each host's main file, not always with a header that says so.
_SOURCE_FOLDERS = (".ruler", ".rulesync")


class Layout(NamedTuple):
    root_file: str = "AGENTS.md"
    docs: str = "docs"
    line_budget: int = 200
    # The config names the main file, so no other may take its place.
    is_chosen: bool = False

    @property
    def guarded_page(self) -> str:
        """For rules that reach an agent through their guards, and so cost no line of the main file."""
        return f"{self.docs.rstrip('/')}/guarded-rules.md"

    @classmethod
    def of(cls, config: Config) -> "Layout":
        is_chosen = "targets.root" in config.sources
        return cls(config["targets.root"], config["targets.docs"], config["budgets.lines"], is_chosen)


@dataclass(frozen=True, slots=True)
class Rule:
    target: str
    # From 1.
    line: int
    text: str
    section: str
    # It stands in a list of what not to do.
    is_forbidden: bool = False

    @property
    def meaning(self) -> str:
        text = inline.without_supersedes(self.text)
        return headings.as_ban(text) if self.is_forbidden else text


@dataclass(frozen=True, slots=True, eq=False)
class GuidanceFile:
    target: str
    # With symlinks followed.
    path: Path
    # None for one of the user's personal files.
    root: Path | None
    # None if it does not exist yet.
    content: bytes | None
    document: Document

    @property
    def kind(self) -> discovery.Kind:
        return discovery.kind_of(self.target)


class Guidance:
    """Reads each file once. `is_out_of_date` tells when one has changed since."""

    def __init__(
        self, root: Path, hosts: Sequence[Host] = (), layout: Layout | None = None, near: Collection[str] | None = None
    ) -> None:
        self._near_paths = near
        self.root, self.hosts, self.layout = root.resolve(), list(hosts), layout or Layout()
        # Why a file could not be read, by target.
        self.problems: dict[str, str] = {}
        self._opened: dict[str, GuidanceFile] = {}
        self._loading: dict[tuple[str, str], Loading] = {}
        self._relatives: dict[str, list[Rule]] = {}
        self._neighbours: dict[str, list[Rule]] = {}
        self._scripts: dict[tuple[str, manifests.Runner], Collection[str]] = {}
        self._seen = {path: _stat(path) for path in self._watched()}

    def open(self, name: str) -> GuidanceFile:
        """A file that curator may write, whether or not it exists."""
        if name not in self._opened:
            target, path = self._locate(name)
            self._seen.setdefault(path, _stat(path))
            self._opened[name] = self._opened.get(target) or _read(target, path, gate.root_of(path, self.root))
            self._opened[target] = self._opened[name]
        return self._opened[name]

    @cached_property
    def files(self) -> list[GuidanceFile]:
        """The main file first, then the others that hosts read by name, then the pages that they link."""
        found: dict[str, GuidanceFile] = {}
        named = discovery.named_files(self.root, self._near_paths)
        names = [self.layout.root_file, *named, *self._fallbacks, *self.personal_targets]
        names += [self.layout.guarded_page] * os.path.isfile(self.root / self.layout.guarded_page)
        for _ in range(_LINK_DEPTH + 1):
            fresh = {file.target: file for file in self.existing(names) if file.target not in found}
            found |= fresh
            names = [page for file in fresh.values() if file.kind != "personal" for page in self.pages_of(file)]
            names = list(dict.fromkeys(names))[:_MOST_PAGES]
        return list(found.values())

    def pages_of(self, file: GuidanceFile) -> Iterator[str]:
        # A page's own links lead on into the project's manual, which is not guidance.
        for link in links.links(file.document):
            if links.is_page(link.path) and (file.kind != "page" or link.kind == "import"):
                for name in link.candidates(file.target):
                    if not name.startswith("..") and os.path.isfile(self.root / name):
                        yield name
                        break

    @cached_property
    def root_files(self) -> list[GuidanceFile]:
        """The files in which the team already guides agents in the whole project."""
        names = [name for name in (*discovery.ROOT_FILES, *self._fallbacks) if ".local." not in name]
        return [file for file in self.files if file.target in names]

    @cached_property
    def branch(self) -> str:
        return branch(self.root)

    @cached_property
    def source_folder(self) -> str:
        return next((folder for folder in _SOURCE_FOLDERS if (self.root / folder).is_dir()), "")

    @cached_property
    def _fallbacks(self) -> list[str]:
        return [name for host in self.hosts for name in host.fallback_names(self.root) if links.is_page(name)]

    @cached_property
    def personal_targets(self) -> list[str]:
        hosts = self.hosts or [host for host in all_hosts() if is_installed(host)] or all_hosts()[:1]
        return [shown(host.personal_file()) for host in hosts]

    @cached_property
    def rules(self) -> list[Rule]:
        return [rule for file in self.files for rule in rules_in(file)]

    def covering(self, text: str) -> Rule | None:
        """A rule that already says all of `text`."""
        return next(self.coverings(text), None)

    def coverings(self, text: str) -> Iterator[Rule]:
        return (rule for rule in self._near(text) if covers(rule.meaning, text))

    def contradicted(self, text: str) -> Rule | None:
        return next(iter(self.contradictions(text)), None)

    def contradictions(self, text: str) -> list[Rule]:
        return [rule for rule in self._near(text) if relate(rule.meaning, text) is Relation.CONTRADICTS]

    def similar(self, text: str, limit: int) -> list[Rule]:
        return sorted(self._near(text), key=lambda rule: -similarity(rule.text, text))[:limit]

    def relatives(self, text: str) -> list[Rule]:
        """The rules that share much of what `text` is about, the closest first."""
        if text not in self._relatives:
            scored = [(kinship(rule.meaning, text), rule) for rule in self._near(text)]
            self._relatives[text] = [rule for share, rule in sorted(scored, key=lambda pair: -pair[0]) if share]
        return self._relatives[text]

    def recommending(self, command: str) -> Rule | None:
        """A rule, or a line of a code block, that tells agents to run `command`."""
        wanted, last = key_form(command), command.rpartition(" ")[2]
        files = [file for file in self.files if last in file.document.source.text]
        naming = (rule for rule in self.rules if f"{last}`" in rule.text) if files else ()
        said = (rule for rule in naming if wanted in map(key_form, recommended(rule.meaning)))
        listed = (rule for file in files for rule in _commands_in(file) if key_form(rule.text) == wanted)
        return next(chain(said, listed), None)

    def rule_at(self, name: str, line: int) -> Rule:
        file = self.open(name)
        leaf = file.document.leaves[line - 1] if 0 < line <= len(file.document.lines) else None
        if leaf is None or leaf.kind != "paragraph":
            raise CuratorError(f"Line {line} of {file.target} is not a list item or a paragraph. Name a rule's line.")
        section = file.document.section_at(leaf.start)
        is_forbidden = any(item is leaf.parent for item in headings.forbidden_items(section))
        return Rule(file.target, leaf.start + 1, leaf.words, section.name, is_forbidden)

    def loading(self, host: Host, target: str) -> Loading:
        if (host.name, target) not in self._loading:
            if discovery.kind_of(target) == "personal":
                is_own = os.path.realpath(os.path.expanduser(target)) == os.path.realpath(host.personal_file())
                is_read = is_own and not self.obstacle(host, target)
                self._loading[host.name, target] = Loading.ALWAYS if is_read else Loading.NEVER
            else:
                self._loading[host.name, target] = host.loading(self.root, target)
        return self._loading[host.name, target]

    def obstacle(self, host: Host, target: str) -> str:
        return host.obstacle(self.root, os.path.expanduser(target))

    def scripts_of(self, folder: str, runner: manifests.Runner) -> Collection[str]:
        """Empty where there is no manifest."""
        if (folder, runner) not in self._scripts:
            text = gate.text_or_nothing(self.root / folder / runner.places[0], self.root)
            self._scripts[folder, runner] = manifests.recipes_in(runner, text)
        return self._scripts[folder, runner]

    def unloaded_by(self, target: str) -> list[Host]:
        return [host for host in self.hosts if not self.loading(host, target).is_dependable]

    def is_for_other_hosts(self, target: str) -> bool:
        """Whether it is one tool's own instruction file, which none of the user's hosts loads."""
        is_scoped = discovery.kind_of(target) == "scoped" and bool(self.hosts)
        return is_scoped and len(self.unloaded_by(target)) == len(self.hosts)

    def is_out_of_date(self) -> bool:
        return any(_stat(path) != seen for path, seen in self._seen.items())

    @property
    def paths(self) -> list[Path]:
        """The files that were looked for so far, and those that would speak for the whole project."""
        return [*(file.path for file in self._opened.values()), *(self.root / name for name in discovery.ROOT_FILES)]

    def _watched(self) -> list[Path]:
        git = Path(locations.git_folder(str(self.root)))
        return [git / "HEAD", git / "index", *(self.root / name for name in discovery.ROOT_FILES)]

    def _near(self, text: str) -> list[Rule]:
        if text not in self._neighbours:
            self._neighbours[text] = [self.rules[position] for position in self._index.related(text, _COMPARED)]
        return self._neighbours[text]

    @cached_property
    def _index(self) -> RuleIndex:
        return RuleIndex([rule.meaning for rule in self.rules])

    def existing(self, names: Sequence[str]) -> Iterator[GuidanceFile]:
        for name in names:
            try:
                file = self.open(name)
                if file.content is not None:
                    yield file
            except CuratorError as error:
                self.problems[name] = str(error)

    def _locate(self, name: str) -> tuple[str, Path]:
        path = self.root / os.path.expanduser(name.replace("\0", ""))
        real = Path(os.path.realpath(path))
        if name.startswith(("~", "/")) and not real.is_relative_to(self.root):
            for personal in (host.personal_file() for host in all_hosts()):
                if gate.resolve(personal, None) == real:
                    return shown(personal), real
        real = gate.resolve(path, self.root)
        if not gate.is_guidance(name):
            raise CuratorError(f"{name} is not a Markdown file. Name one that ends in .md.")
        return real.relative_to(self.root).as_posix(), real


def rules_in(file: GuidanceFile) -> Iterator[Rule]:
    """Each list item and paragraph, and each sentence of one that has several."""
    forbidden = {item for section in file.document.sections for item in headings.forbidden_items(section)}
    for block in file.document.blocks:
        if block.kind == "paragraph" and len(block.text) <= 2 * RULE_CHARS:
            for rule in _rules_of(file, block):
                # Only the item's first sentence continues the heading.
                is_forbidden = block.parent in forbidden and block.words.startswith(rule.text)
                yield replace(rule, is_forbidden=True) if is_forbidden else rule


def _rules_of(file: GuidanceFile, block: Block) -> Iterator[Rule]:
    section, text = file.document.section_at(block.start).name, block.text
    spans = sentences(text)
    for start, end in spans if len(spans) > 1 else ():
        yield Rule(file.target, block.start + 1 + text.count("\n", 0, start), inline.flat(text[start:end]), section)
    if len(spans) <= 3:
        yield Rule(file.target, block.start + 1, block.words, section)


def _commands_in(file: GuidanceFile) -> Iterator[Rule]:
    document = file.document
    for number, (line, leaf) in enumerate(zip(document.lines, document.leaves, strict=True)):
        if leaf and leaf.kind in CODE and not headings.forbids((section := document.section_at(number)).title):
            yield Rule(file.target, number + 1, line.partition(" #")[0].strip().removeprefix("$ "), section.name)


def _read(target: str, path: Path, root: Path | None) -> GuidanceFile:
    content = gate.read(path, root)
    if b"\0" in (content or b""):
        raise CuratorError(f"{target} has NUL bytes, as UTF-16 does, so agents cannot read it. Save it as UTF-8.")
    try:
        return GuidanceFile(target, path, root, content, Document(Source.decode(content or b"")))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CuratorError(f"{target} is not UTF-8 (line {line}), so agents misread it. Save it as UTF-8.") from error


def _stat(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
