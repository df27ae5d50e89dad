import sqlite3


def test_both_schemas_of_learnings_import_into_memory_once(lab, home):
    (home / ".copilot").mkdir()
    (lab.root / ".copilot-memory").mkdir()
    scripts = {
        home / ".copilot/learnings.db": "CREATE TABLE learnings "
        "(scope, category, content, created_at, last_seen, hit_count);"
        "INSERT INTO learnings VALUES ('global', 'preference', 'Be brief', '2020-01-01 10:00:00', "
        "'2020-03-01 10:00:00', 7)",
        lab.root / ".copilot-memory/learnings.db": "CREATE TABLE learnings (category, content UNIQUE, created_at);"
        "INSERT INTO learnings VALUES ('mistake', 'Seed first', '2020-02-01 10:00:00')",
    }
    for path, script in scripts.items():
        (connection := sqlite3.connect(path)).executescript(script)
        connection.close()
    before = [path.read_bytes() for path in scripts]
    lab.run("import")
    lab.run("import")
    found = [(each["scope"], each["text"], each["hits"], each["last_seen"][:10]) for each in lab.json("memory")]
    assert found == [("global", "Be brief", 7, "2020-03-01"), ("local", "Seed first", 1, "2020-02-01")]
    assert lab.json("list") == [] and [path.read_bytes() for path in scripts] == before
