"""The user's own words, tidied into a rule that can stand in a guidance file."""

import re
from collections.abc import Iterator

from curator.base.limits import RULE_CHARS
from curator.base.text import one_line
from curator.language.cues import REWRITE, SWAP
from curator.language.languages import ENGLISH
from curator.language.patterns import Hit
from curator.markdown.inline import CODE_SPAN
from curator.shell.tools import BEFORE_A_SCRIPT, EVERYDAY_PROGRAMS
from curator.signals.instructions.clauses import STANCES, Clause, sentences_of
from curator.signals.kinds import Signal

# Cues that speak to the agent in this conversation, and have no place in the rule.
_ANYWHERE = frozenset({"filler", "from_now_on", "someday", "repo_scope", "request", "keep_this", "disapproval"})
_LEAD_INS = _ANYWHERE | {"opener", "aside", "joiner", "reproach", "remember", "record_rule"}
_LAYS_DOWN = frozenset({"from_now_on", "remember", "record_rule", "edit_rules", "convention", "repo_scope"})
_LOOSE_PAUSES = re.compile(r" ?([,;:])(?: ?[,;:])*(?= |$)| ?([，；：、])[ ，；：、]*|[(（] ?[)）]")
_EDGES = " ,;:，；：、—–-"

# For the index of a token: the index after the run that is replaced, and its replacement.
_Edits = dict[int, tuple[int, str]]


def word_instruction(signal: Signal) -> str:
    """The rule for an instruction signal, on one line."""
    sentences = sentences_of(signal.quote)
    if sentences and "template" in signal.parts:
        template = sentences[0].language.templates[signal.parts["template"]]
        return _joined([template.format(_as_code(signal.parts["object"])), *map(_worded, sentences[1:])])
    return _rule(sentences) or one_line(signal.quote, RULE_CHARS)


def word_prompt(text: str) -> str:
    """All of a prompt, tidied."""
    return _rule(sentences_of(text)) or one_line(text, RULE_CHARS)


def _rule(sentences: list[Clause]) -> str:
    return _joined([_worded(sentence) for sentence in sentences if sentence.content()])


def _joined(sentences: list[str]) -> str:
    return one_line(" ".join(filter(None, sentences)).replace("。 ", "。"), RULE_CHARS)


def _worded(sentence: Clause) -> str:
    first, opening = _opening(sentence, _after_dictation(sentence))
    edits = _edits(sentence, first)
    pieces = [f"{opening} " if sentence.language.spaced else opening]
    index, position = first, None
    while index < len(sentence.tokens):
        token = sentence.tokens[index]
        after, replacement = edits.get(index, (index + 1, _calm(sentence, index)))
        pieces += [sentence.text[position : token.start - sentence.start] if position else "", replacement]
        index, position = after, sentence.tokens[after - 1].end - sentence.start
    # Closing quotes and the like are no tokens, and would be lost.
    rest = sentence.text[position:].removesuffix(sentence.ending) if position else ""
    return _finished("".join(pieces) + (rest if rest.strip() in ("'", '"', "’", "%", "*", ">", "]") else ""), sentence)


def _after_dictation(sentence: Clause) -> int:
    """Where the rule starts in "... and add to AGENTS.md that RULE". It is 0 for any other sentence."""
    stated = min((hit.start for hit in sentence.hits if hit.cue in ("always", "prohibition")), default=None)
    ends = [hit.end for hit in sentence.hits if hit.cue == "record_rule" and (stated is None or hit.start < stated)]
    keys = [token.key for token in sentence.tokens]
    start = max((end for end in ends if end + 2 < len(keys)), default=0)
    in_brackets = start and keys[start] == "(" and ")" in keys[start:-2]
    return keys.index(")", start) if in_brackets else start


