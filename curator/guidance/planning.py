"""From a request to the exact bytes that would be written. Nothing here writes."""

import posixpath
import re
from dataclasses import replace
from urllib.parse import quote

from curator.base import diffs, invisible
from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.base.records import Edit
from curator.base.text import one_line
from curator.guidance import cautions, discovery, extraction, generators, headings, placement, routing, spans
from curator.guidance.index import Guidance, GuidanceFile, Rule
from curator.guidance.plans import Plan, Request
from curator.language.comparing.relation import covers
from curator.markdown import inline, items, splice
from curator.markdown.document import Document
from curator.redaction.redact import redact

# On a page, a longer text is a paragraph and not a list item.
_PARAGRAPH_CHARS = 280

_Place = tuple[GuidanceFile, inline.Span]


class _Edits:
    """The documents that one plan changes."""

    def __init__(self, guidance: Guidance) -> None:
        self.guidance = guidance
        self._after: dict[GuidanceFile, Document] = {}
        self._ends: dict[GuidanceFile, int] = {}

    def document(self, file: GuidanceFile) -> Document:
        return self._after.get(file, file.document)

    def apply(self, file: GuidanceFile, change: splice.Splice, is_checked: bool = False) -> None:
        splice.require_no_conflict(file.document, file.target)
        document = self.document(file)
        self._ends[file] = len((document.source.text[: document.source.offsets[change.start]] + change.text).encode())
        after = splice.spliced(document, change) if is_checked else splice.apply(document, change, file.target)
        self._after[file] = after

    def add(self, file: GuidanceFile, text: str, section: str = "", is_link: bool = False) -> str:
        is_free = not (section or is_link or file in self._after)
        relatives = [rule for rule in self.guidance.relatives(text) if rule.target == file.target] if is_free else []
        if file.content is None and file not in self._after and (opening := opening_of(self.guidance, file)):
            self._after[file] = Document(file.document.source.holding(opening))
        if file.kind == "page" and len(text) > _PARAGRAPH_CHARS and not section:
            change, title = placement.add_paragraph(self.document(file), text, file.target)
        else:
            change, title = placement.add_rule(self.document(file), text, file.target, section, is_link, relatives)
        self.apply(file, change, is_checked=True)
        return title

    def plan(self, file: GuidanceFile, section: str, text: str, request: Request, notes: tuple[str, ...] = ()) -> Plan:
        encoded = {each: after.source.encode() for each, after in self._after.items()}
        changes = {each: FileChange(each.path, each.root, each.content, after) for each, after in encoded.items()}
        if all(change.before == change.after for change in changes.values()):
            raise CuratorError(f"{file.target} already says exactly that.")
        if request.action in (Edit.ADD, Edit.REWRITE, Edit.MOVE):
            after = changes[file].after or b""
            notes += tuple(cautions.missing_names(self.guidance, file, text, request.paths, request.learned_on))
            notes += tuple(cautions.about_file(self.guidance, file, after, self._ends[file]))
        diff = "".join(diffs.unified(change, each.target) for each, change in changes.items())
        return Plan(file.target, section, text, tuple(changes.values()), diff, notes)


def plan(guidance: Guidance, request: Request) -> Plan:
    if request.action == Edit.SEVERAL:
        return _several(_Edits(guidance), request)
    text = items.cleaned(request.text)
    if not request.is_correction:
        text = items.without_imports(text, but=inline.imports(request.replaces))
    request = replace(request, text=text)
    planners = {Edit.ADD: _add, Edit.REWRITE: _rewrite, Edit.REMOVE: _remove, Edit.MOVE: _move, Edit.EXTRACT: _extract}
    return planners[request.action](_Edits(guidance), request)


def _add(edits: _Edits, request: Request) -> Plan:
    guidance = edits.guidance
    targets = guidance.personal_targets if request.personal else [request.target]
    file = guidance.open(targets[0] or routing.route(guidance, request.text, request.paths, request.skills))
    rivals = guidance.contradictions(request.text)
    if not rivals and request.original not in ("", request.text):
        rivals = [rule for rule in guidance.contradictions(request.original) if not covers(request.text, rule.text)]
    if outdated := next((rule for rule in rivals if _is_replaced(guidance, rule, file, request)), None):
        return _supersede(edits, outdated, request)
    text = _scoped(file, request)
    section = edits.add(file, text, request.section)
    for other in dict.fromkeys(guidance.open(target) for target in targets[1:]):
        if other.path != file.path:
            edits.add(other, text)
    _link_if_new(edits, file)
    notes = tuple(f"It contradicts {rule.target}:{rule.line}: {one_line(rule.text, 80)}" for rule in rivals[:1])
    related = next((rule for rule in guidance.relatives(request.text) if rule not in rivals[:1]), None)
    return replace(edits.plan(file, section, text, request, notes), related=related, only_adds=True)


