"""A script says the same thing on every run. Its runs are one job, and a job is evidence once."""

import re

from curator.base.records import Evidence, Proposal
from curator.language.similarity import overlap
from curator.store import events, evidence, sessions
from curator.store.database import Store

_RUNS_COMPARED = 20
_ALIKE = 0.75
# A template may be followed by a diff or a ticket that is far longer than itself.
_TEMPLATE_WORDS = 12
# A number, a hash, a path, an address or a name in quotes.
_DETAIL = re.compile(r"""["`][^"`\n]{0,200}["`]|(?<!\S)(?=\S{0,200}?(?:[\d/_@#]|\w\.\w))\S+""")
_WORD = re.compile(r"\w+")


def is_rerun(store: Store, holder: Proposal, item: Evidence) -> bool:
    """Whether the proposal already has evidence from another run of the job that `item` comes from."""
    run = sessions.get(store, item.session)
    if run is None or not run.cursor.get("info", {}).get("is_headless"):
        return False
    opening = events.first_prompt(store, run.id)
    for held in evidence.latest_from_scripts(store, holder.id, run.id, _RUNS_COMPARED):
        # Editors drive a CLI in the same way, for a person, who goes on to type something else.
        if run.prompts > 1 and not _are_alike(item.quote, held.quote):
            continue
        earlier = events.first_prompt(store, held.session)
        # Prompts expire, and quotes do not.
        if _are_alike(opening.text, earlier.text) if opening and earlier else _are_alike(item.quote, held.quote):
            return True
    return False


def _are_alike(one: str, other: str) -> bool:
    words = [_WORD.findall(_DETAIL.sub(" ", text.lower())) for text in (one, other)]
    is_templated = len(words[0]) >= _TEMPLATE_WORDS and words[0][:_TEMPLATE_WORDS] == words[1][:_TEMPLATE_WORDS]
    return is_templated or overlap(*map(set, words)) >= _ALIKE
