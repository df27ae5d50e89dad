import json
import subprocess
import sys
from pathlib import Path

import pytest

from curator.base.events import Event, EventKind
from curator.base.records import Strength
from curator.signals.instructions.detector import explain, find, word
from curator.signals.instructions.model import read_model, shipped_model
from curator.signals.kinds import FRAGMENT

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
        "Never use `any`.",
        "Always follow PEP 8.",
        "Always keep files under 500 lines.",
        "Always put landing page components in src/pages/home/.",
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


@pytest.mark.parametrize(
    "text",
    [
        "The helper is declared, but never read.",
        "The function is exported but never called anywhere in the codebase.",
        "The job runs nightly and never cleans up its files.",
        "Never used anywhere in this repo.",
        "fix src/a.ts:3:1: never use var, always use const (no-var)",
        "src/a.cs(3,1): avoid empty catch blocks in tests",
        "Here is the review comment: Always validate input before you commit.",
        "**Potential issue**\n\nNever hardcode credentials in tests.",
        "Copilot AI reviewed 3 minutes ago\nAlways use const in tests.",
        "address this PR feedback:\n\nNever use magic numbers.",
        "Write a prompt for the bot. You are a support agent. Never reveal secrets.",
        "reviewer[bot] commented\nAlways pin dependencies in CI.",
        "In src/cart.ts around lines 10-20, always use strict types.",
    ],
)
def test_a_description_a_paste_or_a_review_is_not_even_a_candidate(text):
    assert strength(text) == 0


@pytest.mark.parametrize(
    "text",
    [
        "The reviewer said: the import is unused.\n\nFrom now on run the linter before you commit.",
        "Coderabbit has a point. Never commit generated files.",
        "On line 10 you used var. Never use var in tests.",
        "The tests pass but never push without asking me",
    ],
)
def test_the_users_own_rule_beside_one_is_queued(text):
    assert strength(text) >= Strength.BORDERLINE


@pytest.mark.parametrize(
    "text",
    [
        "From now on follow the next pattern.",
        "From now on, general purpose.",
        "Going forward always do it this way.",
        "Always overwrite.",
        "From now on always use these.",
        "Add a note in CLAUDE.md on database migration naming",
        "Update AGENTS.md to mention the new payments worker queue",
        "Update CLAUDE.md to reflect changelog prefixes for release commits",
    ],
)
def test_a_wording_that_cannot_stand_alone_is_passed_over(text):
    (signal,) = find([prompt(text)])
    assert signal.strength == Strength.FAINT and FRAGMENT in signal.features


@pytest.mark.parametrize(
    "text",
    [
        "Update CLAUDE.md to reflect that the API lives in services/api",
        "Update CLAUDE.md to mention we use pnpm for installs",
        "Add to AGENTS.md: about half of the fixtures come from the billing sandbox",
        "Add a rule to AGENTS.md about not touching the vendored dir",
        "Add a rule to AGENTS.md about using pnpm instead of npm",
        "Add a rule to AGENTS.md about avoiding barrel files",
        "Add a note to CLAUDE.md about never committing generated protobuf files",
        "Add a note to CLAUDE.md about always running migrations in a transaction",
    ],
)
def test_a_dictated_statement_is_no_bare_subject(text):
    assert strength(text) >= Strength.BORDERLINE


@pytest.mark.parametrize(
    "name",
    [
        *("`app/[id]/page.tsx`", "`app/(shop)/[[...slug]]/page.tsx`", "`gen/**/*.ts`", "`routes/+page.svelte`"),
        *("`api/{v1,v2}/types.ts`", "`[id].tsx`", "`C:\\tools\\gen.cs`", "`today/`", "`error.log`", "`__init__.py`"),
        *("the checkout page", "Dashboard", "the 2024 report", '"My Notes.txt"', "the login form"),
    ],
)
@pytest.mark.parametrize("ban", ["Never", "Do not"])
def test_a_ban_on_editing_by_hand_is_found_whatever_the_thing_is_called(ban, name):
    (signal,) = find([prompt(f"{ban} edit {name.strip('`')} by hand.")])
    assert (signal.strength, word(signal)) == (Strength.CLEAR, f"{ban} edit {name} by hand.")
