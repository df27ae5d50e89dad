"""What a turn leaves undone, and that nothing is lost by it."""

import json
import os
import subprocess
import sys
import time

import pytest

from curator.base import locations
from curator.capture.prompt_hook import is_left_to_the_transcript
from tests.helpers.lab import AGENTS, PNPM, eventually

ORDINARY = [{"say": "Show the tax on the receipt."}, {"edit": "src/receipt.py"}, {"run": "pytest -q"}]


def needs_no_worker(lab, session):
    return is_left_to_the_transcript("copilot", json.dumps({"sessionId": session, "cwd": str(lab.root)}).encode())


def modules_of_a_turn(lab, session):
    script = "import sys; from curator.capture.worker import work; work('copilot', 'stop', sys.stdin.buffer.read())"
    payload = json.dumps({"sessionId": session, "cwd": str(lab.root)})
    command = [sys.executable, "-c", f"{script}; print(*sys.modules)"]
    return subprocess.run(command, input=payload, cwd=lab.root, capture_output=True, text=True).stdout.split()


def test_a_prompt_needs_no_worker_only_between_turns_that_the_transcript_supplies(hooked):
    session, _ = hooked.transcript(ORDINARY)
    hooked.work("start", session)
    assert not needs_no_worker(hooked, session)
    hooked.work("stop", session)
    assert needs_no_worker(hooked, session) and not needs_no_worker(hooked, hooked.transcript(PNPM)[0])
    hooked.work("end", session)
    assert not needs_no_worker(hooked, session)


def test_after_a_long_pause_a_prompt_tells_the_store_that_its_session_is_in_use(hooked):
    session, _ = hooked.transcript(ORDINARY)
    hooked.work("stop", session)
    os.utime(locations.readable_note("copilot", session), (time.time() - 3600,) * 2)
    assert not needs_no_worker(hooked, session)


def test_a_prompt_survives_a_change_of_the_hosts_format(hooked):
    hooked.work("stop", hooked.transcript(ORDINARY)[0])
    changed, path = hooked.transcript(PNPM)
    path.write_text(path.read_text().replace("user.message", "user.said"))
    hooked.fire("prompt", changed, prompt=PNPM[0]["say"])
    assert ["pnpm" in text for text in eventually(hooked.texts)] == [True]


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


@pytest.fixture
def nested(hooked):
    """The top says npm, and a learning that says pnpm was accepted into a folder's file."""
    hooked.write("AGENTS.md", AGENTS + "- Always use npm, never pnpm.\n")
    hooked.write("web/AGENTS.md", "# Web\n\n- Keep it small.\n")
    hooked.commit()
    hooked.run("accept", proposal := hooked.learn("Always use pnpm, never npm."), "--target", "web/AGENTS.md")
    hooked.commit()
    return proposal


def test_a_repeat_is_credited_to_a_rule_in_a_folder_that_the_turn_did_not_edit(hooked, nested):
    session, _ = hooked.transcript(PNPM, ago=-20)
    hooked.work("stop", session)
    assert hooked.json("show", nested)["sessions"] == [session]


def test_prime_keeps_a_learning_whose_rule_is_in_a_folder(hooked, nested):
    assert "Always use pnpm" in hooked.fire("start", "next")


def test_a_broken_rule_in_a_folder_is_offered_a_guard(hooked):
    hooked.write("web/AGENTS.md", "# Web\n\n- Keep it small.\n")
    hooked.run("accept", hooked.learn("Never run `npm install`."), "--target", "web/AGENTS.md")
    hooked.commit()
    steps = [{"say": "Add the dependency."}, {"run": "cd web && npm install"}, {"say": "Never run `npm install`."}]
    hooked.work("stop", hooked.transcript(steps, ago=-30)[0])
    assert [each["kind"] for each in hooked.json("list")] == ["guard"]
