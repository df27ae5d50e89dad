"""Taking a journalled write out of a file's text, which may have been edited or formatted since."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile

from curator.markdown import inline, likeness
from curator.markdown.blocks import CODE
from curator.markdown.document import Document, Source, split_lines
from curator.markdown.journal import Record, content_hash, line_hash, own_lines, source_of


class NotItsOwn(Exception):
    """Only a person can say what to take out. The message says why, to follow the file's name."""


_EDITED = "has the lines that curator wrote, but they have been edited since"


def reversed_in(content: bytes | None, entry: Record, others: Collection[str] = ()) -> bytes | None:
    """`content` without the write; as it is, if it does not hold it. `others` are the fingerprints of later rules."""
    is_untouched = content_hash(content) == entry["after"]
    if not is_untouched and (content is None or content_hash(content) == entry["before"]):
        return content
    source = source_of(content)
    is_left_behind = not entry["after"]
    if entry["open_ended"] and is_left_behind:  # a heading left at the very end has lost its blank line
        source = replace(source_of((content or b"") + source.newline.encode()), open_ended=True)
    lines = list(source.lines)
    for hunk in reversed(entry["hunks"]):
        if is_untouched:
            lines[hunk["at"] : hunk["at"] + len(hunk["new"])] = hunk["old"]
        else:
            _reverse_hunk(lines, hunk, source.newline, others)
    if lines == source.lines and not is_untouched:
        return content
    open_ended = entry["open_ended"] if is_untouched else source.open_ended
    after = Source("".join(lines), source.newline, source.bom, open_ended).encode()
    return None if entry["before"] is None and not after.strip() else after


def has_its_surroundings(content: bytes | None, entry: Record) -> bool:
    """Whether the heading over the write, or a line next to it, is in this file too."""
    lines = source_of(content).lines
    marks = {line_hash(lines, number) for number, line in enumerate(lines) if line.strip()} | likeness.headings(lines)
    return any(hunk.get(side) in marks for hunk in entry["hunks"] for side in ("above", "below", "under"))


def _reverse_hunk(lines: list[str], hunk: Record, newline: str, others: Collection[str]) -> None:
    old, new = [line.rstrip("\r\n") + newline for line in hunk["old"]], hunk["new"]
    own = own_lines(new)
    if not own and old and any(_neighbours(lines, place, hunk) == 2 for place in _exact_places(lines, old)):
        return  # what was removed is there again
    exact = _best(lines, _exact_places(lines, new), hunk)
    if exact is not None and not (_made_a_heading(hunk) and _goes_on(lines, exact.stop, hunk)):
        _replace(lines, [exact], old, hunk)
    elif places := _formatted_places(lines, own, hunk):
        _replace(lines, _with_heading(lines, places, hunk), old, hunk)
    elif not _swap_words(lines, own, old) and (not new or _has_an_edit_of(lines, hunk, others)):
        raise NotItsOwn(_EDITED)


def _made_a_heading(hunk: Record) -> bool:
    return not hunk["old"] and any(line.startswith("#") for line in hunk["new"])


def _with_heading(lines: list[str], places: list[range], hunk: Record) -> list[range]:
    """A heading that was made for the rule goes too, unless something else has come under it."""
    start, stop = min(place.start for place in places), max(place.stop for place in places)
    opening = list(takewhile(lambda line: not own_lines([line]), hunk["new"]))
    is_intact = range(start - len(opening), start) in _exact_places(lines, opening)
    is_spare = _made_a_heading(hunk) and is_intact and not _goes_on(lines, stop, hunk)
    return [range(start - len(opening), start), *places] if is_spare else places


def _replace(lines: list[str], places: list[range], old: list[str], hunk: Record) -> None:
    first, is_addition = min(place.start for place in places), not old and bool(own_lines(hunk["new"]))
    if is_addition and any(_has_gained_a_line(lines, place, places, hunk) for place in places):
        raise NotItsOwn(_EDITED)
    if is_addition and not _is_where_it_was_put(lines, places[-1], hunk):
        raise NotItsOwn(f"has these words at line {places[-1].start + 1}, which is not where curator put them")
    for place in sorted(set(places), key=lambda place: -place.start):
        del lines[place.start : place.stop]
    lines[first:first] = old
    # A formatter may have put a blank line between all the items. The one under a heading belongs to that.
    is_after_text = first > 1 and bool(own_lines([lines[first - 2]]))
    if is_addition and is_after_text and not "".join(lines[first - 1 : first + 1]).strip():
        del lines[first - 1]


