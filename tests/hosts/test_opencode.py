import json
import sqlite3
from contextlib import closing

from curator.hosts.registry import HOSTS
from tests.helpers.lab import MISSING_SCRIPT, PNPM, rule
from tests.helpers.rows import opencode, opencode_tool


def change(path, sql, *values):
    with closing(sqlite3.connect(path.parent)) as store, store:
        store.execute(sql, values)
        store.execute("UPDATE session SET time_updated = time_updated + 1000")


def test_the_store_is_read_from_where_reading_stopped_and_left_as_it_was(lab):
    _, path = lab.transcript(PNPM, "opencode", session="s")
    lab.run("import")
    lab.transcript(PNPM + MISSING_SCRIPT, "opencode", session="s", ago=30)
    change(path, "UPDATE part SET data = 'not read again' WHERE message_id = 's-0'")
    before = {file: file.read_bytes() for file in path.parents[1].iterdir()}
    assert lab.run("import").err == "" and lab.counts() == [(2, 2, 1)]
    assert "1 already up to date" in lab.run("import").out
    assert {file: file.read_bytes() for file in path.parents[1].iterdir()} == before


def test_a_message_is_read_once_it_is_finished(lab):
    _, path = lab.transcript(MISSING_SCRIPT, "opencode", session="s")
    change(path, "UPDATE message SET data = json_remove(data, '$.time.completed') WHERE id = 's-2'")
    lab.run("import")
    assert lab.counts() == [(1, 1, 1)]
    change(path, "UPDATE message SET data = json_set(data, '$.time.completed', 1)")
    lab.run("import")
    assert lab.counts() == [(1, 2, 1)]


def test_undo_withdraws_a_prompt_and_redo_brings_it_back(lab):
    _, path = lab.transcript([*PNPM, {"reply": "Yes."}, *rule("docs"), {"reply": "Yes."}], "opencode", session="s")
    undo = ("UPDATE session SET revert = ?", json.dumps({"messageID": "s-2"}))
    redo, delete = ("UPDATE session SET revert = NULL",), ("DELETE FROM message WHERE id >= 's-2'",)
    sizes = []
    for statement in (redo, undo, redo, delete):
        change(path, *statement)
        lab.run("import")
        sizes.append(len(lab.texts()))
    assert sizes == [2, 1, 2, 1]


def test_a_subagents_session_is_left_out(lab):
    lab.run("init", "--host", "opencode", "--yes")
    session, path = lab.transcript(PNPM, "opencode")
    change(path, "UPDATE session SET parent_id = 'parent'")
    lab.work("prompt", session, "opencode", prompt=PNPM[0]["say"])
    lab.run("import")
    assert lab.counts() == []


def test_a_store_and_an_export_can_be_named(lab, tmp_path):
    _, path = lab.transcript(PNPM, "opencode")
    export = opencode({"type": "text", "text": rule("docs")[0]["say"]}, role="user")[0]
    (tmp_path / "export.json").write_text(json.dumps(export, indent=2))
    assert "Read 2 sessions; found 2 proposals" in lab.run("import", path.parent, tmp_path / "export.json").out


def test_a_store_that_cannot_be_read_is_reported(lab):
    lab.run("init", "--host", "opencode", "--yes")
    change(lab.transcript(PNPM, "opencode")[1], "ALTER TABLE session RENAME COLUMN directory TO folder")
    assert "no such column: directory" in lab.run("import").err
    assert "no such column: directory" in lab.run("doctor", code=1).out


def test_another_plugin_of_the_same_name_is_left_alone(lab):
    (path := HOSTS["opencode"].hooks_file(None)).parent.mkdir(parents=True)
    path.write_text("export const Mine = 1\n")
    assert "not curator's plugin" in lab.run("init", "--host", "opencode", "--yes", code=1).err
    lab.run("uninstall")
    assert path.read_text() == "export const Mine = 1\n"


def test_an_answer_stays_when_the_session_goes_on(lab):
    answer = opencode_tool("question", {"questions": []}, metadata={"answers": [[PNPM[0]["say"]]]})
    steps = [{"say": "Add a date library."}, {"part": answer}, {"say": "Thanks."}]
    for end in (2, 3):
        lab.transcript(steps[:end], "opencode", session="s")
        lab.run("import")
        assert lab.texts() == ["Always use pnpm, never npm."]
