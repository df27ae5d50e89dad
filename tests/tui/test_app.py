import asyncio
import sqlite3
import sys
from contextlib import closing
from threading import Event

import pytest
from textual import events

from curator.base import state_files
from curator.base.state_files import store_path
from curator.capture.unit_of_work import unit_of_work
from curator.review.scope import Scope
from curator.store.database import Store
from curator.tui import queue_list
from curator.tui.actions import Action
from curator.tui.app import _LOOKS_BETWEEN_CATCH_UPS, ReviewApp
from tests.helpers.driver import opened, press
from tests.helpers.lab import AGENTS, PNPM, rule

USE_NPM = "Always use npm, never pnpm."


@pytest.fixture
def three(lab):
    """The queue is a, b, c."""
    lab.load(rule("c"), rule("b"), rule("a"))
    return lab


def decided(lab):
    return [(d["action"], d["reason"], d["text"].partition("`make ")[2][:1]) for d in reversed(lab.json("history"))]


def test_keys_in_a_burst_decide_the_intended_proposals_once(three):
    _, _, summary = press(three, "s", "a", "r", "w")
    assert decided(three) == [("accepted", "", "b"), ("rejected", "wrong", "c")]
    assert summary[:3] == ["1 accepted, 1 rejected, 1 skipped. 1 proposal pending.", "Files to commit:", "  AGENTS.md"]
    assert three.read().count("`make b`") == 1


def test_text_typed_straight_after_edit_is_text_and_not_decisions(three):
    press(three, "e", " or a rarer marx", "backspace", "k.", "enter", "escape")
    assert [action for action, *_ in decided(three)] == ["edited"] and ". or a rarer mark.\n" in three.read()


def test_the_diff_follows_the_typing_and_escape_decides_nothing(three):
    assert "commit. Twice." in press(three, "e", " Twice.")[0].partition("AGENTS.md")[2]
    press(three, "e", "x", "escape", "m", "escape", "t", "escape", "?", "escape", "escape")
    assert decided(three) == [] and three.read() == AGENTS


def test_undo_again_and_again_after_a_restart(three):
    press(three, "aar")
    assert "no decision" in press(three, "uuuu")[1]
    assert three.read() == AGENTS and len(three.json("list")) == 3


def test_a_bulk_action_confirms_with_a_count_and_is_undone_together(three):
    assert "Accept 2 proposals?" in press(three, "space", "space", "a")[0] and decided(three) == []
    press(three, "space", "space", "a", "enter")
    assert [name for *_, name in decided(three)] == ["a", "b"]
    press(three, "u")
    assert three.read() == AGENTS


def test_a_merge_starts_from_one_wording(three):
    first = three.texts()[0]
    press(three, "m", "enter", "enter")
    assert three.read().count("before you commit") == 1 and first in three.read() and len(three.texts()) == 1
    press(three, "u")
    assert len(three.json("list")) == 3


def test_a_merge_into_a_rule_needs_the_lesson_worked_in(lab):
    lab.learn("Show prices with two decimals.")
    assert "Work the lesson into it" in press(lab, "m", "enter", "enter")[1] and lab.read() == AGENTS
    press(lab, "m", "enter", "backspace", ", and show two decimals.", "enter")
    assert lab.read() == AGENTS.replace("cents.", "cents, and show two decimals.")


def test_one_mark_merges_with_the_selected_proposal_and_either_wording_can_lead(three):
    first, middle, _ = three.texts()
    press(three, "space", "G", "m", "enter", "ctrl+n", "enter")
    assert f"- {first}\n" in three.read() and three.texts() == [middle]


@pytest.mark.parametrize("keys", [("ctrl+u",), ("e", "ctrl+u")])
def test_one_key_replaces_a_text_of_several_rows(lab, keys):
    lab.learn("Seed the database first, " + "and take your time over it, " * 8 + "please.")
    press(lab, *keys, "Seed it.", "enter")
    assert "- Seed it.\n" in lab.read() and "your time" not in lab.read()


def test_a_key_is_remapped_however_it_is_capitalised(three):
    assert "no key" in three.run("config", "set", "keys.accept", "ctrl-s", code=1).err
    three.run("config", "set", "keys.accept", "Ctrl+S")
    press(three, "ctrl+s")
    assert len(three.texts()) == 2


def test_the_target_picker_offers_sections_a_new_page_and_personal_guidance(three, home):
    press(three, "t", "/Conventions", "enter", "enter", "a")
    assert three.read().startswith(AGENTS) and "`make a`" in three.read()
    press(three, "t", "Gk", "enter", *["backspace"] * 30, "docs/git", "enter", "a")
    assert "`make b`" in three.read("docs/git.md")
    press(three, "t", "G", "enter", "a")
    assert "`make c`" in (home / ".copilot/copilot-instructions.md").read_text()


def test_the_users_editor(three, monkeypatch):
    monkeypatch.setenv("EDITOR", f'{sys.executable} -c \'import sys; open(sys.argv[1], "w").write("From outside.")\'')
    press(three, "E", "enter")
    assert "- From outside.\n" in three.read()
    monkeypatch.setenv("EDITOR", "no-such-editor")
    assert "no-such-editor" in press(three, "E")[1]


