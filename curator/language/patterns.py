"""The pattern language of the cue tables, and a matcher that takes time in proportion to the text.

docs/maintainers/detection.md gives the syntax. Patterns share one tree, so that a large table costs little
to load and no more to match than a small one.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from curator.language.tokens import Token, simplify

GAP_WORDS = 5
GAP_LETTERS = 14
_LONGEST_WORD = 12
_REMEMBERED_WORDS = 50_000
_BREAKS = ("pause", "stop")
_MARKS = ("^", "$", "..", "[", "]")
# `^` also matches after these, so that "ok and please never ..." needs no pattern of its own.
_BEFORE_A_PHRASE = frozenset({
    "opener", "request", "joiner", "aside", "from_now_on", "remember", "record_rule", "repo_scope", "reproach",
    "filler", "new_start",
})  # fmt: skip

# The app matches on more than one thread.
_GROWING = Lock()

# For each token, the symbols that begin there, each with the index of the token after it.
_Lattice = list[list[tuple[str, int]]]


class Hit(NamedTuple):
    cue: str
    start: int
    end: int


class _Node:
    """Its branches are grown when a text first reaches it. A hook's worker reads one prompt, which reaches few."""

    def __init__(self) -> None:
        # What is left of each pattern that leads here, with its cue.
        self.ungrown: list[tuple[list[str], str]] = []
        self.children: dict[str, _Node] = {}
        self.edges: dict[str, list[_Node]] = {}
        self.cues: list[str] = []
        self.has_marks = False

    def grow(self) -> None:
        with _GROWING:
            for elements, cue in self.ungrown:
                self._add(elements, cue)
            self.ungrown = []

    def _add(self, elements: list[str], cue: str) -> None:
        if not elements:
            self.cues.append(cue)
            return
        first, rest = elements[0].removesuffix("?"), elements[1:]
        if first != elements[0]:
            self._add(rest, cue)
        if first not in self.children:
            self.children[first] = _Node()
            self.has_marks |= first in _MARKS
            for symbol in () if first in _MARKS else first.split("|"):
                self.edges.setdefault(symbol, []).append(self.children[first])
        self.children[first].ungrown.append((rest, cue))


class _Search(NamedTuple):
    tokens: Sequence[Token]
    lattice: _Lattice
    gap: int
    found: list[Hit]

    def walk(self, node: _Node, at: int, start: int, end: int | None) -> None:
        if node.ungrown:
            node.grow()
        for cue in node.cues:
            self.found.append(Hit(cue, start, at if end is None else end))
        for symbol, after in self.lattice[at]:
            if symbol in node.edges:
                for child in node.edges[symbol]:
                    self.walk(child, after, start, end)
        if node.has_marks:
            self._follow_marks(node.children, at, start, end)

    def _follow_marks(self, children: dict[str, _Node], at: int, start: int, end: int | None) -> None:
        if "[" in children:
            self.walk(children["["], at, at, end)
        if "]" in children:
            self.walk(children["]"], at, start, at)
        if "$" in children and self._ends_phrase(at):
            self.walk(children["$"], at, start, end)
        if ".." in children:
            for resume in range(at, at + self.gap + 1):
                self.walk(children[".."], resume, start, end)
                if self._ends_phrase(resume):
                    break

    def _ends_phrase(self, at: int) -> bool:
        return at == len(self.tokens) or self.tokens[at].kind in _BREAKS


class Matcher:
    """Owns the pattern tree of one language."""

    def __init__(self, classes: Mapping[str, str], patterns: Mapping[str, Iterable[str]], *, spaced: bool) -> None:
        self._root = _Node()
        self._gap = GAP_WORDS if spaced else GAP_LETTERS
        self._classes: dict[str, list[str]] = {}
        self._known: set[str] = set()
        self._symbols_of = lru_cache(maxsize=_REMEMBERED_WORDS)(self._work_out_symbols)
        for name, words in classes.items():
            for word in simplify(words).split():
                self._classes.setdefault(word, []).append(f"@{name}")
        for cue, group in patterns.items():
            self._root.ungrown += [(simplify(pattern).split(), cue) for pattern in group]
        elements = {element for pattern, _ in self._root.ungrown for element in pattern}.difference(_MARKS)
        self._known.update(symbol for element in elements for symbol in element.removesuffix("?").split("|"))
        self._root.grow()
        self._known.update(self._classes)
        self._beginnings = set() if spaced else {word[:n] for word in self._known for n in range(1, len(word) + 1)}

    def find(self, tokens: Sequence[Token]) -> list[Hit]:
        """Every match in one sentence, in order of where it starts."""
        search = _Search(tokens, self._lattice(tokens), self._gap, [])
        hits: set[Hit] = set()
        anchored, phrase_starts = self._root.children.get("^", _Node()), {0}
        for start, token in enumerate(tokens):
            if token.kind in _BREAKS:
                phrase_starts.add(start + 1)
            search.walk(self._root, start, start, None)
            if start in phrase_starts:
                search.walk(anchored, start, start, None)
            if search.found:
                phrase_starts.update(hit.end for hit in search.found if hit.cue in _BEFORE_A_PHRASE)
                hits.update(search.found)
                search.found.clear()
        return sorted(hits, key=lambda hit: (hit.start, hit.cue, hit.end))

    def is_a(self, token: Token, word_class: str) -> bool:
        return f"@{word_class}" in self._symbols_of(token.kind, token.key)

    def _lattice(self, tokens: Sequence[Token]) -> _Lattice:
        lattice = [
            self._words_at(tokens, index)
            if token.kind == "letter"
            else [(symbol, index + 1) for symbol in self._symbols_of(token.kind, token.key)]
            for index, token in enumerate(tokens)
        ]
        return [*lattice, []]

    def _words_at(self, tokens: Sequence[Token], start: int) -> list[tuple[str, int]]:
        """In a script without spaces, every word of the table that begins at this letter."""
        found, word = [("<letter>", start + 1)], ""
        for end in range(start, min(start + _LONGEST_WORD, len(tokens))):
            word += tokens[end].key
            if word not in self._beginnings:
                break
            if word in self._known:
                found += [(symbol, end + 1) for symbol in (word, *self._classes.get(word, ()))]
        return found

    def _work_out_symbols(self, kind: str, key: str) -> list[str]:
        spellings = [key, *(f"{key[:length]}*" for length in range(2, min(len(key), 16) + 1))]
        if kind != "word":
            spellings.append("<comma>" if key in (",", "，", "、") else "<colon>" if key in (":", "：") else "")
            spellings.append(f"<{kind}>")
        elif "@function" not in self._classes.get(key, ()):
            spellings += ["<word>", *(f"*{key[-length:]}" for length in range(1, min(len(key) - 2, 5)))]
        known = [spelling for spelling in spellings if spelling in self._known]
        return list(dict.fromkeys(known + [name for spelling in known for name in self._classes.get(spelling, ())]))
