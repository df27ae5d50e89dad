"""Whom and what a rule is for: the team, one person or one machine, and which folders."""

from collections.abc import Sequence, Set

from curator.base.records import Audience
from curator.signals.instructions.clauses import Clause

_CORRECTING = frozenset({
    "rebuff", "reproach", "near_reproach", "stop_doing", "with_denial", "after_stopping", "names_last_act",
    "complaint",
})  # fmt: skip
_OPPOSING = frozenset({"prohibition", "contrast"})
_OF_THE_REPOSITORY = frozenset({"repo_scope", "habit", "tool", "rule_file", "record_rule", "convention", "fact"})


def audience_of(clauses: Sequence[Clause]) -> Audience:
    cues = _cues(clauses)
    if "machine" in cues:
        return Audience.MACHINE
    if "personal" in cues:
        return Audience.PERSONAL
    shared = cues & {"repo_scope", "habit", "rule_file", "convention", "team"}
    return Audience.PERSONAL if cues & {"taste", "manner"} and not shared else Audience.TEAM


def paths_of(clause: Clause) -> tuple[str, ...]:
    """The paths after words such as "in" and "under". A path that is only the rule's object confines nothing."""
    paths = []
    for index in sorted(clause.covered_by(frozenset({"confined"})) - clause.covered_by(frozenset({"destination"}))):
        token = clause.tokens[index]
        path = clause.spelling(token).strip("`").lstrip("@").removeprefix("./")
        is_path = token.kind == "path" or (token.kind == "code" and " " not in path and ("/" in path or "." in path))
        if is_path and not path.startswith(("/", "~", "..")) and not clause.language.matcher.is_a(token, "rule_file"):
            paths.append(path)
    return tuple(dict.fromkeys(paths))


def descriptive_features(clauses: Sequence[Clause], features: Set[str]) -> list[str]:
    """Features that carry no weight, and tell reflection what kind of instruction this is."""
    held = {
        "repo_specific": audience_of(clauses) == Audience.TEAM
        and (_cues(clauses) & _OF_THE_REPOSITORY or "names_code" in features),
        "correction": features & _CORRECTING or (features & _OPPOSING and "opens_session" not in features),
    }
    return [name for name, holds in held.items() if holds]


def _cues(clauses: Sequence[Clause]) -> set[str]:
    return {cue for clause in clauses for cue in clause.cues}
