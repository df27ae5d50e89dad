"""Whether two rules are the same, contradict each other or stay apart. All pairs are model-written."""

import random
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from curator.language.comparing.lexicon import language_of, lexicon, table

import curator
from curator.language.comparing.gist import gist, terms, topics
from curator.language.comparing.index import RuleIndex, near_duplicates
from curator.language.comparing.relation import Relation, covers, relate, similarity

LANGUAGES = sorted(path.parent.name for path in Path(curator.__file__).parent.glob("language/tables/*/meaning.toml"))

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
Usa pnpm, no npm. | Utiliza siempre pnpm en lugar de npm.
Ejecuta las pruebas antes de hacer commit. | Antes de cada commit, siempre corre los tests.
Nunca hagas push a main. | No hagas push directamente a la rama main.
Responde siempre en español. | Contesta en espanol, por favor.
Use pnpm, não npm. | Sempre utilize pnpm em vez de npm.
Pergunte antes de instalar dependências. | Nunca instale dependências sem perguntar.
Rode os testes antes de fazer commit. | Antes de cada commit, execute sempre os testes.
Nunca edite `gen/` manualmente. | Não altere os arquivos em `gen/` à mão.
Utilise pnpm, pas npm. | Il faut toujours utiliser pnpm au lieu de npm.
Lance les tests avant de commiter. | Toujours exécuter les tests avant chaque commit.
Ne modifie jamais `gen/` à la main. | Ne pas éditer `gen/` manuellement.
N'utilise que pnpm. | Utilisez uniquement pnpm.
Antworte immer auf Deutsch. | Bitte auf Deutsch antworten.
Verwende pnpm, nicht npm. | Bitte immer pnpm statt npm benutzen.
Führe vor jedem Commit die Tests aus. | Vor dem Commit immer Tests ausführen.
Ändere `gen/` nie von Hand. | `gen/` nicht manuell bearbeiten.
Используй pnpm, а не npm. | Вместо npm всегда используйте pnpm.
Запускай тесты перед коммитом. | Перед каждым коммитом нужно прогонять тесты.
Никогда не пушь в main. | Нельзя пушить напрямую в ветку main.
用 pnpm，不要用 npm。 | 请始终使用pnpm而不是npm
提交前必须运行测试。 | 每次在提交代码之前都要先跑一下测试
不要手动修改 `gen/`。 | 禁止手工编辑`gen/`下的文件
请用中文回答。 | 以后都用中文回复我
npmではなくpnpmを使ってください。 | npmの代わりに必ずpnpmを使用すること
npmではなくpnpmを使ってください。 | npmは使わないで、pnpmを使って
コミット前に必ずテストを実行してください。 | コミットする前にはテストを走らせること
mainに直接プッシュしないでください。 | mainブランチへのpushは禁止です
npm 대신 pnpm을 사용하세요. | npm 말고 항상 pnpm 써줘
커밋하기 전에 항상 테스트를 실행하세요. | 커밋 전에 꼭 테스트 돌려줘
main에 직접 푸시하지 마세요. | main 브랜치에 푸시 금지
Run the tests before committing. | Führe vor jedem Commit die Tests aus.
Run the tests before committing. | 提交前必须运行测试。
Use pnpm, not npm. | npm 대신 pnpm을 사용하세요.
"""

CONTRADICTORY = """
Use npm, not pnpm. | Use pnpm, not npm.
Instead of npm use pnpm | Instead of pnpm use npm
Use npm. | Always use pnpm.
Use tabs for indentation. | Indent with 4 spaces.
Always squash commits. | Never squash commits.
Use Node 20. | Use Node 22.
Use jest for tests. | Use vitest for tests, not jest.
Write comments in English. | Write comments in German.
Usa npm, no pnpm. | Usa pnpm, no npm.
Siempre escribe comentarios. | Nunca escribas comentarios.
Use npm, não pnpm. | Use pnpm em vez de npm.
Sempre use ponto e vírgula. | Não use ponto e vírgula.
Utilise npm, pas pnpm. | Utilise pnpm plutôt que npm.
Ajoute toujours des commentaires. | N'ajoute pas de commentaires.
Verwende npm statt pnpm. | Nicht npm verwenden, sondern pnpm.
Schreibe immer Kommentare. | Schreibe keine Kommentare.
Используй npm, а не pnpm. | Используй pnpm вместо npm.
Всегда пиши комментарии. | Не пиши комментарии.
用npm，不要用pnpm | 用pnpm，不要用npm
必须写注释 | 不要写注释
提交前运行测试 | 不要在提交前运行测试
pnpmではなくnpmを使う | npmではなくpnpmを使う
必ずコメントを書いてください | コメントは書かないでください
pnpm 대신 npm을 사용하세요 | npm 대신 pnpm을 사용하세요
항상 주석을 작성하세요 | 주석을 작성하지 마세요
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
Ejecuta `make lint` antes del commit. | Ejecuta `make test` antes del commit.
Nunca edite `gen/`. | Nunca edite `vendor/`.
Lance les tests avant le commit. | Lance les tests après le commit.
Lösche nie die Datenbank. | Lösche nie die Sicherung.
Не трогай миграции. | Не трогай шаблоны.
不要修改用户表 | 不要修改订单表
`gen/`を編集しないで | `vendor/`を編集しないで
決済画面を変更しないで | 管理画面を変更しないで
결제 모듈을 수정하지 마세요 | 인증 모듈을 수정하지 마세요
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


