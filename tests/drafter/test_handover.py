"""`draft --print` and `--reply`."""

import json

import pytest

from tests.helpers.drafter import FRIDAYS, NO_FRIDAYS, lesson
from tests.helpers.lab import PNPM

REPLY = json.dumps({"lessons": [lesson()]})


@pytest.mark.parametrize("saved", [REPLY.encode(), b"\xef\xbb\xbf" + REPLY.replace(", ", ",\r\n", 1).encode()])
def test_a_request_waits_for_its_one_reply(lab, saved):
    lab.load(FRIDAYS)
    request = lab.run("draft", "--print").out
    assert "no JSON" in lab.run("draft", "--reply", lab.write("bad.json", "Sorry."), code=1).err
    lab.load(PNPM)
    assert lab.run("draft", "--print").out == request
    assert lab.json("draft", "--reply", lab.write("reply.json", saved))["unread"] == 1
    assert "No request is waiting" in lab.run("draft", "--reply", lab.root / "reply.json", code=1).err
    assert "never npm" in lab.run("draft", "--print").out and len(lab.texts()) == 2


def test_nothing_is_printed_once_all_is_read(lab):
    lab.load(FRIDAYS)
    lab.run("draft", "--print")
    lab.run("draft", "--reply", lab.write("reply.json", REPLY))
    assert lab.run("draft", "--print").out == "" and lab.texts() == [NO_FRIDAYS]


def test_a_reply_is_refused_under_humans(lab):
    lab.load(FRIDAYS)
    lab.run("config", "set", "policy", "humans")
    lab.run("draft", "--print")
    assert "humans" in lab.run("draft", "--reply", lab.write("reply.json", REPLY), code=1).err and lab.texts() == []


def test_a_session_that_does_the_reading_is_never_evidence(lab):
    lab.load([*PNPM, {"run": "curator draft --print", "out": "# The sessions"}])
    assert lab.texts() == [] and lab.run("draft", "--print").out == ""


def test_what_the_drafter_found_in_a_session_does_not_lift_its_other_proposals(lab):
    (session,) = lab.load([{"say": "Tidy the cart."}, {"say": "The staging database is shared by everyone."}])
    own = lab.json("propose", session, "1")
    lab.run("draft", "--print")
    reply = {"lessons": [{"text": "Never reset staging.", "quotes": ["The staging database is shared"], "sure": True}]}
    lab.run("draft", "--reply", lab.write("reply.json", json.dumps(reply)))
    assert len(lab.json("list")) == 2 and lab.json("show", own["id"])["score"] == own["score"]