def _is_replaced(guidance: Guidance, rule: Rule, file: GuidanceFile, request: Request) -> bool:
    """A rule for one folder, or for one person, may differ from the general one without replacing it."""
    holder = guidance.open(rule.target)
    if rule.line - 1 in holder.document.managed or rule.is_forbidden:
        return False
    if holder is not file and generators.is_generated(guidance, holder):
        return False
    if request.section:
        return holder is file and placement.is_named(rule.section, request.section)
    if headings.is_for_another_folder(rule.section, " ".join((request.text, *request.paths))):
        return False
    if request.target or request.personal or routing.is_narrow(file):
        return holder is file
    is_confined = any(path.endswith("/") and path not in rule.text for path in request.paths)
    return holder.kind != "personal" and not routing.is_narrow(holder) and not is_confined


def _supersede(edits: _Edits, old: Rule, request: Request) -> Plan:
    file = edits.guidance.open(old.target)
    found = spans.find(file.document, old.text)
    span = min(found, key=lambda span: abs(file.document.line_at(span[0]) + 1 - old.line), default=None)
    if span is None:
        raise CuratorError(f"The rule at {old.target}:{old.line} cannot be replaced safely. Choose another file.")
    was = items.without_imports(redact(invisible.removed(inline.without_supersedes(old.text)))).rstrip(".。")
    text = f"{inline.without_supersedes(request.text)} (supersedes: {was})"
    edits.apply(file, spans.rewriting(file.document, span, text))
    return edits.plan(file, old.section, text, request)


def _scoped(file: GuidanceFile, request: Request) -> str:
    """A rule for one folder says so, unless its file or its own words do."""
    folder = request.paths[0] if len(request.paths) == 1 and request.paths[0].endswith("/") else ""
    is_implied = not folder or folder.rstrip("/") == discovery.folder_of(file.target) or file.kind == "scoped"
    if is_implied or re.search(rf"(?<![\w-]){re.escape(folder.rstrip('/'))}[/`]", request.text):
        return request.text
    first = request.text.partition(" ")[0]
    return f"In `{folder}`: {request.text[0].lower() + request.text[1:] if first.istitle() else request.text}"


def _rewrite(edits: _Edits, request: Request) -> Plan:
    file, span = _locate(edits.guidance, request.replaces, request.target, request.section)
    edits.apply(file, spans.rewriting(file.document, span, request.text))
    return edits.plan(file, _section_of(file, span), request.text, request)


def _remove(edits: _Edits, request: Request) -> Plan:
    file, span = _locate(edits.guidance, request.replaces, request.target, request.section, take_last=True)
    edits.apply(file, spans.deleting(file.document, span))
    return edits.plan(file, _section_of(file, span), request.text, request)


def _move(edits: _Edits, request: Request) -> Plan:
    source, span = _locate(edits.guidance, request.replaces, "", "")
    file = edits.guidance.open(request.target or routing.main_file(edits.guidance))
    text = "\n".join(filter(None, (_scoped(file, request), spans.details_under(source.document, span))))
    edits.apply(source, spans.deleting(source.document, span))
    return edits.plan(file, edits.add(file, text, request.section), text, request)


def _extract(edits: _Edits, request: Request) -> Plan:
    _move_section(edits, request)
    return edits.plan(edits.guidance.open(request.target), request.replaces, request.text, request)


def _move_section(edits: _Edits, request: Request) -> None:
    main = edits.guidance.open(request.source or routing.main_file(edits.guidance))
    page = edits.guidance.open(request.target)
    section = next((each for each in extraction.movable(main.document) if each.title == request.replaces), None)
    if section is None or section.heading is None:
        raise CuratorError(f'{main.target} has no section "{request.replaces}" that can move. Reject this proposal.')
    if page.content is not None:
        raise CuratorError(f"{page.target} already exists. Choose a new page for the section.")
    edits.apply(page, splice.Splice(0, 0, extraction.page_from(main, section, page.target)), is_checked=True)
    pointer = ["", f"See {_link(main, page, section.title)}."]
    if section.end < len(main.document.lines):
        pointer.append("")
    edits.apply(main, replace(splice.insertion(main.document, section.heading.end, pointer), end=section.end))