def test_a_rule_covers_a_part_of_itself():
    whole, part = "Run `make lint` and `make test` before committing.", "Run `make test` before you commit."
    assert covers(whole, part) and not covers(part, whole)


def test_the_index_finds_what_relates():
    rules = ["Never edit `gen/`.", "Use npm.", "Write comments in English."]
    assert RuleIndex(rules).related("Always use pnpm.", 1) == [1]
    assert near_duplicates([*rules, "Write the comments in English"]) == [0, 1, 2, 2]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("no emojis", "en"),
        ("use tabs", "en"),
        ("no uses npm", "es"),
        ("use pnpm no projeto e na ci", "pt"),
        ("本番環境変更禁止の件", "ja"),
        ("禁止修改", "zh"),
    ],
)
def test_a_short_rule_shows_its_language(text, code):
    assert language_of(text.split()) == code


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_table_uses_only_known_roles_and_concepts(code):
    shared = {sense for senses in lexicon("en").exact.values() for sense in senses}
    used = {sense.removesuffix("<") for senses in lexicon(code).exact.values() for sense in senses}
    assert used - shared - set(table(code).get("whole", "").split()) == set()


def test_a_table_is_parsed_only_for_its_language():
    script = (
        "from curator.language.comparing import gist, lexicon; gist.gist('Use tabs.'); gist.gist('不要写注释');"
        "assert lexicon.table.cache_info().currsize == 2"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_odd_text_raises_nothing():
    rules = " ".join([SAME, CONTRADICTORY, NEVER_FOLDED]).split()
    odd = [
        *"`>:#<()[]*-_'./\\~@$=+&%ー\u0301\0\n\ud800İ²",
        "``",
        "` `",
        "'s",
        "./",
        "()",
        "/**",
        "a>",
        ":x",
        "<:",
        "🙂",
    ]
    chance = random.Random(1)
    pieces = [chance.choice(chance.choice([rules, odd])) + chance.choice(["", " "]) for _ in range(20_000)]
    texts = ["".join(chance.sample(pieces, chance.randrange(12))) for _ in range(3000)]
    for a, b in pairwise(texts):
        assert relate(a, b) is relate(b, a)
        assert relate(a, a) is Relation.SAME or not terms(a)
        assert 0 <= similarity(a, b) <= 1
        topics(a)


def test_a_text_too_long_for_a_rule_makes_no_claims():
    assert gist("use npm, " * 100_000).claims == ()
    assert gist("".join(f"Use `a{n}`. " for n in range(100))).claims == ()
