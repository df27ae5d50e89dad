"""What a turn leaves undone, and that nothing is lost by it."""

import json
import subprocess
import sys

from curator.capture.prompt_hook import is_left_to_the_transcript
from tests.helpers.lab import AGENTS, PNPM

ORDINARY = [{"say": "Show the tax on the receipt."}, {"edit": "src/receipt.py"}, {"run": "pytest -q"}]


def needs_no_worker(lab, session):
    return is_left_to_the_transcript("copilot", json.dumps({"sessionId": session, "cwd": str(lab.root)}).encode())


def modules_of_a_turn(lab, session):
    script = "import sys; from curator.capture.worker import work; work('copilot', 'stop', sys.stdin.buffer.read())"
    payload = json.dumps({"sessionId": session, "cwd": str(lab.root)})
    command = [sys.executable, "-c", f"{script}; print(*sys.modules)"]
    return subprocess.run(command, input=payload, cwd=lab.root, capture_output=True, text=True).stdout.split()


def test_a_prompt_needs_a_worker_only_where_no_transcript_will_supply_it(hooked):
    session, _ = hooked.transcript(ORDINARY)
    assert not needs_no_worker(hooked, session)
    hooked.work("stop", session)
    assert needs_no_worker(hooked, session)
    assert not needs_no_worker(hooked, "one-with-no-transcript")


def test_once_the_transcripts_stop_holding_prompts_the_hook_stands_in_again(hooked):
    session, _ = hooked.transcript(ORDINARY)
    hooked.work("stop", session)
    changed, path = hooked.transcript(PNPM)
    path.write_text(path.read_text().replace("user.message", "user.said"))
    hooked.work("stop", changed)
    assert not needs_no_worker(hooked, session)


def test_a_prompt_whose_turn_never_ends_is_taken_in_by_the_next_command(hooked):
    session, _ = hooked.transcript(ORDINARY)
    hooked.work("stop", session)
    hooked.transcript(ORDINARY + PNPM, session=session)
    hooked.fire("prompt", session, prompt=PNPM[0]["say"])
    assert ["pnpm" in text for text in hooked.texts()] == [True]


def test_an_ordinary_turn_parses_no_guidance_even_with_things_in_memory(hooked):
    hooked.learn("Call the basket the cart.")
    loaded = modules_of_a_turn(hooked, hooked.transcript(ORDINARY)[0])
    assert "curator.capture.ingest" in loaded and "markdown_it" not in loaded
    assert "basket" in hooked.fire("start", "next")


def test_a_turn_notices_that_the_guidance_has_come_to_say_a_learning(hooked):
    hooked.learn("Call the basket the cart.", "--memory-only")
    hooked.write("AGENTS.md", AGENTS + "- Call the basket the cart.\n")
    hooked.work("stop", hooked.transcript(ORDINARY)[0])
    assert "basket" not in hooked.fire("start", "next")


def test_a_rule_in_a_folder_that_the_turn_did_not_read_still_covers_its_lesson(hooked):
    hooked.write("web/AGENTS.md", "- Always use pnpm in this repo, never npm.\n")
    hooked.work("stop", hooked.transcript(PNPM)[0])
    assert hooked.texts() == []
    assert [each["reason"] for each in hooked.json("list", "--passed-over")] == ["already covered"]
