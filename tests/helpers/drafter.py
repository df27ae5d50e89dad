"""A scripted model as `drafter.command`. It gives each lesson whose first quote is in the request's sessions.

Like a provider's content filter, it refuses a request that holds "the forbidden word".
"""

import json
import sys

_SCRIPT = """
import json, pathlib, sys, time
folder, request = pathlib.Path(sys.argv[1]), sys.stdin.read()
with (folder / "requests").open("a") as seen:
    print(json.dumps(request), file=seen)
while (folder / "hold").exists():
    time.sleep(0.05)
if "the forbidden word" in request:
    sys.exit("Refused by the content filter.")
if (folder / "failure").exists():
    sys.exit((folder / "failure").read_text())
shown = request.partition("\\n# The sessions\\n")[2]
lessons = [
    lesson
    for lesson in json.loads((folder / "lessons").read_text())
    if not shown or lesson.get("when", lesson["quotes"][0]) in shown
]
print("Here you are:\\n```json\\n" + json.dumps({"lessons": lessons}) + "\\n```")
"""
FRIDAYS = [
    {"say": "Ship the invoice page."},
    {"reply": "I have deployed it to production."},
    {"say": "Careful, the ledger closes on fridays, so nothing ships then."},
    {"reply": "Understood, I have rolled it back."},
]
NO_FRIDAYS = "Do not deploy on Fridays, when the ledger closes."


def lesson(text=NO_FRIDAYS, quote="the ledger closes on fridays", **fields):
    return {"text": text, "quotes": [quote], "sure": True, **fields}


class ScriptedDrafter:
    def __init__(self, lab, folder):
        self.folder, self.command = folder, [sys.executable, "-c", _SCRIPT, str(folder)]
        # While this file exists, every reply waits.
        self.hold = folder / "hold"
        # While this one does, every call fails with its text.
        self.failure = folder / "failure"
        (folder / "requests").touch()
        self.gives()
        lab.run("config", "set", "drafter.command", json.dumps(self.command))

    def gives(self, *lessons):
        (self.folder / "lessons").write_text(json.dumps(lessons))

    @property
    def requests(self):
        return [json.loads(line) for line in (self.folder / "requests").read_text().splitlines()]

    @property
    def sessions_shown(self):
        return [sessions_in(request) for request in self.requests]


def sessions_in(request):
    return request.partition("\n# The sessions\n")[2].partition("\n# Your reply\n")[0].strip()


def forked(lab, steps):
    """The transcripts of a session, and of a fork that copies it and goes on."""
    session, parent = lab.transcript([*steps, {"say": "Try another way."}], host="claude")
    rows = parent.read_text().splitlines(keepends=True)
    parent.write_text("".join(rows[:-1]))
    fork = parent.with_stem("fork")
    fork.write_text("".join(rows).replace(f'"sessionId": "{session}"', '"sessionId": "fork"'))
    return parent, fork
