"""Two people, each with a home and a clone, share through git."""

import os
import pty
import select
import subprocess
import tomllib

import pytest

from tests.helpers.drafter import FRIDAYS, NO_FRIDAYS, ScriptedDrafter, lesson
from tests.helpers.driver import press
from tests.helpers.lab import CURATOR, MISSING_SCRIPT, PNPM, Lab, rule

HEDGED = [{"say": "Fix the quokka export. I think we should probably use pnpm here instead of npm."}]


class Team:
    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch, self.labs = folder, monkeypatch, {}
        self.origin = folder / "origin.git"
        subprocess.run(["git", "clone", "-q", "--bare", Lab(folder / "start").root, self.origin], check=True)

    def be(self, name):
        """Their lab, with their home in force."""
        (home := self.folder / name).mkdir(exist_ok=True)
        self.monkeypatch.setenv("HOME", str(home))
        if name not in self.labs:
            lab = self.labs[name] = Lab(home / "shop")
            lab.git("remote", "add", "origin", self.origin)
            lab.git("fetch", "-q")
            lab.git("reset", "-q", "--hard", "origin/main")
            lab.git("config", "user.name", name)
        return self.labs[name]

    def share(self, lab):
        lab.run("share", "--yes")
        lab.commit("Share")
        self.pull(lab)
        lab.git("push", "-q", "origin", "main")

    def pull(self, lab):
        lab.git("pull", "-q", "--no-rebase", "--no-edit", "origin", "main")


@pytest.fixture
def team(tmp_path, monkeypatch):
    return Team(tmp_path.resolve(), monkeypatch)


def shared_by(lab):
    (path,) = lab.root.glob(".curator/team/*.toml")
    return tomllib.loads(path.read_text()).get("lessons", [])


def teammate(lab, *lessons, name="other"):
    tables = "".join(
        f'[[lessons]]\ntext = "{text}"\nsessions = 9\nverdict = "{verdict}"\n' for text, verdict in lessons
    )
    return lab.write(f".curator/team/{name}.toml", f'name = "{name}"\n{tables}')


def test_sightings_and_verdicts_travel_between_two_clones(team):
    one = team.be("one")
    one.load(PNPM, rule("lint"), MISSING_SCRIPT)
    one.run("reject", next(each["id"] for each in one.json("list") if "lint" in each["text"]), "--reason", "one-off")
    two = team.be("two")
    two.load([{"say": "Always use pnpm instead of npm."}], rule("lint"))
    before = {each["text"]: each for each in two.json("list")}
    team.share(two)
    team.share(team.be("one"))

    two = team.be("two")
    team.pull(two)
    pnpm, lint = two.json("list")
    assert (pnpm["others"], pnpm["folded"], lint["folded"]) == (1, False, True)
    assert pnpm["score"]["total"] > before[pnpm["text"]]["score"]["total"]
    assert "Also seen by 1 other." in press(two, size=(120, 40))[0]
    assert "one rejected it as one-off." in two.run("show", lint["id"]).out

    two.run("accept", pnpm["id"])
    assert "It came up in 1 session" in (message := two.run("summary").out)
    assert "Also seen by 1 other." in message
    team.share(two)
    assert two.run("summary").out == ""

    one = team.be("one")
    one.run("undo")
    team.share(one)
    assert not any("pnpm" in text for text in one.texts())
    two = team.be("two")
    team.pull(two)
    assert [(each["folded"], each["others"]) for each in two.json("list")] == [(False, 1)]


def test_two_people_of_one_name_never_conflict(team):
    for name in ("one", "two"):
        lab = team.be(name)
        lab.git("config", "user.name", "dev")
        lab.load(rule(name))
        team.share(lab)
    assert len(list(lab.root.glob(".curator/team/dev-*.toml"))) == 2


def test_nothing_is_written_unseen_or_by_an_agent(lab, monkeypatch):
    lab.load(PNPM)
    assert "pnpm" in lab.run("share", code=1).out
    monkeypatch.setenv("CLAUDECODE", "1")
    assert "only a person" in lab.run("share", "--yes", code=1).err
    assert not (lab.root / ".curator").exists()