def test_a_failed_write_keeps_the_edit_and_says_why(three):
    (three.root / "AGENTS.md").chmod(0o444)
    screen, toast, _ = press(three, "e", " Mine.", "enter")
    assert "read-only" in toast and "Mine." in screen and three.texts()[0].endswith("Mine.")


def test_nothing_is_written_that_was_not_shown(three, monkeypatch):
    monkeypatch.setattr(queue_list, "_SECONDS_TO_NOTICE", 1000)
    monkeypatch.setattr("curator.tui.app._SECONDS_BETWEEN_LOOKS", 1000)

    async def play():
        async with opened(three) as driver, opened(three) as second:
            changed = three.write("AGENTS.md", AGENTS.replace("serve", "start").replace("cents", "pence")).read_text()
            await driver.type("a")
            assert three.read() == changed and "changed" in driver.toast
            await driver.type("a")
            await second.type("r")
            assert decided(three) == [("accepted", "", "a")] and "already accepted" in second.toast
            three.run("reject", three.json("list")[0]["id"])
            driver.app.look_for_changes()
            await driver.app.workers.wait_for_complete()
            await driver.type("a")
            assert "`make c`" in driver.screen and "just now" in driver.toast and len(decided(three)) == 2

    asyncio.run(play())


def test_the_view_follows_sessions_captured_meanwhile(hooked):
    async def play():
        async with opened(hooked) as driver:
            for session, _ in [hooked.transcript(PNPM) for _ in range(32)]:
                hooked.fire("end", session)
            for _ in range(900):
                if "in 32 sessions" not in driver.screen:
                    await driver.pilot.pause(0.2)
            assert "in 32 sessions" in driver.screen

    asyncio.run(play())


def test_a_missed_lesson_is_rescued_and_history_undoes_any_decision(three):
    three.load([{"say": "the ledger closes on fridays"}], ago=1)
    press(three, "a", "2", "enter", "enter", "a", "3", "j", "u")
    assert "ledger closes" in three.read() and "`make a`" not in three.read()


def test_memory_is_kept_unpinned_and_forgotten(three):
    press(three, "p", "5", "p")
    assert [each["pinned"] for each in three.json("memory")] == [False]
    press(three, "5", "x", "enter")
    assert three.json("memory") == []


def test_a_finding_becomes_a_proposal_from_the_rules_view(lab):
    lab.write("Makefile", "server:\n")

    async def play():
        async with opened(lab) as driver:
            await driver.type("6")
            await driver.app.workers.wait_for_complete()
            await driver.type("enter", "a")

    asyncio.run(play())
    assert "`make server`" in lab.read()


def test_markup_and_escapes_are_plain_text_everywhere(lab):
    lab.load([{"say": "From now on always run `ls [/tmp] [bold]x` \x1b[31mbefore you commit."}])
    lab.write("docs/[red]a.md", "## [/x]\n")
    for keys in ("", "i", "l", "2", "r3", "u", "p5", "/[/"):
        screen, toast, _ = press(lab, keys, size=(200, 50))
        assert ("[/" if keys == "/[/" else "ls [/tmp] [bold]x") in screen and "\x1b" not in screen + toast


def test_keys_can_be_remapped_and_the_palette_has_every_action(three):
    three.run("config", "set", "keys.accept", "y")
    assert "y accept" in press(three, "a")[0] and decided(three) == []
    press(three, "y")

    async def play():
        async with opened(three) as driver:
            await driver.pilot.press("ctrl+p")
            await driver.app.workers.wait_for_complete()
            await driver.pilot.pause()
            assert driver.app.screen.query_one("CommandList").option_count == len(Action)
            await driver.pilot.press(*"Reject, so")
            await driver.pilot.pause(0.5)
            await driver.app.workers.wait_for_complete()
            await driver.pilot.press("enter")
            await driver.pilot.pause(0.2)

    asyncio.run(play())
    assert [action for action, *_ in decided(three)] == ["accepted", "rejected"]


def test_the_mouse_moves_and_switches_views(three):
    async def play():
        async with opened(three) as driver:
            await driver.pilot.click(driver.app.queue.rows, offset=(10, 3))
            await driver.type("r")
            await driver.pilot.click(".bar", offset=(24, 0))
            assert "History 1 of 1" in driver.screen

    asyncio.run(play())
    assert decided(three) == [("rejected", "", "c")]


def test_empty_states_say_what_to_do_next(lab):
    assert "curator init" in press(lab)[0]
    lab.run("init", "--host", "copilot", "--yes")
    assert "Nothing is captured yet" in press(lab)[0]
    lab.load(PNPM)
    assert "shop" in press(lab, everything=True)[0].splitlines()[3]
    assert "curator accept ID" in lab.run().err
    assert "All reviewed" in press(lab, "a")[0]


