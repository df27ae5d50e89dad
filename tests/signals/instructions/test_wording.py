import pytest

from curator.signals.instructions.detector import tidy_prompt


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("no, always run make lint before you commit", "Always run `make lint` before you commit."),
        ("by the way, NEVER edit src/gen/api.ts by hand!!", "Never edit `src/gen/api.ts` by hand."),
        ("from now on please use pnpm instead of npm", "Use pnpm instead of npm."),
        ("you should never mock the database, it hides bugs", "Never mock the database: it hides bugs."),
        ("you keep forgetting to update the changelog", "Always update the changelog."),
        ("Can you add to AGENTS.md that migrations need a rollback?", "Migrations need a rollback."),
        ("new house rule: commits get a ticket number", "Commits get a ticket number."),
        ("let's make it a convention that flags are lowercase", "Flags are lowercase."),
        ("my preference would be to keep tests beside the code", "Prefer to keep tests beside the code."),
        ("Don't wrap lines in Markdown. That goes for all docs.", "Do not wrap lines in Markdown."),
        ("never push without asking me", "Never push without asking the user."),
        ("Fix the cart. Also, don't ever skip tests because CI uses them", "Never skip tests because CI uses them."),
        ("I think I generally prefer smaller commits.", "Prefer smaller commits."),
        ("I think we should stop using lodash", "Do not use lodash."),
        ("As a rule of thumb, keep functions under 40 lines", "Keep functions under 40 lines."),
        ("Going forward I want all dates in UTC", "Keep all dates in UTC."),
        ("I never want to see `any` in this codebase", "Avoid `any`."),
        ("Our convention is snake_case for file names", "Use `snake_case` for file names."),
        ("How many times do I have to tell you to use the venv", "Use the venv."),
        ("That's the third time you've edited the generated client.", "Do not edit the generated client."),
        ("不对，以后不要在代码里写死密钥", "不要在代码里写死密钥。"),
        ("No, nunca hagas push a main", "Nunca hagas push a main."),
    ],
)
def test_a_rule_reads_as_a_maintainer_would_commit_it(typed, rule):
    assert tidy_prompt(typed) == rule


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("you never run the tests before you commit", "Always run the tests before you commit."),
        ("you always add useless comments", "Do not add useless comments."),
        ("update AGENTS.md so you never run the dev server", "Never run the dev server."),
        ("You never use type hints in this repo, fix that.", "Always use type hints."),
        ("In this repo you never push to main", "Never push to main."),
        ("Remember, you always skip the tests and that is wrong.", "Do not skip the tests."),
        ("remember, you never push to main", "Never push to main."),
        ("From now on you always use pnpm", "Always use pnpm."),
        ("You never commit without my approval", "Never commit without the user's approval."),
        ("I don't like it when you don't run the tests", "Always run the tests."),
        ("I hate it when you never ask before deleting", "Always ask before deleting."),
        ("I'd prefer you didn't reformat other files", "Do not reformat other files."),
        ("Why do you never run the tests?", "Always run the tests."),
        ("Siempre olvidas ejecutar el linter", "Recuerda siempre ejecutar el linter."),
        ("Você sempre esquece de rodar os testes", "Lembre-se sempre de rodar os testes."),
        ("Tu oublies toujours de lancer les tests", "Toujours lancer les tests."),
        ("Du vergisst immer, die Tests auszuführen", "Denke immer daran, die Tests auszuführen."),
        ("Ты всегда забываешь запускать тесты", "Не забывай запускать тесты."),
        ("你总是忘记运行测试", "务必运行测试。"),
    ],
)
def test_a_complaint_is_turned_round_and_a_rule_is_not(typed, rule):
    assert tidy_prompt(typed) == rule