def test_the_file_holds_team_lessons_and_nothing_private(lab):
    (session,) = lab.load([{"say": "Fix the quokka export. From now on always use pnpm in this repo, never npm."}])
    lab.run("propose", lab.load([{"say": "Why is the wombat page slow?"}])[0], 1)
    lab.learn("Answer me tersely.", "--scope", "global")
    lab.learn(f"Use the compiler in {lab.home}/tools/bin.")
    lab.learn("Load the dump in /mnt/laptop/acme/dump.sql.")
    lab.learn("Open file:///home/dev/notes/x.html first.")
    lab.learn("Work from /Users/dev.")
    lab.write(".gitignore", "notes/\n")
    lab.adopt("Ask before lunch.", "--target", "notes/mine.md")
    lab.learn("Staging is down.", "--memory-only")
    lab.learn("Log in with DB_PASSWORD=Xk29vLq81zPw7.")
    lab.adopt("Keep my notes tidy.", "--target", "CLAUDE.local.md")
    lab.adopt(f"Seed with `{lab.root}/scripts/seed.sh`.", "--target", "AGENTS.md")
    lab.run("share", "--yes")
    assert shared_by(lab) == [
        {"text": "Always use pnpm, never npm.", "sessions": 1, "verdict": "pending"},
        {"text": "Seed with `scripts/seed.sh`.", "sessions": 0, "verdict": "accepted"},
    ]
    assert "up to date" in lab.run("share").out
    assert lab.json("list", "--passed-over") == []
    assert all(each["others"] == 0 for each in lab.json("list")), session


def test_a_lesson_that_was_too_faint_alone_is_queued(lab):
    lab.load([{"say": "Use pnpm for this."}])
    (faint,) = lab.json("list", "--passed-over")
    path = teammate(lab, (faint["text"], "pending"))
    assert lab.texts() == [faint["text"]]
    path.unlink()
    assert lab.texts() == []


def test_an_opposite_lesson_is_no_sighting(lab):
    lab.load(PNPM)
    teammate(lab, ("Always use npm, never pnpm.", "rejected"))
    assert [(each["others"], each["folded"]) for each in lab.json("list")] == [(0, False)]


@pytest.mark.parametrize(
    "content",
    [
        "<<<<<<< HEAD\n",
        "",
        b"\xff\xfe",
        "lessons = [1]",
        '[[lessons]]\ntext = "x"\nsessions = -4',
        '[[lessons]]\ntext = "x"\nverdict = ["accepted"]',
        '[[lessons]]\ntext = "x"\n' * 501,
        "#" * 2_000_000,
        "a = " + "[" * 5_000,
        'format = 2\nname = "x"',
    ],
    ids=range(10),
)
def test_a_broken_file_is_reported_and_skipped(lab, content):
    lab.load(PNPM)
    lab.write(".curator/team/broken.toml", content)
    path = teammate(lab, ("Always use pnpm, never npm.", "pending"))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert "broken.toml" in lab.run("list").err
    assert "broken.toml" in lab.run("doctor", code=1).out
    assert lab.json("list")[0]["others"] == 1


def test_a_teammates_name_stays_text(lab):
    lab.load(PNPM)
    lab.write(
        ".curator/team/x.toml",
        'name = "[b]\\u001b[2Jx"\n[[lessons]]\ntext = "Use pnpm, never npm."\nverdict = "rejected"',
    )
    assert "\x1b" not in lab.run("list").out
    assert "[b]" in press(lab, "f", size=(120, 40))[0]


def test_teammates_never_cause_an_automatic_write(hooked, tmp_path):
    hooked.run("config", "set", "policy", "auto")
    for name in "abc":
        teammate(hooked, ("Always use pnpm, never npm.", "accepted"), (NO_FRIDAYS, "accepted"), name=name)
    before = hooked.read()
    for _ in range(2):
        session, path = hooked.transcript(PNPM, session="only")
        hooked.work("stop", session, transcriptPath=str(path))
        assert hooked.json("list")[0]["others"] == 3
    hooked.load(FRIDAYS)
    ScriptedDrafter(hooked, tmp_path).gives(lesson())
    hooked.run("draft")
    assert NO_FRIDAYS in hooked.texts()
    assert hooked.read() == before


