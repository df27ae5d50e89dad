import json
import subprocess
import sys
from pathlib import Path

import pytest

from curator.base.enums import Strength
from curator.base.events import Event
from curator.language.cues import LANGUAGES, language, language_code
from curator.language.tokens import tokenise
from curator.signals.instructions.detector import explain, find
from curator.signals.instructions.model import read_model, shipped_model

ROOT = Path(__file__).parents[3]
EXAMPLES = [json.loads(line) for line in (ROOT / "tools/detector_examples.jsonl").read_bytes().splitlines()]
CODES = sorted(path.parent.name for path in LANGUAGES.glob("*/cues.toml"))


def strength(text):
    return max((verdict.signal.strength for verdict in explain(text) if verdict.signal), default=0)


def prompt(text):
    return Event("prompt", "said", 2.0, text)


@pytest.mark.parametrize(
    "text",
    [
        "From now on run the linter before you commit.",
        "NEVER push to main",
        "No, we use pnpm here, not npm.",
        "Fix the rounding in the cart. By the way, always add a regression test for a bug.",
        "I already told you not to edit generated files",
        "add this to your rules: one assertion per test",
        "Coding standard: public functions need docstrings",
    ],
)
def test_a_plain_rule_is_clear(text):
    assert strength(text) == Strength.CLEAR


@pytest.mark.parametrize(
    "text",
    [
        "I think I'd prefer smaller commits",
        "PRs need a linked issue",
        "keep the changelog up to date as we go",
        "whenever you add a flag, update the docs",
        "the staging database is shared with the whole team, so ask me first before you run migrations",
    ],
)
def test_a_rule_without_always_or_never_reaches_the_queue(text):
    assert strength(text) >= Strength.BORDERLINE


@pytest.mark.parametrize(
    "text",
    [
        "The save button should always be visible.",
        "Don't commit anything for now.",
        "Should we always run the linter first?",
        "Remember when the build broke last week?",
        "What does AGENTS.md say about releases?",
        "never mind, I found it",
        "It always crashes on the second run.",
        "tests are still failing",
        "Look at this:\n```\nAlways run migrations before starting the server.\n```",
        "npm WARN deprecated: never use this version, always upgrade",
        "",
    ],
)
def test_a_look_alike_stays_out_of_the_queue(text):
    assert strength(text) < Strength.BORDERLINE


@pytest.mark.parametrize("typed", [str.upper, str.lower, lambda text: text.replace("'", "’"), "  {}\r\n".format])
def test_capitals_apostrophes_and_spacing_do_not_matter(typed):
    assert strength(typed("Don't ever commit the lockfile by hand.")) == Strength.CLEAR


@pytest.mark.parametrize("code", CODES)
def test_each_language_tells_most_of_its_rules_from_its_look_alikes(code):
    def share_queued(label):
        texts = [row["text"] for row in EXAMPLES if row["lang"] == code and row["label"] == label]
        assert len(texts) >= 15
        return sum(strength(text) >= Strength.BORDERLINE for text in texts) / len(texts)

    assert share_queued("durable") >= 0.6 and share_queued("none") <= 0.1
    assert set(language(code).templates) == {"never_run", "never_edit"}


@pytest.mark.parametrize(
    ("text", "code"),
    [("以后都用 pnpm", "zh"), ("必ず pnpm を使って", "ja"), ("Всегда запускай tests", "ru"), ("pnpm", "en")],
)
def test_borrowed_words_do_not_hide_the_language(text, code):
    assert language_code(tokenise(text)) == code


def test_every_feature_that_fires_has_a_weight():
    fired = {name for row in EXAMPLES for verdict in explain(row["text"]) for name in verdict.features}
    assert fired <= shipped_model().weights.keys()


def test_the_rule_comes_apart_from_the_task_around_it():
    (signal,) = find([prompt("Add the export, and from now on write tests first. Then show me the page.")])
    assert "write tests first" in signal.quote and "export" not in signal.quote and "page" not in signal.quote


def test_words_typed_with_a_denial_weigh_more():
    said = "use pnpm, not npm"
    (denied,) = find([Event("denial", "denied", 1.0, "npm install", said)])
    assert sum(denied.features.values()) > explain(said)[0].score


def test_never_do_that_takes_its_object_from_the_last_act_or_stays_a_candidate():
    (alone,) = find([prompt("Never do that again!")])
    (after,) = find([Event("command", "ran", 1.0, "git push --force"), prompt("Never do that again!")])
    assert alone.strength == Strength.FAINT
    assert (after.strength, after.parts["object"]) == (Strength.CLEAR, "git push --force")


def test_stop_doing_that_is_no_rule_of_its_own():
    (found,) = find([prompt("I hate it when you add comments that restate the code. Stop doing that.")])
    assert "comments" in found.quote


def test_the_fitting_script_takes_any_labelled_file(tmp_path):
    rows = [row | {"source": f"repo-{number % 6}"} for number, row in enumerate(EXAMPLES[::15])]
    (labelled := tmp_path / "labelled.jsonl").write_text("\n".join(map(json.dumps, rows)))
    command = [sys.executable, "-m", "tools.fit_detector", labelled, "--write", tmp_path / "weights.toml"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert "| queue |" in printed
    assert read_model(tmp_path / "weights.toml").weights.keys() == shipped_model().weights.keys()
