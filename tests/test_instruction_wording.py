import pytest

from curator.proposals.instruction_wording import tidy_prompt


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
        ("不对，以后不要在代码里写死密钥", "不要在代码里写死密钥。"),
        ("No, nunca hagas push a main", "Nunca hagas push a main."),
    ],
)
def test_a_rule_reads_as_a_maintainer_would_commit_it(typed, rule):
    assert tidy_prompt(typed) == rule
