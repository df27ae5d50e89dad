"""A prompt cut into clauses, so that a rule comes apart from the task around it and keeps its reason."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from curator.language.cues import Language, language
from curator.language.languages import language_code
from curator.language.patterns import Hit
from curator.language.tokens import Token, tokenise
from curator.signals.instructions.prose import Prose, prose_of

# Cues with which a clause lays something down.
STANCES = frozenset({
    "always", "from_now_on", "prohibition", "obligation", "choice", "habit", "preference", "remember", "stop_doing",
    "record_rule", "manner", "convention", "norm",
})  # fmt: skip
# Cues that say how to take a rule, and are not part of what it asks.
FRAMES = frozenset({
    "opener", "request", "aside", "filler", "rebuff", "reproach", "remember", "record_rule", "rule_file", "from_now_on",
    "repo_scope", "dangling", "idiom", "hedge", "convention", "keep_this", "edit_rules", "someday",
})  # fmt: skip
# Cues that start a clause of their own, whatever came before.
_FRESH_STARTS = frozenset({"from_now_on", "remember", "record_rule", "edit_rules", "repo_scope", "reproach"})
_NOT_RULES = frozenset({"task", "report", "question", "request", "deictic", "proposal", "chatter"})
_LETTERS_IN_A_WORD = 3
_LONGEST_SENTENCE = 400  # tokens
_LONGEST_PHRASE = 40
_RUN_ON = 6  # words before a rule, from which they are a remark of their own
# A rule stands near the start or the end of a long prompt; the middle is where people paste.
_TOKEN_BUDGET = 3_000


@dataclass(slots=True)
class Clause:
    text: str
    start: int  # in the prose, as the tokens' offsets are
    tokens: list[Token]
    hits: list[Hit]  # their indexes are into `tokens`
    cues: set[str]
    language: Language
    sentence: int
    ending: str  # the punctuation that closes it
    is_item: bool  # it opens an item of a list

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def spelling(self, token: Token) -> str:
        return self.text[token.start - self.start : token.end - self.start]

    def opens_with(self, cue: str) -> bool:
        return any(hit.cue == cue and hit.start == 0 for hit in self.hits)

    def covered_by(self, cues: frozenset[str]) -> set[int]:
        return {index for hit in self.hits if hit.cue in cues for index in range(hit.start, hit.end)}

    def content(self) -> list[Token]:
        """The tokens that say what the clause is about."""
        frame, is_a = self.covered_by(FRAMES), self.language.matcher.is_a
        outside = [token for index, token in enumerate(self.tokens) if index not in frame]
        return [token for token in outside if token.kind not in ("pause", "stop") and not is_a(token, "function")]

    def substance(self) -> int:
        """About how many words of content it has, in any script."""
        content = self.content()
        letters = sum(token.kind == "letter" for token in content)
        return len(content) - letters + letters // _LETTERS_IN_A_WORD


def clauses_of(prose: Prose, *, whole_sentences: bool = False) -> list[Clause]:
    tokens = [token for token in tokenise(prose.text) if token.kind != "symbol"]
    if len(tokens) > _TOKEN_BUDGET:
        tokens = [*tokens[: _TOKEN_BUDGET // 2], Token("stop", "\n", 0, 0), *tokens[-_TOKEN_BUDGET // 2 :]]
    sentences = list(_sentences(tokens))
    usual = language_code(tokens)
    clauses = []
    for number, (sentence, stop) in enumerate(sentences):
        spoken = language(language_code(sentence, usual) if len(sentences) > 1 else usual)
        hits = spoken.cues_in(sentence)
        cuts = [] if whole_sentences else _cuts(sentence, hits, spoken)
        for first, last in pairwise([0, *cuts, len(sentence)]):
            own = [Hit(cue, start - first, min(end, last) - first) for cue, start, end in hits if first <= start < last]
            ending = stop.strip() if last == len(sentence) else ""
            start, end = sentence[first].start, sentence[last - 1].end
            text = prose.text[start:end] + (ending if prose.text.startswith(ending, end) else "")
            cues = {hit.cue for hit in own}
            is_item = start in prose.items
            clauses.append(Clause(text, start, sentence[first:last], own, cues, spoken, number, ending, is_item))
    return clauses


def sentences_of(text: str) -> list[Clause]:
    """One clause for each sentence."""
    return clauses_of(prose_of(text), whole_sentences=True)


def _sentences(tokens: list[Token]) -> Iterator[tuple[list[Token], str]]:
    sentence: list[Token] = []
    for token in tokens:
        if token.kind != "stop":
            sentence.append(token)
        if sentence and (token.kind == "stop" or len(sentence) >= _LONGEST_SENTENCE):
            yield sentence, token.key if token.kind == "stop" else ""
            sentence = []
    if sentence:
        yield sentence, ""


def _cuts(tokens: list[Token], hits: list[Hit], spoken: Language) -> list[int]:
    """Where a sentence turns from a task to a rule, from a rule to a task, or to an aside."""
    starting: dict[int, list[Hit]] = {}
    for hit in hits:
        starting.setdefault(hit.start, []).append(hit)
    cuts: list[int] = []
    left: set[str] = set()  # the cues since the last cut
    words = framed_until = 0
    for index, token in enumerate(tokens):
        here = starting.get(index, [])
        joint = index > 0 and (tokens[index - 1].kind == "pause" or any(h.cue in ("joiner", "aside") for h in here))
        runs_on = words >= _RUN_ON and not left & (STANCES | {"lead_in"}) and any(h.cue == "new_start" for h in here)
        if runs_on:
            cuts.append(index)
            left, words = set(), 0
        elif joint and words >= 2:
            right = _opening_cues(starting, index)
            if not spoken.spaced:  # these languages put the subject or the object before the telling word
                right |= _phrase_cues(tokens, starting, index) & (STANCES | {"keep_this"})
            if _turns(left, right, tokens[index - 1].key, words):
                cuts.append(index)
                left, words = set(), 0
        framed_until = max([framed_until, *(hit.end for hit in here if hit.cue in FRAMES)])
        left.update(hit.cue for hit in here if hit.cue != "lead_in" or not words)
        if index >= framed_until and token.kind != "pause":
            words += 1
    return cuts


def _opening_cues(starting: dict[int, list[Hit]], index: int) -> set[str]:
    """The cues with which the text from `index` opens, looking past words such as "and" and "please"."""
    cues: set[str] = set()
    while here := starting.get(index):
        cues.update(hit.cue for hit in here)
        index = max((hit.end for hit in here if hit.cue in ("opener", "joiner", "request", "aside")), default=-1)
    return cues


def _phrase_cues(tokens: list[Token], starting: dict[int, list[Hit]], index: int) -> set[str]:
    phrase = takewhile(lambda at: tokens[at].kind != "pause", range(index, min(index + _LONGEST_PHRASE, len(tokens))))
    return {hit.cue for at in phrase for hit in starting.get(at, ())}


def _turns(left: set[str], right: set[str], before: str, words: int) -> bool:
    if right & {"aside", "keep_this"}:
        return True
    if before in ("(", "（", ":", "：") and not right & {"remember", "from_now_on"}:
        return False
    if left & STANCES:
        second_rule = before in (";", "；") and "always" in right and "always" in left
        return second_rule or "next_task" in right or ("question" in right and "lead_in" not in left)
    if "lead_in" in left or "each_time" in left:
        return False
    if right & _FRESH_STARTS:
        return True
    # "Write tests with pytest, never unittest" is one rule, and "Fix the cart, and never skip the tests" is not.
    return bool(right & STANCES or "each_time" in right) and bool(
        left & _NOT_RULES or "joiner" in right or (words >= _RUN_ON and not right & {"contrast"} and "fact" not in left)
    )