def _is_where_it_was_put(lines: list[str], place: range, hunk: Record) -> bool:
    """Under another heading, or in an example or a comment, the same words are somebody else's."""
    first = next(number for number in place if lines[number].strip())
    leaf = Document(Source("".join(lines))).leaves[first]
    if leaf and leaf.start < first and leaf.kind in (*CODE, "html_block"):
        return False
    # A record from an earlier release names no heading.
    under = hunk.get("under")
    is_by_neighbour = bool(lines[place.start - 1].strip()) and line_hash(lines, place.start - 1) == hunk["above"]
    return is_by_neighbour or under == likeness.heading_over(lines, place.stop) or under not in likeness.headings(lines)


def _has_gained_a_line(lines: list[str], item: range, own: list[range], hunk: Record) -> bool:
    """What somebody has indented under the rule would be left hanging under another."""
    if item.stop == len(lines) or not lines[item.stop].strip() or any(item.stop in place for place in own):
        return False
    first = next(line for line in lines[item.start : item.stop] if line.strip())
    return _indent(lines[item.stop]) > _indent(first) and line_hash(lines, item.stop) != hunk["below"]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _goes_on(lines: list[str], end: int, hunk: Record) -> bool:
    """Whether something was added under a heading that this hunk made."""
    following = next((line for line in lines[end:] if line.strip()), "#")
    return not following.startswith("#") and line_hash(lines, end) != hunk["below"]


def _exact_places(lines: list[str], wanted: list[str]) -> list[range]:
    bare, sought = [line.rstrip() for line in lines], [line.rstrip() for line in wanted]
    starts = (at for at in range(len(bare) - len(sought) + 1) if bare[at : at + len(sought)] == sought)
    return [range(at, at + len(sought)) for at in starts]


def _formatted_places(lines: list[str], own: list[str], hunk: Record) -> list[range]:
    """Where the rule stands whole or, failing that, each of its lines. Empty unless all of it is there."""
    for parts in ([own], [[line] for line in own]):
        places = [_best(lines, list(likeness.places_of(lines, part)), hunk) for part in parts]
        if None not in places:
            return [place for place in places if place is not None]
    return []


def _best(lines: list[str], places: list[range], hunk: Record) -> range | None:
    """By its heading, by its neighbours, then nearest to where it was written. A mere gap needs a neighbour."""
    known = [
        each for each in places if "".join(lines[each.start : each.stop]).strip() or _neighbours(lines, each, hunk)
    ]

    def rank(place: range) -> tuple[bool, int, int]:
        is_under = likeness.heading_over(lines, place.stop) == hunk.get("under") and bool(own_lines(hunk["new"]))
        return is_under, _neighbours(lines, place, hunk), -abs(place.start - hunk["at"])

    return max(known, key=rank, default=None)


def _neighbours(lines: list[str], place: range, hunk: Record) -> int:
    return sum((line_hash(lines, place.start - 1) == hunk["above"], line_hash(lines, place.stop) == hunk["below"]))


def _swap_words(lines: list[str], own: list[str], old: list[str]) -> bool:
    """For a rewording inside a paragraph that has been filled again, so that its lines now break elsewhere."""
    written, was, text = inline.flat("".join(own)), inline.flat("".join(own_lines(old))), "".join(lines)
    if not written or not was or written in was:
        return False
    found = list(re.finditer(r"(?<!\S)" + r"\s+".join(map(re.escape, written.split())) + r"(?!\S)", text))
    if len(found) == 1:
        lines[:] = split_lines(text[: found[0].start()] + was + text[found[0].end() :])
    return len(found) == 1


def _has_an_edit_of(lines: list[str], hunk: Record, others: Collection[str]) -> bool:
    # A record from an earlier release lists nothing as alike, but it knows its neighbours.
    neighbours = [line for at, line in enumerate(lines) if line_hash(lines, at) in (hunk["above"], hunk["below"])]
    older = {likeness.fingerprint([line]) for line in (*neighbours, *hunk["old"])} | set(hunk.get("alike", ()))
    return bool(likeness.alike(lines, own_lines(hunk["new"])) - older - set(others))
