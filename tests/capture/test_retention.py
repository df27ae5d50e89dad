from curator.base import clock
from curator.hosts.registry import HOSTS
from tests.helpers.lab import MISSING_SCRIPT, PNPM


def test_events_expire_and_counts_and_evidence_stay(lab, days_later):
    (session,) = lab.load(PNPM + MISSING_SCRIPT, ago=100 * clock.DAY)
    for days, kinds in ((6, {"prompt", "command"}), (8, {"prompt"}), (61, set())):
        days_later(days)
        assert {event["kind"] for event in lab.json("show", session)["events"]} == kinds
    path = HOSTS["copilot"].home() / "session-state" / session / "events.jsonl"
    path.write_bytes(b"\n" + path.read_bytes())
    lab.run("import")
    assert lab.counts() == [(2, 2, 1)] and [len(p["evidence"]) for p in lab.json("list")] == [1, 1]
