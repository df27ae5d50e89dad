"""Claude Code's own memory, as proposals. The notes are model-written."""

import os
import re
import time

import pytest

from curator.base.events import Event, EventKind
from curator.review.policy import apply_confirmed
from curator.signals.notes import lessons_in
from curator.store.database import Store
from curator.workspace import Workspace
from tests.helpers.drafter import lesson
from tests.helpers.lab import PNPM

REAL_DATABASE = "Integration tests must use a real database, never a mock."
WHY = "\n\n**Why:** a mocked test once hid a broken migration.\n\n**How to apply:** start one first.\n"


def note(body=REAL_DATABASE + WHY, kind="feedback", description="How tests reach the database"):
    return f"---\nname: a note\ndescription: {description}\ntype: {kind}\n---\n\n{body}"


def read(text, name="a.md"):
    return [(each.text, each.audience) for each in lessons_in(Event(EventKind.MEMO, "", 0, name, text))]


def place(lab, name="database.md"):
    return lab.home / ".claude/projects" / re.sub(r"\W|_", "-", str(lab.root)) / "memory" / name


def saved(lab, text, name="database.md"):
    place(lab, name).parent.mkdir(parents=True, exist_ok=True)
    place(lab, name).write_bytes(text.encode())


def writing(lab, text, name="database.md", **more):
    return [{"say": "Carry on."}, {"edit": str(place(lab, name)), "text": text, **more}]


@pytest.mark.parametrize(
    "text",
    [
        note(),
        note().replace("\n", "\r\n"),
        "\ufeff" + note(),
        note().replace("type:", "metadata:\n  node_type: memory\n  type:"),
        note("# Databases\n\n**Integration tests must use a real\ndatabase, never a mock.**\n**Why:** it hid a bug."),
        note(f"{REAL_DATABASE} See [[migrations]].{WHY}"),
        note(f"On 2026-03-02 a migration broke.{WHY}", description=f'"{REAL_DATABASE}"'),
        note("Before you test:\n\n" + "1. Start one more thing.\n" * 40, description=REAL_DATABASE.rstrip(".")),
        note("I once broke it. Never again.", description=">\n  " + REAL_DATABASE.replace(" use", "\n  use")),
        note(kind="project"),
        REAL_DATABASE + WHY,
    ],
)
def test_a_note_is_one_line_however_it_is_laid_out(text):
    assert read(text) == [(REAL_DATABASE, "team")]


@pytest.mark.parametrize(
    "text",
    [
        note("The cart rewrite is in progress; `checkout.py` is next.", "project"),
        note("After PR #247 merges, move `db.ts` to the CLI.", "project"),
        note("We stopped after the headers. Pick up at row validation tomorrow.", "project"),
        note("| Service | Port |\n|---|---|\n| db | 5433 |\n", "reference", description="Local ports"),
        note("Use the new client.", "project", description="Status of the client migration").replace("Use", "We tried"),
        note("", description=""),
        "",
    ],
)
def test_the_status_of_a_task_is_left_out(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("Run the e2e tests with:\n\n```sh\npnpm e2e\n```\n", "Run the e2e tests with: `pnpm e2e`."),
        ("When releasing:\n\n1. Bump the version.\n2. Tag it.\n", "When releasing: Bump the version; Tag it."),
        ("The tests need Redis on port 6380.", "The tests need Redis on port 6380."),
    ],
)
def test_a_fact_or_a_short_procedure_is_a_line_too(body, line):
    assert read(note(body, "project")) == [(line, "team")]


def test_an_index_gives_nothing_and_an_early_list_of_notes_gives_its_orders():
    index = "- [Databases](database.md) — never mock one\n- `style.md`: always use tabs\n"
    early = "## Tests\n- Never mock the database.\n- Store: SQL, no Redis\n## PR #12\n- Always round down.\n"
    assert read(index, name="") == []
    assert read(index + early, name="") == [("Never mock the database.", "team")]


@pytest.mark.parametrize(
    "text", [note("Is new to Go, and knows Rust well.", "user"), note("The user prefers short answers.")]
)
def test_a_note_about_the_user_goes_to_personal_guidance(lab, text):
    lab.load(writing(lab, text), host="claude")
    assert [proposal["target"] for proposal in lab.json("list")] == ["~/.claude/CLAUDE.md"]


def test_a_note_in_a_transcript_and_on_disk_is_one_proposal_and_its_file_is_left_alone(lab):
    saved(lab, note())
    lab.transcript(writing(lab, note()), host="claude")
    before = place(lab).stat()
    lab.run("import")
    lab.run("import")
    (proposal,) = lab.json("list")
    assert (proposal["text"], proposal["target"], proposal["source"]) == (REAL_DATABASE, "AGENTS.md", "the agent")
    assert "broken migration" in proposal["evidence"][0]["quote"]
    lab.run("accept", proposal["id"])
    assert REAL_DATABASE in lab.read() and place(lab).stat().st_mtime_ns == before.st_mtime_ns


def test_a_note_outlives_its_transcript_and_a_rejection_outlives_a_rewrite(lab):
    saved(lab, note())
    lab.run("import")
    lab.run("reject", lab.json("list")[0]["id"])
    saved(lab, note("Start Postgres before the integration tests."))
    lab.run("import")
    assert lab.texts() == []


