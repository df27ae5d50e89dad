"""The cue tables: what a sentence's words hint at."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from curator.language.languages import table
from curator.language.patterns import Hit, Matcher
from curator.language.tokens import Token
from curator.shell import tools

REWRITE = "rewrite:"
SWAP = "swap:"
_KEPT_IN_IDIOMS = ("idiom", "opener", "product", REWRITE)


class Language(NamedTuple):
    code: str
    matcher: Matcher
    spaced: bool
    full_stop: str
    # Sentences for rules that take their object from what the agent did.
    templates: dict[str, str]

    def cues_in(self, tokens: Sequence[Token]) -> list[Hit]:
        """The cues in one sentence, without those that are part of an idiom such as "never mind"."""
        hits = self.matcher.find(tokens)
        idioms = {index for hit in hits if hit.cue == "idiom" for index in range(hit.start, hit.end)}
        return [hit for hit in hits if hit.start not in idioms or hit.cue.startswith(_KEPT_IN_IDIOMS)]


@cache
def language(code: str) -> Language:
    own, shared = table(f"{code}/cues.toml"), table("cues.toml")
    classes = _merged(tools.prose_words() | shared["words"], own["words"])
    patterns = {cue: _split(group) for cue, group in _merged(shared["cues"], own["cues"]).items()}
    for prefix, section in ((REWRITE, "rewrites"), (SWAP, "swaps")):
        patterns |= {prefix + wording: _split(group) for wording, group in own.get(section, {}).items()}
    spaced = own.get("spaced", True)
    matcher = Matcher(classes, patterns, spaced=spaced)
    return Language(code, matcher, spaced, own.get("full_stop", "."), own["templates"])


def _merged(shared: dict[str, str], own: dict[str, str]) -> dict[str, str]:
    return {name: f"{shared.get(name, '')}\n{own.get(name, '')}" for name in shared | own}


def _split(group: str) -> list[str]:
    return [pattern for pattern in group.replace("\n", ",").split(",") if pattern.strip()]
