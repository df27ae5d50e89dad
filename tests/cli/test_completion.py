import shutil
import subprocess

import pytest

from tests.helpers.lab import CURATOR

CASES = [
    ("doc", ["doctor"]),
    ("init --sh", ["--shared"]),
    ("init --host co", ["codex", "copilot"]),
    ("config set budgets.l", ["budgets.lines"]),
    ("import AGE", ["AGENTS.md"]),
]


def output(lab, shell, *arguments):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    return subprocess.check_output([shell, "-c", *arguments], cwd=lab.root, text=True)


@pytest.mark.parametrize(("typed", "offered"), CASES)
def test_bash_completes_commands_flags_and_values(lab, typed, offered):
    script = f"""
        eval "$({CURATOR} completion bash)"
        COMP_WORDS=(curator "$@"); COMP_CWORD=$#
        $(complete -p curator | sed 's/.*-F \\([^ ]*\\) .*/\\1/')
        echo "${{COMPREPLY[@]}}"
    """
    assert sorted(output(lab, "bash", script, "-", *typed.split()).split()) == offered


@pytest.mark.parametrize(("typed", "offered"), CASES)
def test_fish_does_too(lab, typed, offered):
    script = f"function curator; end; {CURATOR} completion fish | source; complete -C 'curator {typed}'"
    found = [line.partition("\t")[0] for line in output(lab, "fish", script).splitlines()]
    assert sorted(word for word in found if word.startswith(typed.split()[-1])) == offered


def test_zsh_takes_the_script_with_no_set_up_of_its_own(lab):
    assert "curator" in output(
        lab, "zsh", f'eval "$({CURATOR} completion zsh)"; $precmd_functions; echo $_comps[curator]'
    )
