"""What kinds of knowledge a session touched, and which of its prompts only ask or muse."""

import re
from collections.abc import Iterable
from functools import lru_cache

from curator.base.events import Event, EventKind
from curator.signals.instructions.clauses import Clause, clauses_of
from curator.signals.instructions.prose import prose_of

TYPES = ("architecture", "frontend", "testing", "infrastructure", "workflow", "decision")

_EXTENSIONS = {
    "architecture": "c cc clj cpp cs dart erl ex exs fs go graphql h hpp hs java js kt lua mjs php prisma proto py rb "
    "rs scala sql swift ts zig",
    "frontend": "astro css erb hbs htm html jsx less razor sass scss styl svelte tsx vue xaml",
    "testing": "feature snap",
    "infrastructure": "bicep dockerfile hcl nix tf tfvars",
    "workflow": "adoc md mdc mdx rst",
}
# Whole words of a path, so that "latest.py" is no test and "composer.json" no container.
_PATH_WORDS = {
    "frontend": "frontend postcss storybook tailwind",
    "testing": "conftest cypress e2e jest playwright pytest test testdata testing tests vitest",
    "infrastructure": "ansible circleci containerfile docker dockerfile helm infra infrastructure jenkinsfile k8s "
    "kubernetes kustomization nginx procfile pulumi terraform tiltfile vagrantfile",
    "workflow": "codeowners contributing github gitlab husky justfile makefile readme taskfile",
    "decision": "adr adrs decisions rfc rfcs",
}
_PATH_WORD = re.compile(r"e2e|k8s|[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SPEC_FILE = re.compile(r"[._]spec\.\w+$")
_DEPLOYMENT_FILE = re.compile(r"\b(?:ci|compose|deploy|deployment|pipelines?|workflows)\b.{0,200}\.ya?ml$")


def knowledge_types(events: Iterable[Event]) -> set[str]:
    """The types shown by the edited files and the prompts. Each event counts on its own."""
    types: set[str] = set()
    for event in events:
        if event.kind == EventKind.EDIT:
            types |= _types_of_file(event.text.replace("\\", "/"))
        elif event.kind == EventKind.PROMPT:
            types.update(kind for clause in _sentences(event.text) for kind in TYPES if kind in clause.cues)
    return types


def is_question_or_meta(prompt: str) -> bool:
    """Whether the prompt ends on a question, or opens with one or with thinking aloud."""
    sentences = _sentences(prompt)
    if not sentences:
        return False
    opening = sentences[0]
    lead = len(opening.covered_by(frozenset({"opener"})) & {0, 1, 2})
    muses = any(hit.cue in ("question", "request", "musing") and hit.start <= lead for hit in opening.hits)
    return muses or "question" in opening.cues or any(mark in sentences[-1].ending for mark in "?？")


@lru_cache(maxsize=64)  # ingestion asks both questions of each prompt
def _sentences(prompt: str) -> list[Clause]:
    return clauses_of(prose_of(prompt))


@lru_cache(maxsize=4096)
def _types_of_file(path: str) -> frozenset[str]:
    name = path.rpartition("/")[2]
    # Outside the checkout the folders are the machine's, and say nothing of the work.
    words = {word.lower() for word in _PATH_WORD.findall(name if path.startswith(("/", "~")) else path)}
    extension = name.rpartition(".")[2].lower()
    types = {kind for kind, known in _EXTENSIONS.items() if extension in known.split()}
    types |= {kind for kind, known in _PATH_WORDS.items() if not words.isdisjoint(known.split())}
    if _SPEC_FILE.search(name):
        types.add("testing")
    if _DEPLOYMENT_FILE.search(path.lower()):
        types.add("infrastructure")
    if types & {"testing", "frontend"}:
        types.discard("architecture")
    return frozenset(types)