def dictates_a_subject(quote: str) -> bool:
    """Whether it may say only what to write about, as in "add a note to AGENTS.md on releases"."""
    sentence = next(iter(sentences_of(quote)), None)
    if sentence is None or not (start := _after_dictation(sentence)):
        return False
    before, first = sentence.tokens[start - 1 : start + 1]
    is_a = sentence.language.matcher.is_a
    opens_a_subject = is_a(before, "before_a_subject") or is_a(first, "before_a_subject")
    opens_a_statement = before.kind == "pause" or before.key == "that"
    # A subject takes no side, as "about not touching" and "about using X instead of Y" do.
    takes_a_side = is_a(first, "for_or_against") or "contrast" in sentence.cues
    return opens_a_subject and not (opens_a_statement or takes_a_side)


def _opening(sentence: Clause, index: int) -> tuple[int, str]:
    """Where the rule proper starts, and the words that take the place of what came before it."""
    hits = sentence.hits
    while index < len(sentence.tokens):
        here = [hit for hit in hits if hit.start == index and hit.end > index]
        skipped = max((hit.end for hit in here if hit.cue in _LEAD_INS), default=0)
        rewrites = (hit for hit in here if hit.cue.startswith(REWRITE))
        rewrite = max(rewrites, key=lambda hit: (hit.end, hit.cue != REWRITE), default=None)
        if any(hit.cue == "addressed" for hit in here) and _is_dictated(sentence, index):
            return index + 1, ""
        if rewrite and skipped <= rewrite.end < len(sentence.tokens) and _may_follow(sentence, rewrite.end):
            if rewrite.cue != REWRITE:
                return rewrite.end, rewrite.cue.removeprefix(REWRITE)
            index = rewrite.end
            hits = _hits_from(sentence, index)
        elif skipped > index or sentence.tokens[index].kind == "pause":
            index = max(skipped, index + 1)
        else:
            break
    return index, ""


def _is_dictated(sentence: Clause, index: int) -> bool:
    """Whether "you never run the tests" is a rule, and not a complaint that asks for the opposite."""
    is_introduced = any(hit.cue in _LAYS_DOWN and hit.start < index for hit in sentence.hits)
    return (is_introduced or "consent" in sentence.cues) and "disapproval" not in sentence.cues


def _hits_from(sentence: Clause, first: int) -> list[Hit]:
    """The cues as if the sentence began at `first`, since openings come in layers: "I think we should stop ..."."""
    found = sentence.language.cues_in(sentence.tokens[first:])
    return [Hit(cue, first + start, first + end) for cue, start, end in found]


def _may_follow(sentence: Clause, index: int) -> bool:
    return sentence.tokens[index].kind != "pause" or sentence.tokens[index - 1].kind == "pause"


def _edits(sentence: Clause, first: int) -> _Edits:
    edits: _Edits = {}
    for hit in sorted(sentence.hits, key=lambda hit: hit.end):
        if hit.end <= hit.start or hit.start < first:
            continue
        if hit.cue in _ANYWHERE:
            edits[hit.start] = (hit.end, "")
        elif hit.cue.startswith(SWAP):
            edits[hit.start] = (hit.end, hit.cue.removeprefix(SWAP))
    edits |= dict(_at_commas(sentence, first))
    for start, end in code_ranges(sentence):
        opens, closes = sentence.tokens[start], sentence.tokens[end - 1]
        text = sentence.text[opens.start - sentence.start : closes.end - sentence.start]
        edits[start] = (end, _as_code(text))
    return edits


def _at_commas(sentence: Clause, first: int) -> Iterator[tuple[int, tuple[int, str]]]:
    """After "When you test," the rule opens anew; and a comma between a rule and its reason becomes a colon."""
    start = first
    for index in range(first + 1, len(sentence.tokens) - 1):
        if sentence.tokens[index].key != ",":
            continue
        following = {hit.cue for hit in sentence.hits if hit.start == index + 1}
        if any(hit.cue == "lead_in" and hit.start == start for hit in sentence.hits):
            after, wording = _opening(sentence, index + 1)
            if index + 1 < after < len(sentence.tokens):
                yield index + 1, (after, wording)
        elif "explanation" in following and any(hit.cue in STANCES and hit.start < index for hit in sentence.hits):
            yield index, (index + 1, ";" if "reason" in following else ":")
        elif start == first and {"habit", "prohibition"} & following == {"habit"}:
            yield index, (index + 1, ";")
        start = index + 1


