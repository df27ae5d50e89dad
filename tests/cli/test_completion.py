import subprocess

from tests.helpers.lab import CURATOR


def test_bash_completes_commands_flags_and_values():
    def complete(*words):
        script = (
            f'eval "$({CURATOR} completion bash)"; COMP_WORDS=(curator "$@"); COMP_CWORD=$#; _curator; '
            f'echo "${{COMPREPLY[@]}}"'
        )
        return subprocess.check_output(["bash", "-c", script, "-", *words], text=True).split()

    assert complete("doc") == ["doctor"]
    assert complete("init", "--sh") == ["--shared"]
    assert complete("init", "--host", "co") == ["copilot", "codex"]