@pytest.mark.parametrize(("key", "reason", "left"), [("c", "covered", []), ("w", "wrong", [USE_NPM])])
@pytest.mark.parametrize("face", ["app", "command line"])
def test_a_rejection_has_one_result_in_both_faces(lab, face, key, reason, left):
    lab.learn(USE_NPM)
    newer = lab.learn("Always use pnpm, never npm.")
    if face == "app":
        press(lab, "r", key)
    else:
        lab.run("reject", newer, "--reason", reason)
    assert lab.texts() == left


def test_prime_follows_what_the_app_decides(hooked, monkeypatch):
    monkeypatch.setattr("curator.tui.app._LOOKS_BETWEEN_CATCH_UPS", 1)
    hooked.learn("Seed the database first.")
    assert "Seed the database" in hooked.fire("start", "before")

    async def play():
        async with opened(hooked) as driver:
            await driver.type("r")
            driver.app.look_for_changes()
            await driver.app.workers.wait_for_complete()

    asyncio.run(play())
    assert "Seed the database" not in hooked.fire("start", "after")


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
def test_a_row_leads_with_the_rule_and_has_one_number(three, size):
    screen, _, _ = press(three, size=size)
    assert "▌Always run make a" in screen.replace("`", "")
    assert "75%" in screen and "promote" not in screen and "/11" not in screen


def test_keys_work_while_catching_up_waits_for_the_store(hooked):
    hooked.load(rule("b"), rule("a"))
    session, _ = hooked.transcript([{"say": "Go on."}])
    hooked.work("stop", session)

    async def play():
        async with opened(hooked) as driver:
            hooked.transcript([{"say": "Go on."}, *PNPM], session=session)
            with closing(sqlite3.connect(store_path())) as other:
                other.execute("BEGIN IMMEDIATE")
                for _ in range(_LOOKS_BETWEEN_CATCH_UPS):
                    driver.app.look_for_changes()
                await driver.type("j")
                assert "2 of 2" in driver.screen and not driver.toast
            assert await driver.shows("pnpm")

    asyncio.run(play())


def test_quitting_in_the_middle_of_catching_up_still_refreshes_prime(hooked, monkeypatch):
    session, _ = hooked.transcript([{"say": "Go on."}])
    hooked.work("stop", session)
    hooked.transcript([{"say": "Go on."}, {"run": "make check", "exit": 2}], session=session)
    has_read, may_go_on = Event(), Event()
    monkeypatch.setattr("curator.capture.retention.run_if_due", lambda _: (has_read.set(), may_go_on.wait()))

    async def play(store):
        async with ReviewApp(Scope(store, hooked.root, False)).run_test() as pilot:
            for _ in range(_LOOKS_BETWEEN_CATCH_UPS):
                pilot.app.look_for_changes()
            assert await asyncio.to_thread(has_read.wait, 40)

    with Store() as store, unit_of_work(store):
        asyncio.run(play(store))
    primed = hooked.fire("start", "after")
    may_go_on.set()
    assert "Still failing: `make check`" in primed


def test_undo_says_when_its_proposal_comes_back_folded(three):
    three.run("config", "set", "thresholds.fold", "0.99")
    three.run("reject", three.json("list")[0]["id"])
    assert press(three, "3u")[1] == "Undone. It is pending again, and folded."


def test_calibration_counts_the_decisions_of_this_run(three):
    screen, _, _ = press(three, "ar4")
    assert "no decisions" not in screen.lower() and "2 decisions" in screen


def test_what_was_typed_before_the_first_frame_decides_nothing(three):
    early = events.Key("a", "a")

    async def play():
        async with opened(three) as driver:
            driver.app.post_message(early)
            await driver.type("j")
            assert "2 of 3" in driver.screen

    asyncio.run(play())
    assert decided(three) == [] and three.read() == AGENTS


def test_quitting_waits_for_an_erasure(hooked):
    hooked.load(PNPM)

    async def play():
        with state_files.lock("backup"):
            async with opened(hooked) as driver:
                await driver.type("2x", "enter")
        return driver.app.finish_work()

    assert asyncio.run(play()) == ["Erased."]
    assert b"never npm" not in hooked.stored()


def test_a_guard_that_is_added_again_is_counted_from_then(hooked):
    hooked.run("accept", hooked.learn("Never run `npm install`."), "--guard")
    hooked.run("undo")
    hooked.load([{"say": "Add it."}, {"run": "npm install"}], ago=0)
    press(hooked, "b", "enter", "a", "escape")
    ((guard,),) = (each["guards"] for each in hooked.json("rules"))
    assert (guard["attempts_before"], guard["attempts_since"]) == (1, 0)


def test_an_error_does_not_cover_the_page_that_opens_next(three):
    async def play():
        async with opened(three) as driver:
            await driver.type("w")
            assert "reason" in driver.toast
            await driver.type("?")
            assert driver.toast == ""

    asyncio.run(play())


def test_ctrl_c_quits_from_the_editor_and_q_is_text(three):
    async def play():
        async with opened(three) as driver:
            await driver.type("e", "q")
            assert driver.app.return_code is None
            await driver.pilot.press("ctrl+c")
        return driver.app.return_code

    assert asyncio.run(play()) == 0 and decided(three) == []
