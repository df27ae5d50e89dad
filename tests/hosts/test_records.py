import sys

import pytest

from tests.helpers.lab import MISSING_SCRIPT, PNPM
from tests.helpers.rows import gemini, gemini_prompt, typed_in

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def compress(path, keep=None):
    path.with_name(f"{path.name}.zst").write_bytes(zstd.compress(path.read_bytes())[:keep])
    path.unlink()


def faults(lab):
    return [fault["problem"] for host in lab.json("doctor", code=None)["hosts"] for fault in host["faults"]]


def test_a_rollout_that_is_compressed_later_is_read_and_counts_once(lab):
    _, path = lab.transcript(PNPM, "codex", session="s")
    lab.run("import")
    lab.transcript(PNPM + MISSING_SCRIPT, "codex", session="s")
    compress(path)
    lab.run("import")
    assert lab.counts() == [(2, 2, 1)]


def test_a_damaged_archive_is_named(lab):
    compress(path := lab.transcript(PNPM, "codex")[1], keep=40)
    assert "cannot be decompressed" in lab.run("import", path.parent, code=1).err


def test_a_message_in_a_snapshot_is_read_once(tmp_path):
    first, second = gemini_prompt("One."), gemini_prompt("Two.")
    assert typed_in(tmp_path, gemini(first, {"$set": {"messages": [first, second]}})) == ["One.", "Two."]


@pytest.mark.parametrize("host", ["copilot", "claude", "codex", "gemini", "cursor"])
@pytest.mark.parametrize("debris", [b'{"type":"user","message":{"content":"From now', b"\0" * 50])
def test_a_record_after_a_torn_one_is_read_and_the_damage_is_told(lab, host, debris):
    _, path = lab.transcript([{"say": "Fix the cart."}, *PNPM], host)
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(debris + line if b"pnpm" in line else line for line in lines))
    assert "could not be read (1 malformed)" in lab.run("import").err
    assert lab.texts() == ["Always use pnpm, never npm."]


@pytest.mark.parametrize(
    ("host", "old", "new"),
    [
        ("copilot", "toolCallId", "callId"),
        ("copilot", "user.message", "user.prompt"),
        ("codex", "exit_code", "exitCode"),
        ("claude", "tool_use_id", "call_id"),
        ("codex", "CommandExecution", "ShellRun"),
        ("gemini", "toolCalls", "calls"),
        ("cursor", "tool_use", "call"),
    ],
)
def test_doctor_reports_a_format_that_has_changed(lab, host, old, new):
    lab.run("init", "--host", host, "--yes")
    _, path = lab.transcript([*PNPM, *({"run": f"make part{number}"} for number in range(9))], host)
    path.write_text(path.read_text().replace(f'"{old}"', f'"{new}"'))
    assert "could not be read" in lab.run("import").err
    assert any("could not be read" in problem for problem in faults(lab))


def test_a_new_harmless_kind_of_record_is_counted_and_is_no_fault(hooked):
    _, path = hooked.transcript(MISSING_SCRIPT)
    path.write_text(path.read_text() + '{"type": "weather", "data": {}}\n' * 9)
    assert "such as weather" in hooked.run("import").err
    assert not faults(hooked) and hooked.json("doctor")["hosts"][0]["unread_records"] == 9


def test_whole_records_that_share_a_line_are_all_read(lab):
    _, path = lab.transcript([{"say": "One."}, {"say": "Two."}, {"say": "Three."}])
    first, _, rest = path.read_text().partition("\n")
    path.write_text(first + "\n" + rest.replace("\n", "") + '{"type": "user.mess\n')
    assert "1 malformed" in lab.run("import").err and lab.counts() == [(3, 0, 0)]


def test_a_prompt_that_gemini_drops_on_resuming_was_not_taken_back(tmp_path):
    assert typed_in(tmp_path, gemini(gemini_prompt("One.", "a"), {"$patch": {"removeIds": ["a"]}})) == ["One."]