def _calm(sentence: Clause, index: int) -> str:
    """A token as it was typed, but not shouted."""
    token = sentence.tokens[index]
    word = sentence.spelling(token)
    if token.kind != "word" or not sentence.language.spaced:
        return word
    if word == "i" and sentence.language.code == ENGLISH:
        return "I"
    common = sentence.language.matcher.is_a(token, "function") or sentence.language.matcher.is_a(token, "verb")
    shouted = len(word) > 1 and word.isupper() and word not in ("US", "IT") and (common or sentence.text.isupper())
    return word.lower() if shouted else word


def _as_code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def _finished(text: str, sentence: Clause) -> str:
    # Code is left as it was typed.
    parts = re.split(f"({CODE_SPAN.pattern})", " ".join(text.split()))
    parts[::2] = [_LOOSE_PAUSES.sub(lambda match: match[1] or match[2] or "", part) for part in parts[::2]]
    text = _balanced("".join(parts).rstrip(_EDGES + "(（").lstrip(_EDGES), "".join(parts[::2]).rstrip(_EDGES + "(（"))
    if not text:
        return ""
    first = text.split(maxsplit=1)[0].rstrip(",")
    is_name = any(t.key == first and sentence.language.matcher.is_a(t, "tool") for t in sentence.tokens)
    keeps_case = is_name or not first.islower() or not sentence.language.spaced
    return (text if keeps_case else text[0].upper() + text[1:]) + sentence.language.full_stop


def _balanced(text: str, prose: str) -> str:
    """A rule that was cut out of brackets, or inside them, closes what it opens."""
    for opening, closing in ("()", "（）"):
        if prose.count(opening) > prose.count(closing):
            text += closing
        elif prose.count(opening) < prose.count(closing):
            text = text.removesuffix(closing)
    return text


def code_ranges(sentence: Clause) -> Iterator[tuple[int, int]]:
    """The runs of tokens that belong in backticks. A tool's bare name is a name, and stays as it is."""
    index = 0
    while index < len(sentence.tokens):
        end = _command_end(sentence, index)
        if end > index + 1 or _is_code(sentence, index):
            yield index, end
        index = end


def _is_code(sentence: Clause, index: int) -> bool:
    token = sentence.tokens[index]
    if token.kind != "name":
        return token.kind == "path"
    spelling = sentence.spelling(token)
    is_brand = spelling.isalpha() and (spelling[0].isupper() or spelling.endswith("OS"))  # GitHub, macOS
    return not is_brand and not sentence.language.matcher.is_a(token, "tool")


def _command_end(sentence: Clause, start: int) -> int:
    tokens, is_a = sentence.tokens, sentence.language.matcher.is_a
    program = tokens[start]
    if program.kind == "code" or not (is_a(program, "program") or sentence.spelling(program).startswith("./")):
        return start + 1
    if program.key in EVERYDAY_PROGRAMS and not (start and is_a(tokens[start - 1], "light_verb")):
        return start + 1
    # In "the mise run commands", the last word is a noun of the sentence.
    may_name_a_script = not (start and is_a(tokens[start - 1], "determiner") and tokens[start - 1].key != "that")
    end = start + 1
    while end < len(tokens):
        token = tokens[end]
        script = tokens[end - 1].key in BEFORE_A_SCRIPT and token.kind == "word" and not is_a(token, "function")
        script &= may_name_a_script
        argument = token.kind in ("name", "path") or token.key == "." or is_a(token, "subcommand")
        if token.kind == "code" or not (argument or (script and token.key.isascii() and token.key != "sure")):
            break
        end += 1
    return end
