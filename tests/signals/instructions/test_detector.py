import json
import subprocess
import sys
from pathlib import Path

import pytest

from curator.base.events import Event, EventKind
from curator.base.records import Strength
from curator.signals.instructions.detector import explain, find
from curator.signals.instructions.model import read_model, shipped_model

ROOT = Path(__file__).parents[3]
EXAMPLES = [json.loads(line) for line in (ROOT / "tools/detector_examples.jsonl").read_bytes().splitlines()]


def strength(text):
    return max((verdict.signal.strength for verdict in explain(text) if verdict.signal), default=0)


def prompt(text):
    return Event(EventKind.PROMPT, "said", 2.0, text)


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
        "a stray \u0301 accent",
        "",
    ],
)
def test_a_look_alike_stays_out_of_the_queue(text):
    assert strength(text) < Strength.BORDERLINE


@pytest.mark.parametrize("typed", [str.upper, str.lower, lambda text: text.replace("'", "’"), "  {}\r\n".format])
def test_capitals_apostrophes_and_spacing_do_not_matter(typed):
    assert strength(typed("Don't ever commit the lockfile by hand.")) == Strength.CLEAR


@pytest.mark.parametrize(
    ("rule", "task"),
    [
        ("Ab jetzt immer die Linter vor dem Push ausführen.", "Warum ist die Seite so langsam?"),
        ("A partir de ahora nunca borres las migraciones.", "Arregla el botón de la cesta."),
        ("Désormais, ne supprime jamais les migrations.", "Corrige le bouton du panier."),
        ("今後はマイグレーションを絶対に削除しないでください。", "カートのボタンを直して。"),
        ("앞으로 마이그레이션은 절대 삭제하지 마세요.", "장바구니 버튼 고쳐줘."),
        ("A partir de agora nunca apague as migrações.", "Corrija o botão do carrinho."),
        ("Никогда не удаляй миграции.", "Почини кнопку в корзине."),
        ("以后永远不要删除迁移文件。", "修一下购物车的按钮。"),
    ],
)
def test_each_cue_table_tells_a_plain_rule_from_a_task(rule, task):
    assert {rule, task}.isdisjoint(row["text"] for row in EXAMPLES)  # the weights were fitted to those
    assert strength(task) < Strength.BORDERLINE <= strength(rule)


def test_a_rule_said_twice_in_one_prompt_is_one_signal():
    assert len(find([prompt("Never commit secrets. Fix the cart. Again, never ever commit any secrets!")])) == 1


def test_every_feature_that_fires_has_a_weight():
    fired = {name for row in EXAMPLES for verdict in explain(row["text"]) for name in verdict.features}
    assert fired <= shipped_model().weights.keys()


def test_the_rule_comes_apart_from_the_task_around_it():
    (signal,) = find([prompt("Add the export, and from now on write tests first. Then show me the page.")])
    assert "write tests first" in signal.quote and "export" not in signal.quote and "page" not in signal.quote


def test_words_typed_with_a_denial_weigh_more():
    said = "use pnpm, not npm"
    (denied,) = find([Event(EventKind.DENIAL, "denied", 1.0, "npm install", said)])
    assert sum(denied.features.values()) > explain(said)[0].score


def test_never_do_that_takes_its_object_from_the_last_act_or_stays_a_candidate():
    (alone,) = find([prompt("Never do that again!")])
    (after,) = find([Event(EventKind.COMMAND, "ran", 1.0, "git push --force"), prompt("Never do that again!")])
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
