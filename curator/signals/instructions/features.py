"""The named features of each clause: its own cues, their combinations, and what its neighbours say of it."""

from collections.abc import Sequence

from curator.language.patterns import Hit
from curator.signals.instructions.clauses import STANCES, Clause
from curator.signals.instructions.orders import is_description, opens_with_work
from curator.signals.instructions.prose import Prose

# Cues that are features under their own name.
CUE_FEATURES = STANCES | {
    "always_word", "each_time", "repo_scope", "reproach", "rule_file", "contrast", "generic", "practice", "tool",
    "consent", "fact", "machine", "reason", "rebuff", "this_turn", "product", "deictic", "report", "hedge", "task",
    "instruction_to_run", "imperative", "third_party", "no_need", "complaint", "someday", "to_agent", "proposal",
    "conditional", "one_object", "edit_rules", "standard", "definite", "standing", "universal",
    "generalised", "for_next_reader", "order_of_work", "general_truth", "on_each_occasion",
}  # fmt: skip
_DIRECTIVES = frozenset({
    "always", "prohibition", "obligation", "choice", "stop_doing", "habit", "preference", "manner", "norm",
})  # fmt: skip
_IMPLIED_ORDERS = frozenset({
    "imperative", "complaint", "instruction_to_run", "fact", "to_agent", "machine", "general_truth",
})  # fmt: skip
_EXPLICIT = frozenset({"always", "from_now_on", "remember", "stop_doing"})
_WORK = frozenset({"practice", "tool", "manner", "consent", "standard"})
_WORK_OR_RULES = _WORK | {"rule_file"}
_LASTING = frozenset({
    "always", "from_now_on", "each_time", "repo_scope", "habit", "convention", "reproach", "standing", "generalised",
    "for_next_reader", "on_each_occasion",
})  # fmt: skip
# Without a stance or a sign that it lasts, a clause needs one of these to be weighed at all.
_STANDS_ALONE = frozenset({
    "contrast", "fact", "machine", "consent", "asked_to_keep", "always_word", "instruction_to_run", "complaint",
    "someday", "edit_rules", "no_need", "standard", "order_of_work", "general_truth",
})  # fmt: skip
# A clause that only says "remember this" or "I told you" lends that to the clause it points at.
_LENT = {
    "record_rule": "asked_to_keep", "remember": "asked_to_keep", "from_now_on": "asked_to_keep",
    "convention": "asked_to_keep", "repo_scope": "asked_to_keep", "dangling": "asked_to_keep", "reproach": "reproach",
    "keep_this": "asked_to_keep", "edit_rules": "asked_to_keep", "generalised": "generalised",
}  # fmt: skip
# Signs that a clause is about one thing in front of the user, and not about a kind of thing.
_PARTICULAR = frozenset({
    "definite", "deictic", "one_object", "particulars", "identifier", "product", "third_party", "this_turn", "question",
    "conditional", "proposal", "no_object",
})  # fmt: skip
# "Always follow PEP 8" and "never call `parseAll`" are rules, though they name one thing.
_UNLIKE_A_RULE = _PARTICULAR - {"no_object", "identifier", "particulars"}
# A reason may well point at things and report faults: "..., because that broke the build".
_ONLY_IN_THE_DEMAND = frozenset({"definite", "deictic", "one_object", "report", "task", "third_party", "conditional"})
# A cue on the left explains the words that set off those on the right.
_OVERRULES = {
    "standing": {"always_word"},
    "always": {"always_word", "standing", "one_object", "definite", "proposal"},
    "from_now_on": {"someday", "one_object", "definite"},
    "preference": {"proposal"},
    "complaint": {"definite", "report"},
    "convention": {"conditional", "deictic", "third_party"},
    "on_each_occasion": {"deictic", "conditional"},
    "general_truth": {"third_party"},
    "generalised": {"hedge"},
    "norm": {"third_party", "definite"},
    "repo_scope": {"deictic"},
    "record_rule": {"edit_rules", "task", "definite", "deictic", "one_object", "proposal"},
    "consent": {"deictic"},
}
_IN_A_NAME = frozenset({"product", "identifier", "particulars", "definite", "one_object", "task", "report"})
_ONLY_A_USER_SAYS = frozenset({"from_now_on", "record_rule", "asked_to_keep", "reproach", "complaint"})
_RULE_TALK = frozenset({"record_rule", "keep_this", "edit_rules", "rule_file"})
_MAY_BE_SHOUTED = frozenset({"always", "prohibition", "obligation"})
_LONG_CLAUSE = 32  # words
_SHORT_PROMPT, _LONG_PROMPT = 100, 600  # characters
_LETTERS_IN_A_WORD = 2