def _several(edits: _Edits, request: Request) -> Plan:
    in_place = [step for step in request.steps if step.action in (Edit.REWRITE, Edit.REMOVE)]
    for target in dict.fromkeys(step.target for step in in_place):
        _change_in_place(edits, edits.guidance.open(target), [step for step in in_place if step.target == target])
    for step in request.steps:
        if step.action == Edit.ADD:
            edits.add(page := edits.guidance.open(step.target), step.text, step.section)
            _link_if_new(edits, page)
        elif step.action == Edit.EXTRACT:
            _move_section(edits, step)
    planned = edits.plan(edits.guidance.open(request.target), "", request.text, request)
    return replace(planned, other_files=len(planned.changes) - 1)


def _change_in_place(edits: _Edits, file: GuidanceFile, steps: list[Request]) -> None:
    """From the end backwards, so that no change moves the next. Rewritten lines go in together, which saves parsing."""
    places = {}
    for step in steps:
        found = spans.find(file.document, step.replaces)[step.occurrence :]
        if not found:
            raise CuratorError(f'{file.target} no longer has "{one_line(step.replaces, 80)}". Run the audit again.')
        places[found[0]] = step
    waiting: splice.Splice | None = None
    for span, step in sorted(places.items(), reverse=True):
        is_removal = step.action == Edit.REMOVE
        if waiting and (is_removal or edits.document(file).line_at(span[1]) >= waiting.start):
            edits.apply(file, waiting, is_checked=True)
            waiting = None
        now = edits.document(file)
        if is_removal:
            edits.apply(file, spans.deleting(now, span))
        else:
            change = spans.rewriting(now, span, step.text)
            splice.require_safe(now, change, file.target)
            waiting = splice.joined(now, change, waiting)
    if waiting:
        edits.apply(file, waiting, is_checked=True)


def _likeliest(found: list[_Place], section: str) -> list[_Place]:
    found = [place for place in found if _section_of(*place) == section] or found
    return [(file, span) for file, span in found if spans.is_whole(file.document, span)] or found


def _locate(guidance: Guidance, quoted: str, target: str, section: str, take_last: bool = False) -> _Place:
    files = [guidance.open(target)] if target else guidance.files
    found = _likeliest([(file, span) for file in files for span in spans.find(file.document, quoted)], section)
    if not found:
        where = target or "any guidance file"
        raise CuratorError(f'"{one_line(quoted, 80)}" is not in {where}. Quote the text as it stands.')
    if len(found) > 1 and not take_last and not (section and target):
        places = ", ".join(f"{file.target}:{file.document.line_at(span[0]) + 1}" for file, span in found[:4])
        remedy = "Quote more, or name the file."
        raise CuratorError(f'"{one_line(quoted, 80)}" stands in several places ({places}). {remedy}')
    return found[-1 if take_last else 0]


def _section_of(file: GuidanceFile, span: inline.Span) -> str:
    return file.document.section_at(file.document.line_at(span[0])).name


def _link_if_new(edits: _Edits, page: GuidanceFile) -> None:
    """No host finds a page that nothing links. Guards bring the rules of their own page."""
    guidance = edits.guidance
    needs_no_link = page.target in (guidance.layout.root_file, guidance.layout.guarded_page)
    if page.kind == "page" and not needs_no_link and page not in guidance.files:
        main = guidance.open(routing.main_file(guidance))
        if page.target not in edits.document(main).source.text:
            title = _title_of(page)
            edits.add(main, f"Read {_link(main, page, title)} before working on that topic.", is_link=True)


def _link(source: GuidanceFile, page: GuidanceFile, label: str) -> str:
    path = posixpath.relpath(page.target, posixpath.dirname(source.target) or ".")
    return f"[{re.sub(r'[][]', '', label)}]({re.sub(r'[ ()<>]', lambda match: quote(match[0]), path)})"


def _title_of(file: GuidanceFile) -> str:
    return re.sub(r"[-_]+", " ", posixpath.basename(file.target).partition(".")[0]).strip().capitalize()


def opening_of(guidance: Guidance, file: GuidanceFile) -> str:
    """How a new file starts."""
    if file.target == guidance.layout.root_file and guidance.root_files:
        # A host that has loaded one of these so far may load only the new file from now on.
        others = " and ".join(_link(file, other, other.target) for other in guidance.root_files)
        return f"# Guidance for agents\n\nRead {others} first.\n"
    if file.kind == "page":
        return f"# {_title_of(file)}\n"
    everywhere = "alwaysApply: true" if file.target.endswith(".mdc") else 'applyTo: "**"'
    return {"agents": "# Guidance for agents\n", "scoped": f"---\n{everywhere}\n---\n"}.get(file.kind, "")