@pytest.mark.parametrize(("verdict", "is_written"), [("accepted", True), ("rejected", False)])
def test_a_teammates_rejection_holds_an_automatic_write_back(hooked, verdict, is_written):
    hooked.run("config", "set", "policy", "auto")
    teammate(hooked, ("Always use pnpm, never npm.", verdict))
    for task in ("Fix the cart.", "Mend the till.", "Add a coupon."):
        session, path = hooked.transcript([{"say": task}, *PNPM])
        hooked.work("end", session, transcriptPath=str(path))
    assert ("pnpm" in hooked.read()) == is_written


def test_one_lesson_can_be_withheld(lab):
    lab.load(PNPM)
    proposal = lab.json("list")[0]["id"]
    for flags, count in ((["--without", proposal], 0), ([], 0), (["--with", proposal], 1)):
        lab.run("share", "--yes", *flags)
        assert len(shared_by(lab)) == count


def test_the_drafter_is_told_of_sightings_and_rejections(lab):
    lab.load(FRIDAYS)
    teammate(lab, (NO_FRIDAYS, "pending"), ("Use tabs.", "rejected"), name="numbat")
    request = lab.run("draft", "--print").out
    assert f'seen by 1 teammate in 9 sessions: "{NO_FRIDAYS}"' in request
    assert 'rejected: "Use tabs."' in request
    assert "numbat" not in request


def test_summary_says_why_and_quotes_only_if_asked(lab):
    lab.load([{"say": "Hello."}, *PNPM], PNPM, MISSING_SCRIPT)
    lab.run("accept", *(each["id"] for each in lab.json("list")))
    lab.adopt("Answer me tersely.", "--scope", "global")
    message = lab.run("summary").out
    assert message.startswith("Add 2 rules to AGENTS.md\n\n- ")
    assert all(part in message for part in ("had to tell the agent. It came up in 2 sessions", "command failed"))
    assert "From now on" not in message
    assert "> From now on" in lab.run("summary", "--quotes").out


def test_summary_lists_a_clean_up_until_it_is_committed(lab):
    lab.write("Makefile", "server:\n\ttrue\n")
    lab.commit()
    lab.run("accept", lab.json("audit")[0]["proposal"])
    assert lab.run("summary").out.startswith("Tidy AGENTS.md\n\n- Start the server with `make server`.")
    lab.commit()
    assert lab.json("summary") == []


def test_leaving_the_app_mentions_the_summary(lab):
    lab.load(PNPM)
    assert any("curator summary" in line for line in press(lab, "a")[2])


@pytest.mark.parametrize(("answer", "verdict"), [(b"\n", "accepted"), (b"n\n", "pending")])
def test_leaving_the_app_offers_to_refresh_what_is_shared(lab, answer, verdict):
    lab.load(PNPM)
    lab.run("share", "--yes")
    terminal, its_end = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), its_end)
    with subprocess.Popen([CURATOR], cwd=lab.root, start_new_session=True, **streams) as app:
        os.close(its_end)  # so that reading fails if the app ends early
        for awaited, keys in ((b"pnpm", b"a"), (b"", b"q"), (b"Refresh what you share", answer)):
            seen = b""
            while awaited not in seen or (keys == b"q" and "pnpm" not in lab.read("AGENTS.md")):
                seen += os.read(terminal, 65536) if select.select([terminal], [], [], 0.1)[0] else b""
            os.write(terminal, keys)
        assert app.wait(30) == 0
    os.close(terminal)
    assert [each["verdict"] for each in shared_by(lab)] == [verdict]


def test_the_summary_warns_of_a_commit_that_would_lack_its_rules(lab):
    lab.adopt("Seed the database first.")
    assert lab.run("summary").err == ""
    lab.git("add", lab.write("other.txt", "x"))
    assert "AGENTS.md is not staged" in lab.run("summary").err
    lab.git("add", "AGENTS.md")
    assert lab.run("summary").err == ""