def features_of(clauses: Sequence[Clause], prose: Prose) -> list[set[str]]:
    """A set of feature names for each clause. It is empty for a clause that lays nothing down."""
    found = [_own_features(clause) for clause in clauses]
    _lend_frames(clauses, found)
    talks_of_rules = any(clause.cues & _RULE_TALK for clause in clauses)
    for index, features in enumerate(found):
        is_quoted = clauses[index].end > prose.review_from and not features & _ONLY_A_USER_SAYS
        if not _may_be_a_rule(features) or is_quoted or is_description(clauses, index):
            features.clear()
            continue
        features |= _shape(clauses[index]) | _surroundings(clauses, index, prose)
        if opens_with_work(clauses[index]):
            features -= _IN_A_NAME
            features |= {"practice"} if "always" in features else {"practice", "standing"}
        features |= _combinations(features)
        if "explicit_rule" in features:  # it is often typed in the middle of a task about the product
            features.discard("near_product")
        if talks_of_rules and not prose.is_document:
            features.add("talk_of_rules")
    return found


def _own_features(clause: Clause) -> set[str]:
    end = _end_of_demand(clause)
    hits = [hit for hit in clause.hits if hit.cue in _WORK_OR_RULES or not _is_one_name(clause, hit)]
    features = {hit.cue for hit in hits if hit.start < end or hit.cue not in _ONLY_IN_THE_DEMAND} & CUE_FEATURES
    if _is_question(clause):
        features.add("question")
    for stronger in features & _OVERRULES.keys():
        features -= _OVERRULES[stronger]
    if features and not clause.substance():
        features.add("no_object")
    return features


def _is_one_name(clause: Clause, hit: Hit) -> bool:
    """A folder may be called `today/` or `buttons/`, and says nothing by that."""
    return hit.end == hit.start + 1 and clause.tokens[hit.start].kind in ("code", "path", "name")


def _end_of_demand(clause: Clause) -> int:
    """Where the phrase that lays something down ends, and its reason or follow-up begins."""
    demand = next((hit.end for hit in clause.hits if hit.cue in _DIRECTIVES), len(clause.tokens))
    pauses = (index for index, token in enumerate(clause.tokens) if token.kind == "pause")
    reasons = (hit.start for hit in clause.hits if hit.cue == "reason")
    return min((index for index in (*pauses, *reasons) if index > demand), default=len(clause.tokens))


def _is_question(clause: Clause) -> bool:
    asks = [hit.start for hit in clause.hits if hit.cue == "question"]
    requests = [hit.start for hit in clause.hits if hit.cue == "request"]
    if requests and min(requests) <= min(asks, default=len(clause.tokens)):
        return False
    return bool(asks) or (("?" in clause.ending or "？" in clause.ending) and "tag" not in clause.cues)


def _may_be_a_rule(features: set[str]) -> bool:
    general_order = features >= {"imperative", "generic", "practice"} or features >= {"imperative", "universal"}
    return general_order or bool(features & STANCES or features & _LASTING or features & _STANDS_ALONE)


def _lend_frames(clauses: Sequence[Clause], found: list[set[str]]) -> None:
    for index, clause in enumerate(clauses):
        lent = {feature for cue, feature in _LENT.items() if cue in clause.cues}
        if "dangling" in clause.cues and not clause.cues & _LASTING:
            lent.discard("asked_to_keep")
        heading = clause.text.endswith((":", "："))
        spells_it_out = clause.cues & {"always", "prohibition", "each_time"} or ": " in clause.text
        only_points = "keep_this" in clause.cues and not spells_it_out
        most = 4 if heading else 2 if "edit_rules" in clause.cues and "record_rule" not in clause.cues else 0
        if not lent or (clause.substance() > most and not only_points):
            continue
        found[index].add("no_object")
        for other in _listed_under(clauses, index) if heading else _pointed_at(found, index):
            found[other] |= lent


