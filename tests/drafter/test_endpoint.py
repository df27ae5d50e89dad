import json
import threading

import pytest

from tests.helpers.drafter import FRIDAYS, NO_FRIDAYS, lesson
from tests.helpers.rig.model import ScriptedModel

ANSWER = {"text": json.dumps({"lessons": [lesson()]})}


@pytest.fixture
def model(lab, monkeypatch):
    with ScriptedModel(0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        for key, value in (("url", url), ("key_env", "MY_KEY"), ("model", "small")):
            lab.run("config", "set", f"drafter.{key}", value)
        monkeypatch.setenv("MY_KEY", "made-up-key")
        lab.load(FRIDAYS)
        yield server
        server.shutdown()


def test_it_is_asked_for_structured_output_with_a_key_that_is_never_stored(lab, model):
    model.steps = [ANSWER]
    assert lab.json("draft")["tokens"] == 15 and lab.texts() == [NO_FRIDAYS]
    (request,) = model.requests
    assert (request["model"], request["response_format"]["type"]) == ("small", "json_schema")
    assert model.authorization == "Bearer made-up-key" and b"made-up-key" not in lab.stored()


def test_a_reply_may_come_in_parts(lab, model):
    model.steps = [{"text": [{"type": "thinking"}, {"type": "text", **ANSWER}]}]
    lab.run("draft")
    assert lab.texts() == [NO_FRIDAYS]


def test_a_missing_key_is_named(lab, model, monkeypatch):
    monkeypatch.delenv("MY_KEY")
    assert "MY_KEY" in lab.run("draft", code=1).err and model.requests == []


@pytest.mark.parametrize(
    "refusal", [{"status": 400, "when": "response_format"}, {"status": 429, "headers": {"Retry-After": "0"}}]
)
def test_a_refusal_that_can_be_met_is_asked_again(lab, model, refusal):
    model.steps = [{**refusal, "once": True}, ANSWER]
    lab.run("draft")
    assert lab.texts() == [NO_FRIDAYS]
    assert ["response_format" in request for request in model.requests] == [True, refusal["status"] == 429]


def test_a_long_pause_is_left_to_the_background(lab, model):
    model.steps = [{"status": 429, "headers": {"Retry-After": "7200"}}]
    assert "7200 seconds" in lab.run("draft", code=1).err and len(model.requests) == 1
    last = lab.json("doctor", code=None)["drafter"]["last_run"]
    assert last["failure"] and last["retry_at"]


@pytest.mark.parametrize("status", [401, 200])
def test_the_servers_own_error_is_shown_without_the_key(lab, model, status):
    model.steps = [{"status": status, "error": {"message": "The key made-up-key has expired."}}]
    assert "The key [key] has expired." in lab.run("draft", code=1).err and b"made-up-key" not in lab.stored()


def test_a_redirect_is_named_and_not_followed(lab, model):
    model.steps = [{"status": 307, "headers": {"Location": "/elsewhere"}}]
    assert "/elsewhere" in lab.run("draft", code=1).err and len(model.requests) == 1


def test_a_reply_that_is_cut_off_is_asked_for_again_in_parts(lab, model):
    lab.load(*([{"say": f"Task {n}. " + "Take it slowly. " * 90}] for n in range(12)), ago=30)
    model.steps = [{"text": '{"lessons": [', "cut_off": True}, *[ANSWER] * 9]
    assert lab.json("draft")["unread"] == 0 and lab.texts() == [NO_FRIDAYS]
    whole, *parts = (len(request["messages"][0]["content"]) for request in model.requests)
    assert len(parts) > 1 and max(parts) <= whole // 2


def test_even_the_smallest_request_is_split_when_its_reply_is_cut_off(lab, model):
    lab.run("config", "set", "drafter.request_chars", 8_000)
    lab.load([{"say": "Now the refunds."}])
    model.steps = [{"text": '{"lessons": [', "cut_off": True}, *[ANSWER] * 9]
    assert lab.json("draft")["unread"] == 0 and lab.texts() == [NO_FRIDAYS]
