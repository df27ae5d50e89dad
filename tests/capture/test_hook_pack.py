import json
import time

from curator.base import clock
from tests.helpers.lab import PNPM


def pack_record(lab, prompt):
    start = clock.iso(time.time() - 60)
    description = (
        f"# Session\n\n- Session: 17\n- Started: {start}\n\n## Prompt summary\n- {prompt}\n\n## Changed files\n- a.py\n"
    )
    outcomes = [{"status": "success", "agent": "github-copilot"}]
    record = {
        "type": "reference",
        "description": description,
        "recorded_at": start,
        "files": ["a.py"],
        "outcomes": outcomes,
    }
    return lab.write(".github/hooks/.runtime/records/17.json", json.dumps(record, indent=2))


def test_a_hook_pack_record_is_a_session_until_its_transcript_turns_up(lab):
    before = (path := pack_record(lab, PNPM[0]["say"])).read_bytes()
    lab.run("import")
    record = lab.json("show", "hook-pack-17")
    assert (record["prompts"], record["files"], record["outcomes"][0]["agent"]) == (1, ["a.py"], "github-copilot")
    session, _ = lab.transcript(PNPM)
    lab.run("import")
    lab.run("import")
    assert [p["sessions"] for p in lab.json("list")] == [[session]] and len(lab.counts()) == 1
    assert lab.json("show", session)["outcomes"] and path.read_bytes() == before


def test_a_record_that_matches_a_transcript_is_that_session(lab):
    pack_record(lab, PNPM[0]["say"])
    lab.transcript(PNPM)
    lab.run("import")
    assert len(lab.counts()) == 1
