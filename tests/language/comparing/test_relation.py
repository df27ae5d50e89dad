"""Whether two rules are the same, contradict each other or stay apart. All pairs are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.language.comparing.parsed_rule import parse_rule, terms
from curator.language.comparing.relation import Relation, RuleIndex, covers, relate, similarity
from curator.language.comparing.rule_parser import gives_an_order, only_describes, topics

SAME = """
Use pnpm, not npm. | Always use pnpm instead of npm.
Use pnpm, not npm. | Instead of npm use pnpm
Use pnpm, not npm. | don't use npm use pnpm
Use pnpm rather than npm. | We use pnpm here, never npm.
Run `make lint` before committing. | Before you commit, always run make lint.
Run `npm run lint` before each commit. | Never commit without running `npm run lint`.
Never edit `gen/` by hand. | Don't modify files in gen/ manually, they are generated.
Never push directly to main. | Don't push to the main branch.
Don't add comments to the code. | Stop adding code comments.
Use tabs for indentation. | Indent with tabs.
Write commit messages in English. | Commit messages must be in English.
Do not use emojis in commit messages. | No emoji in commit messages.
Ask before adding a dependency. | Never add new dependencies without asking.
Use `uv run pytest` to run the tests. | Run tests with `uv run pytest`.
Never commit secrets. | Do not check in credentials.
Keep answers short. | Be concise in your replies.
Use type hints in Python code. | Always add type annotations to Python code.
Don't mock the database in tests. | In tests, never mock the DB.
Avoid em dashes. | Never use em dashes.
Never call print(). | Don't call `print`.
Use a linter (e.g., ruff) in CI. | Use a linter (for example, ruff) in CI.
Use pnpm. (supersedes: Use npm) | - [ ] Use "pnpm"
"""

CONTRADICTORY = """
Use npm, not pnpm. | Use pnpm, not npm.
Instead of npm use pnpm | Instead of pnpm use npm
Use npm. | Always use pnpm.
Use tabs for indentation. | Indent with 4 spaces.
Always squash commits. | Never squash commits.
Use jest for tests. | Use vitest for tests, not jest.
Write comments in English. | Write comments in German.
"""

APART = """
Run `make lint` before committing. | Run `make test` before committing.
Run `make lint` before committing. | Run `make lint` before pushing.
Run `make lint` before committing. | Run `make lint` after committing.
Never edit `gen/`. | Never edit `vendor/`.
Use pnpm in `web/`. | Use npm in `api/`.
Use ruff for linting. | Use black for formatting.
Run the tests. | Write the tests.
Step 1 follows. | Step 2 follows.
Never push to main. | Never force-push to main.
Use Node 20. | Use Node 22.
Follow PEP 8. | Follow PEP 257.
Listen on port 80. | Listen on port 443.
Put tests in `tests/`. | Put tests in `e2e/`.
The UI must never import the core. | The core must never import the UI.
The UI must never import the core. | The core must import the UI.
The backend must never import the frontend. | Frontend code should not import backend code.
Controllers call services. | Services call controllers.
Models must not depend on views. | Views must not depend on models.
Never let billing read orders. | Never let orders read billing.
Use mypy. | Always run pyright too.
Use ESLint. | Always run oxlint first.
Use C# for tools. | Use C for tools.
Never use std::io. | Never use std::fs.
"""

# These may or may not count as contradictions.
NEVER_FOLDED = """
Replace `a.py` with `b.py`. | Replace `b.py` with `a.py`.
Copy `a` to `b`. | Copy `b` to `a`.
Run `make a`, then `make b`. | Run `make b`, then `make a`.
Merge main into develop. | Merge develop into main.
Never call services from models. | Never call models from services.
Prefer composition over inheritance. | Prefer inheritance over composition.
Use `git branch -d`. | Use `git branch -D`.
Only mock the network. | Never mock the network.
"""

# Paraphrases, opposites and look-alikes, none of which is guessed at.
NOT_ENGLISH = """
Usa pnpm, no npm. | Utiliza siempre pnpm en lugar de npm.
Use pnpm, não npm. | Sempre utilize pnpm em vez de npm.
Utilise pnpm, pas npm. | Il faut toujours utiliser pnpm au lieu de npm.
Verwende pnpm, nicht npm. | Bitte immer pnpm statt npm benutzen.
Используй pnpm, а не npm. | Вместо npm всегда используйте pnpm.
用 pnpm，不要用 npm。 | 请始终使用pnpm而不是npm
npmではなくpnpmを使ってください。 | npmの代わりに必ずpnpmを使用すること
npm 대신 pnpm을 사용하세요. | npm 말고 항상 pnpm 써줘
Run the tests before committing. | Führe vor jedem Commit die Tests aus.
Use pnpm, not npm. | npm 대신 pnpm을 사용하세요.
Usa npm, no pnpm. | Usa pnpm, no npm.
Use npm, não pnpm. | Use pnpm em vez de npm.
Utilise npm, pas pnpm. | Utilise pnpm plutôt que npm.
Verwende npm statt pnpm. | Nicht npm verwenden, sondern pnpm.
Используй npm, а не pnpm. | Используй pnpm вместо npm.
用npm，不要用pnpm | 用pnpm，不要用npm
pnpmではなくnpmを使う | npmではなくpnpmを使う
pnpm 대신 npm을 사용하세요 | npm 대신 pnpm을 사용하세요
Nunca edite `gen/`. | Nunca edite `vendor/`.
不要修改用户表 | 不要修改订单表
決済画面を変更しないで | 管理画面を変更しないで
N'utilise que pnpm. | N'utilise pas pnpm.
N'écris que des tests. | N'écris pas de tests.
不要用npm用pnpm | 不要用pnpm用npm
不要提交前运行测试 | 提交前运行测试
把`a`复制到`b` | 把`b`复制到`a`
`a`を編集しないで`b`を編集して | `b`を編集しないで`a`を編集して
mainをdevelopにマージして | developをmainにマージして
コメントを書くな | コメントを書く
テストせずにコミットして | テストしてコミットして
주석 안 달아 | 주석 달아
`a`를 수정하지 말고 `b`를 수정해 | `b`를 수정하지 말고 `a`를 수정해
Usa git branch -d siempre. | Usa git branch -D siempre.
Χρησιμοποίησε npm, όχι pnpm. | Χρησιμοποίησε pnpm, όχι npm.
"""

EXACT_REPEATS = """
Nunca hagas push a main. | nunca  hagas PUSH a main
Sempre rode os testes. | sempre rode os testes!
N'utilise que pnpm. | n’utilise que pnpm
Ändere `gen/` nie von Hand. | ändere `gen/` nie von hand
Запускай тесты перед коммитом. | запускай тесты перед коммитом
用 pnpm，不要用 npm。 | 用pnpm,不要用npm
提交前必须运行测试。 | 提交前必须运行测试
コミット前に必ずテストを実行してください。 | コミット前に 必ずテストを実行してください！
main에 직접 푸시하지 마세요. | Main에 직접 푸시 하지 마세요
Πάντα γράφε δοκιμές. | πάντα γράφε δοκιμές
เขียนเทสต์ก่อนเสมอ | เขียนเทสต์ก่อนเสมอ.
停 | 停。
🙂 | 🙂!
"""


def pairs(text):
    return [tuple(line.split(" | ")) for line in text.strip().split("\n")]


@pytest.mark.parametrize(("a", "b"), pairs(SAME))
def test_paraphrases_fold(a, b):
    assert relate(a, b) is relate(b, a) is Relation.SAME
    assert covers(a, b) and similarity(a, b) == 1


@pytest.mark.parametrize(("a", "b"), pairs(CONTRADICTORY))
def test_opposites_contradict(a, b):
    assert relate(a, b) is relate(b, a) is Relation.CONTRADICTS
    assert not covers(a, b) and not covers(b, a)


@pytest.mark.parametrize(("a", "b"), pairs(APART))
def test_rules_about_different_things_stay_apart(a, b):
    assert relate(a, b) in (Relation.SIMILAR, Relation.UNRELATED)
    assert not covers(a, b) and not covers(b, a)


@pytest.mark.parametrize(("a", "b"), pairs(NEVER_FOLDED))
def test_the_same_words_in_another_sense_never_fold(a, b):
    assert relate(a, b) is not Relation.SAME
    assert not covers(a, b) and not covers(b, a)


def test_a_rule_that_keeps_a_tool_beside_its_rival_replaces_nothing():
    assert relate("Use mypy.", "Always run pyright as well as mypy.") is Relation.SIMILAR


def test_a_rule_covers_a_part_of_itself():
    whole, part = "Run `make lint` and `make test` before committing.", "Run `make test` before you commit."
    assert covers(whole, part) and not covers(part, whole)


@pytest.mark.parametrize(("a", "b"), pairs(NOT_ENGLISH))
def test_other_languages_never_fold_or_contradict_on_a_guess(a, b):
    assert relate(a, b) in (Relation.SIMILAR, Relation.UNRELATED)
    assert not covers(a, b) and not covers(b, a)


@pytest.mark.parametrize(("first", "repeat"), pairs(EXACT_REPEATS))
def test_an_exact_repeat_folds_and_is_found_in_any_language(first, repeat):
    assert relate(first, repeat) is Relation.SAME and covers(first, repeat)
    others = [text for pair in pairs(NOT_ENGLISH) for text in pair if relate(text, first) is not Relation.SAME]
    assert RuleIndex([*others, first]).related(repeat, 1) == [len(others)]


def test_a_repeat_in_an_unspaced_script_joins_its_proposal(lab):
    lab.load([{"say": "以后提交前必须运行测试。"}])
    lab.load([{"say": "以后提交前 必须运行测试"}])
    assert [len(proposal["sessions"]) for proposal in lab.json("list")] == [2]


def test_terms_keep_the_form_that_stores_hold():
    assert terms("Use pnpm 9 in `apps/web/`.") == {"pnpm", "~js-packages", "#9", "`apps/web", "app", "web"}


def test_an_order_is_told_from_a_description():
    assert gives_an_order("Never edit `gen/`.") and not gives_an_order("`gen/` is generated.")
    described = ["`make test` runs the suite.", "The API is served by Express.", "`bun test` - the unit tests"]
    ordered = [
        "Run `make test`.",
        "For tests, use pytest.",
        "Tests must be fast.",
        "Squash before merging.",
        "Usa pnpm.",
    ]
    assert all(map(only_describes, described)) and not any(map(only_describes, ordered))


ODD = [
    *"`>:#<()[]*-_'\"./\\~@$=+&%ー\u0301\0\n\ud800İ²🙂",
    "``",
    "` `",
    "'s",
    "./",
    "()",
    "/**",
    "e.g.",
    "(supersedes:",
]
PIECES = st.sampled_from(f"{SAME} {CONTRADICTORY} {NOT_ENGLISH}".split()) | st.sampled_from(ODD) | st.just(" ")
TEXTS = st.lists(PIECES, max_size=16).map("".join)


@settings(max_examples=300)
@given(TEXTS, TEXTS)
def test_any_two_texts_relate_the_same_way_in_both_directions(a, b):
    assert relate(a, b) is relate(b, a)
    assert relate(a, a) is Relation.SAME
    assert 0 <= similarity(a, b) <= 1
    assert "" not in topics(a)


def test_a_text_too_long_for_a_rule_makes_no_claims():
    assert parse_rule("use npm, " * 100_000).claims == ()
    assert parse_rule("".join(f"Use `a{n}`. " for n in range(100))).claims == ()
