import pytest

from curator.base.errors import CuratorError
from curator.base.processes import run_bounded


def test_a_child_that_lingers_or_leaves_its_input_unread_holds_nothing_up(tmp_path):
    done = run_bounded(["sh", "-c", r"sleep 600 & printf 'a\377'"], "x" * 1_000_000, 300, tmp_path)
    assert (done.returncode, done.stdout) == (0, "a\ufffd")


@pytest.mark.parametrize(("program", "cause"), [("yes", "more than 16 MiB"), ("no-such-one", "could not be started")])
def test_a_program_that_cannot_answer_is_named(tmp_path, program, cause):
    with pytest.raises(CuratorError, match=f"`{program}`.*{cause}"):
        run_bounded([program], "", 300, tmp_path)
