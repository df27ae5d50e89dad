import asyncio
import os

from tests.helpers.drafter import FRIDAYS, NO_FRIDAYS, lesson
from tests.helpers.driver import opened, press
from tests.helpers.lab import AGENTS, PNPM


def test_one_key_reads_the_sessions_while_the_others_stay_live(lab, drafter):
    drafter.gives(lesson())
    drafter.hold.touch()
    lab.load(FRIDAYS)
    lab.learn("Seed the database first.")

    async def play():
        async with opened(lab) as driver:
            assert "1 session unread" in driver.screen
            await driver.type("d", "a")
            assert "reading…" in driver.screen and "Seed the database first." in lab.read()
            drafter.hold.unlink()
            assert await driver.shows("All sessions read") and await driver.shows(NO_FRIDAYS)
            assert await driver.shows("1 call")

    asyncio.run(play())


def test_the_same_key_sets_a_drafter_up_once_its_terms_are_agreed(lab, monkeypatch):
    lab.write("bin/claude", "#!/bin/sh\necho 'Not logged in' >&2; exit 1\n").chmod(0o755)
    monkeypatch.setenv("PATH", f"{lab.root / 'bin'}:{os.defpath}")
    lab.load(FRIDAYS)

    async def play():
        async with opened(lab) as driver:
            await driver.type("d")
            assert await driver.shows("1 unread session; 1 call") and "Anthropic" in driver.screen
            await driver.type("escape")
            assert not lab.json("doctor", code=None)["drafter"]["drafter"]
            await driver.type("d")
            assert await driver.shows("1 unread session; 1 call")
            await driver.type("enter")
            assert await driver.shows("it failed")
            await driver.type("D")
            assert "Not logged in" in driver.screen and "Claude Code with sonnet" in driver.screen

    asyncio.run(play())


def test_what_is_being_edited_is_not_passed_over_meanwhile(lab, drafter):
    lab.load(PNPM)

    async def play():
        async with opened(lab) as driver:
            await driver.type("e", " Mine.")
            lab.run("draft")
            driver.app.look_for_changes()
            await driver.type("enter")

    asyncio.run(play())
    assert "Mine.\n" in lab.read()


def test_an_edit_that_was_left_holds_nothing(lab, drafter):
    lab.load(PNPM)
    press(lab, "e")
    assert len(lab.json("draft")["passed_over"]) == 1


def test_a_rewording_lands_in_the_field_and_decides_nothing(lab, drafter):
    drafter.gives({"text": "In `web/`, use pnpm."})
    lab.load(PNPM)
    assert "+ - In `web/`, use pnpm." in press(lab, "R", "only for web/", "enter")[0] and lab.read() == AGENTS
    assert "never npm" in drafter.requests[0] and drafter.requests[0].endswith("only for web/")


def test_one_key_gives_the_evidence_the_whole_screen(lab, drafter):
    drafter.gives(lesson())
    lab.load(FRIDAYS)
    lab.run("draft")
    screen = press(lab, "z")[0]
    assert "From you" in screen and "Queue" not in screen
    assert all(step.get("say", step.get("reply")) in screen for step in FRIDAYS[1:])
