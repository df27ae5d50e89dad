"""Consent, and reading unasked."""

import json
import time

import pytest

from curator.base import clock
from curator.capture import drafter_process
from curator.capture.drafter_process import Occasion
from curator.drafter import own_provider, reading, schedule
from curator.review.scope import Scope
from curator.store.database import Store
from tests.helpers.drafter import FRIDAYS, NO_FRIDAYS, lesson
from tests.helpers.lab import eventually, rule


@pytest.fixture
def minutes_later(monkeypatch):
    return lambda minutes: monkeypatch.setattr(clock, "now", lambda: time.time() + 60 * minutes)


def read_what_is_due(lab, is_awaited=False):
    """What the drafter's process does, in this one. Returns how many sessions were due."""
    with Store() as store:
        workspace = Scope(store, lab.root).project()
        due = schedule.due(workspace, is_awaited)
        reading.read(workspace, due, reading.Run(background=True))
        return len(due)


def test_yes_alone_is_not_consent_and_naming_a_drafter_is(lab):
    lab.load(FRIDAYS)
    assert "--drafter" in lab.run("init", "--host", "claude", "--yes").out
    assert lab.json("doctor", code=None)["drafter"]["drafter"] == ""
    terms = lab.run("init", "--host", "claude", "--yes", "--drafter", "claude").out
    assert all(word in terms for word in ("sonnet", "Anthropic", "agent's replies", "1 unread session", "A usual day"))
    assert lab.json("doctor", code=None)["drafter"]["agent_prose"]


def test_a_drafter_from_before_the_terms_gets_no_prose_until_that_is_agreed(hooked, home, drafter):
    (home / ".curator/config.toml").write_text(f"[drafter]\ncommand = {json.dumps(drafter.command)}\n")
    hooked.load(FRIDAYS, ago=clock.DAY)
    assert read_what_is_due(hooked) == 0
    assert "drafter.agent_prose" in hooked.run("draft").err
    hooked.run("config", "set", "drafter.agent_prose", "true")
    hooked.run("draft")
    without, agreed = drafter.sessions_shown
    assert "closes on fridays" in without and "rolled it back" not in without and "rolled it back" in agreed


def test_hooks_send_ended_sessions_several_to_a_call(hooked, drafter):
    drafter.gives(lesson())
    for steps in (rule("a"), rule("b"), FRIDAYS):
        assert read_what_is_due(hooked) == 0
        hooked.work("end", hooked.transcript(steps)[0])
    assert eventually(lambda: hooked.texts() == [NO_FRIDAYS]) and len(drafter.requests) == 1


@pytest.mark.parametrize(
    ("minutes", "is_awaited", "due"), [(5, True, 0), (40, True, 1), (40, False, 0), (200, False, 1)]
)
def test_an_idle_session_waits_for_company_unless_the_app_opens(
    hooked, drafter, minutes_later, minutes, is_awaited, due
):
    hooked.work("stop", hooked.transcript(FRIDAYS)[0])
    minutes_later(minutes)
    assert read_what_is_due(hooked, is_awaited) == due == len(drafter.requests)


@pytest.mark.parametrize("cap", [("drafter.daily_calls", 1), ("drafter.daily_tokens", 4_000)])
def test_the_daily_caps_hold_for_the_background_alone(hooked, drafter, days_later, cap):
    hooked.run("config", "set", *cap)
    hooked.run("config", "set", "drafter.request_chars", 8_000)
    hooked.load(*([{"say": f"Task {n}. " + "Take it slowly. " * 90}] for n in range(9)), ago=clock.DAY)
    for day in (0, 0, 1.1):
        days_later(day)
        read_what_is_due(hooked)
    assert len(drafter.requests) == 2
    assert hooked.json("draft")["unread"] == 0


def test_failures_back_off(hooked, drafter, minutes_later):
    drafter.failure.write_text("Out of credit.")
    hooked.load(FRIDAYS, ago=clock.DAY)
    tried = []
    for minutes in (0, 4, 6, 14, 17):
        minutes_later(minutes)
        tried.append(read_what_is_due(hooked))
    assert tried == [1, 0, 1, 0, 1]


@pytest.mark.parametrize("change", [("config", "set", "drafter.agent_prose", "false"), ("disable",)])
def test_consent_that_is_taken_back_holds_from_the_next_call(hooked, drafter, change):
    hooked.run("config", "set", "drafter.request_chars", 8_000)
    hooked.load(*([{"say": f"Task {n}. " + "Go on. " * 200}, {"reply": "Prose."}] for n in range(9)), ago=clock.DAY)
    drafter.hold.touch()
    with Store() as store, drafter_process.start([Scope(store, hooked.root).project()], Occasion.HOOK):
        eventually(lambda: drafter.requests)
        hooked.run(*change)
        drafter.hold.unlink()
    first, *later = drafter.sessions_shown
    assert "Prose." in first and "Prose." not in "".join(later)


def test_new_prompts_are_read_after_the_prose_is_turned_off(lab, drafter):
    for steps in (FRIDAYS, [*FRIDAYS, {"say": "Now the refunds."}]):
        lab.load(steps, session="resumed-session-0001")
        lab.run("draft")
        lab.run("config", "set", "drafter.agent_prose", "false")
    assert drafter.sessions_shown[-1].endswith("USER: Now the refunds.")


def test_a_project_that_is_turned_off_is_not_read(hooked, drafter):
    hooked.load(FRIDAYS, ago=clock.DAY)
    hooked.run("disable")
    assert read_what_is_due(hooked, is_awaited=True) == 0


def test_sessions_wait_where_the_users_own_provider_is_hidden(hooked, monkeypatch):
    hooked.load(FRIDAYS, ago=clock.DAY)
    with monkeypatch.context() as shell:
        shell.setenv("COPILOT_PROVIDER_BASE_URL", "http://127.0.0.1:1/v1")
        hooked.run("config", "set", "drafter.host", "copilot")
    with Store() as store:
        workspace = Scope(store, hooked.root).project()
        assert schedule.due(workspace) == []
        own_provider.note_shell()
        assert schedule.due(workspace)