def _listed_under(clauses: Sequence[Clause], heading: int) -> list[int]:
    listed: list[int] = []
    for index in range(heading + 1, min(heading + 25, len(clauses))):
        if clauses[index].is_item or not listed:
            listed.append(index)
        elif clauses[index].text.endswith((":", "：")):
            break
    return listed


def _pointed_at(found: list[set[str]], index: int) -> list[int]:
    near = [n for n in (index - 1, index + 1, index - 2) if 0 <= n < len(found) and "no_object" not in found[n]]
    return ([n for n in near if found[n] & _DIRECTIVES] or [n for n in near if "question" not in found[n]])[:1]


def _combinations(features: set[str]) -> set[str]:
    directs, on_work, lasts = features & _DIRECTIVES, features & _WORK, features & _LASTING
    commands = directs or features & _IMPLIED_ORDERS
    held = {
        "agent_conduct": "to_agent" in features and on_work,
        "plain_work_order": "imperative" in features and on_work and not features & (_PARTICULAR | {"task"}),
        "truth_about_work": "general_truth" in features and on_work,
        "explicit_rule": features & _EXPLICIT and not features & _UNLIKE_A_RULE,
        "rhetorical_question": "question" in features and features & {"complaint", "reproach"},
        "about_a_kind": directs and not features & _PARTICULAR,
        "kind_of_work": directs and on_work and not features & _PARTICULAR,
        "directive_on_work": directs and on_work,
        "lasting_directive": commands and lasts,
        "lasting_on_work": on_work and lasts,
        "universal_directive": commands and "universal" in features,
        "generic_directive": directs and "generic" in features,
        "ban_on_work": on_work and features & {"prohibition", "stop_doing"},
        "tool_contrast": "tool" in features and "contrast" in features,
        "tool_choice": "tool" in features and features & {"choice", "habit", "preference", "prohibition"},
        "rule_for_file": features & {"record_rule", "asked_to_keep", "edit_rules"} and (directs or lasts),
        "product_behaviour": "product" in features and not on_work,
        "no_directive": not commands,
    }
    return {name for name, holds in held.items() if holds}


def _shape(clause: Clause) -> set[str]:
    letters = sum(token.kind == "letter" for token in clause.tokens)
    words = len(clause.tokens) - letters + letters / _LETTERS_IN_A_WORD
    kinds = {token.kind for token in clause.tokens}
    stressed = [clause.spelling(clause.tokens[index]) for index in clause.covered_by(_MAY_BE_SHOUTED)]
    held = {
        "long_clause": words > _LONG_CLAUSE,
        "names_code": kinds & {"code", "path"},
        "identifier": "name" in kinds and not clause.cues & {"tool", "practice"},
        "particulars": kinds & {"number", "url", "quote"},
        "emphasis": "!" in clause.ending or any(len(word) > 2 and word.isupper() for word in stressed),
    }
    return {name for name, holds in held.items() if holds}


def _surroundings(clauses: Sequence[Clause], index: int, prose: Prose) -> set[str]:
    neighbours = (*clauses[max(index - 2, 0) : index], *clauses[index + 1 : index + 3])
    near = {cue for other in neighbours for cue in other.cues}
    held = {
        "long_prompt": len(prose.text) > _LONG_PROMPT,
        "whole_prompt": clauses[0].sentence == clauses[-1].sentence and len(prose.text) < _SHORT_PROMPT,
        "document": prose.is_document,
        "beside_paste": prose.has_paste,
        "near_product": "product" in near,
        "near_this_turn": "this_turn" in near,
        "near_rule_file": near & {"record_rule", "keep_this", "edit_rules"},
        "near_reproach": near & {"reproach", "rebuff", "complaint"},
    }
    return {name for name, holds in held.items() if holds}