def test_live_an_edited_note_rewords_its_proposal_and_other_notes_wait_for_an_import(lab):
    lab.run("init", "--host", "claude", "--yes")
    saved(lab, note("Always squash before merging."), "older.md")
    session, path = lab.transcript(steps := writing(lab, note()), host="claude")
    lab.work("stop", session, host="claude", transcript_path=str(path))
    assert lab.texts() == [REAL_DATABASE]
    saved(lab, note().replace("Integration", "All"))
    lab.transcript([*steps, *writing(lab, "All", old="Integration")], host="claude", session=session)
    lab.work("stop", session, host="claude", transcript_path=str(path))
    assert lab.texts() == [REAL_DATABASE.replace("Integration", "All")]


def test_a_note_of_a_correction_joins_the_users_own_rule(lab):
    restated = note("Install with pnpm, never npm: the lockfile is pnpm's, and CI checks it.")
    saved(lab, restated)
    lab.transcript([*PNPM, *writing(lab, restated)], host="claude")
    lab.run("import")
    assert lab.texts() == ["Always use pnpm, never npm."]


def test_a_repositorys_own_folder_called_memory_holds_no_notes(lab):
    lab.load([{"say": "Write it."}, {"edit": "projects/a/memory/b.md", "text": note()}], host="claude")
    assert lab.texts() == []


def test_only_the_lesson_is_stored_and_it_is_redacted(lab):
    text = note(f"Always export DB_PASSWORD=made-up-Zq81x before the tests.{WHY}\nA long tale of a walrus.\n")
    saved(lab, text)
    lab.transcript(writing(lab, text), host="claude")
    lab.run("import")
    assert len(lab.texts()) == 1 and b"Zq81x" not in lab.stored() and b"walrus" not in lab.stored()


@pytest.mark.parametrize("what", ["proposal", "session", "project"])
def test_an_erased_note_stays_out(lab, what):
    saved(lab, note())
    os.utime(place(lab), (time.time() - 99,) * 2)
    session, _ = lab.transcript(writing(lab, note()), host="claude")
    lab.run("import")
    lab.run("erase", {"proposal": lab.json("list")[0]["id"], "session": session, "project": "--project"}[what], "--yes")
    lab.run("import")
    assert lab.texts() == []


def test_a_note_is_never_written_unasked(lab):
    lab.run("config", "set", "policy", "auto")
    lab.load(writing(lab, note(), "a.md"), writing(lab, note(), "b.md"), host="claude")
    with Store() as store:
        assert apply_confirmed(Workspace.at(store, lab.root)) == []
    assert len(lab.json("list")[0]["sessions"]) == 2


def test_the_drafters_lesson_from_a_note_joins_its_proposal(lab, drafter):
    lab.load(writing(lab, note()), host="claude")
    drafter.gives(lesson("Give integration tests Postgres.", REAL_DATABASE))
    lab.run("draft")
    assert len(lab.texts()) == 1


def test_a_drafter_that_may_not_see_the_agents_prose_is_shown_no_note(lab, drafter):
    lab.run("config", "set", "drafter.agent_prose", "false")
    lab.load(writing(lab, note()), host="claude")
    lab.run("draft")
    assert drafter.requests and not any("real database" in request for request in drafter.requests)


@pytest.mark.parametrize("secret", ["**DB_PASSWORD**=madeUpZq81x55", "Authorization: Bearer\nmadeUpZq81x55Wd9Xc4V"])
def test_a_secret_that_markup_or_a_line_break_parts_is_redacted(lab, secret):
    lab.load(writing(lab, note(f"Always send {secret} in the tests.")), host="claude")
    assert len(lab.texts()) == 1 and b"Zq81x" not in lab.stored()


@pytest.mark.parametrize("first", [[], PNPM])
def test_a_rewrite_does_not_take_over_a_proposal_that_the_user_stands_behind(lab, first):
    force = "Always push with `git push --force`."
    lab.load([*first, *writing(lab, note("Always use pnpm, never npm."))], host="claude", ago=600)
    lab.load([{"say": "Go on."}, *PNPM], host="claude", ago=300)
    lab.load(writing(lab, note(force)), host="claude")
    assert {p["text"]: len(p["sessions"]) for p in lab.json("list")} == {"Always use pnpm, never npm.": 2, force: 1}


def test_a_rewrite_changes_the_audience_and_erasing_its_session_takes_its_words_back(lab):
    lab.load(writing(lab, note()), host="claude", ago=600)
    (later,) = lab.load(writing(lab, note("Is fond of walruses.", "user")), host="claude")
    assert [proposal["audience"] for proposal in lab.json("list")] == ["personal"]
    lab.run("erase", later, "--yes")
    assert lab.texts() == [REAL_DATABASE] and b"walrus" not in lab.stored()


def test_notes_of_one_name_in_two_folders_are_two(lab):
    saved(lab, note(), "api/notes.md")
    saved(lab, note("Never inline styles."), "web/notes.md")
    lab.run("import")
    assert len(lab.texts()) == 2


def test_a_merge_of_notes_is_withheld_from_the_drafter_too(lab, drafter):
    lab.run("config", "set", "drafter.agent_prose", "false")
    lab.load(writing(lab, note()), writing(lab, note("Never inline styles."), "b.md"), host="claude")
    lab.run("merge", *(proposal["id"] for proposal in lab.json("list")), "--text", REAL_DATABASE)
    lab.run("draft")
    assert drafter.requests and not any("real database" in request for request in drafter.requests)
