"""Whether a clause gives an order, and whether its wording can be read alone. Only English is parsed this far."""

import re
from collections.abc import Sequence

from curator.language.languages import ENGLISH
from curator.language.tokens import Token
from curator.signals.instructions.clauses import Clause, sentences_of

_ADVERBS = ("always", "never")
_INFLECTED = re.compile(r"(?<!e)ed$|[^su]s$|.{3}ing$")
_SHORT_REASON, _LATEST_DEMAND = 5, 16  # words
_NAMES = ("code", "path", "name", "quote", "url")
_DEMANDS = frozenset({
    "imperative", "always", "prohibition", "obligation", "choice", "norm", "general_truth", "preference", "habit",
    "fact", "machine", "manner", "consent", "instruction_to_run", "to_agent", "convention", "standing", "stop_doing",
})  # fmt: skip
_POINTING = frozenset({"this", "these", "those", "above", "below"})
_PRONOUNS = frozenset({"it", "them", "they", "that", "thats"})
_IN_A_SERIES = frozenset({"next", "following", "previous", "remaining"})


def is_description(clauses: Sequence[Clause], index: int) -> bool:
    """Whether its "always" or "never" tells what something does: "it is defined, but never called"."""
    clause = clauses[index]
    if clause.language.code != ENGLISH or "record_rule" in clause.cues:  # what is dictated counts, however it is put
        return False
    earlier = [token for each in clauses[:index] if each.sentence == clause.sentence for token in each.tokens]
    tokens = [*earlier, *clause.tokens]
    adverbs = [at for at in range(len(earlier), len(tokens) - 1) if tokens[at].key in _ADVERBS]
    return bool(adverbs) and all(_tells(clause, tokens, at) for at in adverbs)


def _tells(clause: Clause, tokens: Sequence[Token], at: int) -> bool:
    is_a, verb, before = clause.language.matcher.is_a, tokens[at + 1], [token.key for token in tokens[:at]]
    if any(is_a(token, "modal") or is_a(token, "we") for token in tokens[:at]):
        return False
    is_verb = verb.kind == "word" and not is_a(verb, "tool") and not is_a(verb, "function")
    if is_verb and _INFLECTED.search(verb.key) and not is_a(verb, "verb"):
        return not before or before[-1] in ("and", "but", ",") or not clause.cues & {"fact", "general_truth", "norm"}
    # After "and" or "but" it shares the subject with which the sentence opens.
    has_subject = tokens[0].kind in _NAMES or is_a(tokens[0], "determiner") or is_a(tokens[0], "pointer")
    is_an_order = is_a(verb, "handling") and verb.key != "run"  # which is its own participle
    return has_subject and before[-1:] in (["and"], ["but"]) and not is_an_order


def opens_with_work(clause: Clause) -> bool:
    """Whether a lasting order governs a verb of the agent's own work. Its object is then only a name."""
    is_a, tokens = clause.language.matcher.is_a, clause.tokens
    adverbs = (hit.start for hit in clause.hits if hit.cue == "always" and tokens[hit.start].key in _ADVERBS)
    verbs = [at + 1 for at in adverbs]
    # "Don't edit it" may be for this task, but a ban on a way of doing it, such as "by hand", is not.
    if any(hit.cue == "generic" and hit.end == len(tokens) for hit in clause.hits):
        verbs += [hit.end for hit in clause.hits if hit.cue == "prohibition" and not hit.start]
    # Any verb will do if it is about a path: "always put page components in src/pages/".
    wanted = "verb" if "always" in clause.cues and any(token.kind == "path" for token in tokens) else "handling"
    return any(at < len(tokens) and (is_a(tokens[at], "handling") or is_a(tokens[at], wanted)) for at in verbs)


def stands_alone(rule: str, is_dictated: bool) -> bool:
    """Whether a reader who has only the rule's own words can tell what it asks.

    A rule that the user dictated as one may be a bare fact. Any other has to read as an order.
    """
    sentence = next(iter(sentences_of(rule)), None)
    if sentence is None or rule.rstrip(" .。").endswith((":", "：")):
        return False
    if sentence.language.code != ENGLISH:
        return sentence.substance() > 0
    is_a, tokens = sentence.language.matcher.is_a, sentence.tokens
    things = [token for token in tokens if _is_a_thing(sentence, token)]
    is_specific = any(token.kind in _NAMES or is_a(token, "tool") or is_a(token, "practice") for token in things)
    is_a_fact = is_dictated and len(things) + is_specific > 2 and not sentence.opens_with("lead_in")
    return bool(things) and (is_a_fact or _opens_with_its_demand(sentence)) and not _points_outside(sentence)


def _opens_with_its_demand(sentence: Clause) -> bool:
    """In its first phrase or, after an occasion or a short reason, in its second. Otherwise it is part of a story."""
    is_a, tokens = sentence.language.matcher.is_a, sentence.tokens
    pauses = [at for at, token in enumerate(tokens) if token.kind == "pause"] + [len(tokens)] * 2
    demands = [hit.start for hit in sentence.hits if hit.cue in _DEMANDS]
    first = min((*demands, *(at for at, token in enumerate(tokens) if is_a(token, "modal"))), default=len(tokens))
    if sentence.opens_with("lead_in"):
        return first < pauses[1]
    has_a_reason = pauses[0] <= _SHORT_REASON and "report" not in sentence.cues
    return first < min(pauses[1] if has_a_reason else pauses[0], _LATEST_DEMAND)


def _is_a_thing(sentence: Clause, token: Token) -> bool:
    is_a = sentence.language.matcher.is_a
    opening = next((each for each in sentence.tokens if not is_a(each, "function")), None)
    is_its_verb = token is opening and is_a(token, "verb") and not is_a(token, "practice")
    is_empty = is_a(token, "function") or is_a(token, "light_verb") or (token.kind == "word" and len(token.key) == 1)
    return token.kind in _NAMES or (token.kind not in ("pause", "stop") and not is_empty and not is_its_verb)


def _points_outside(sentence: Clause) -> bool:
    """Whether it points at something before it has named much: "do it this way", "follow the next pattern"."""
    is_a, tokens, named = sentence.language.matcher.is_a, sentence.tokens, 0
    about_the_project = sentence.covered_by(frozenset({"habit", "fact", "repo_scope", "choice", "machine"}))
    for at, token in enumerate(tokens):
        before, ahead = tokens[at - 1].key if at else "", tokens[at + 1 : at + 4]
        if token.kind in _NAMES or named > 1 or (token.kind == "pause" and named):
            break
        is_pointer = token.key in _POINTING or (before == "the" and token.key in _IN_A_SERIES)
        is_conjunction = token.key == "that" and bool(at) and len(ahead) > 2  # "ensure that the tests pass"
        is_pronoun = (
            token.key in _PRONOUNS and not (named or is_conjunction) and (not at or is_a(tokens[at - 1], "verb"))
        )
        is_spelled_out = any(each.key == ":" or each.kind in _NAMES for each in ahead) and not is_pronoun
        if (is_pointer or is_pronoun) and not is_spelled_out and at not in about_the_project:
            return True
        named += _is_a_thing(sentence, token) and not is_a(token, "verb")
    return False
