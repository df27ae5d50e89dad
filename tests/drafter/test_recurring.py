from curator.store import proposals
from curator.store.database import Store


def faint_sessions(lab):
    """Three different candidates about one path. A typo's correction is always faint."""
    pairs = (("--verbse", "--verbose"), ("--quiett", "--quiet"), ("--strct", "--strict"))
    lab.load(
        *(
            [
                {"say": a},
                {"run": f"tools/ledger.sh {a}", "exit": 2, "out": f"unknown option {a}"},
                {"run": f"tools/ledger.sh {b}"},
            ]
            for a, b in pairs
        )
    )
    with Store() as store:
        assert len(proposals.with_status(store, None, "candidate")) == 3


def test_offline_synthesis_makes_one_review_proposal_once(lab):
    faint_sessions(lab)
    assert lab.json("--synthesise")["synthesisBatched"] > 0
    assert [(p["tier"], len(p["sessions"])) for p in lab.json("list")] == [("review", 3)]
    assert lab.json("--synthesise")["synthesisBatched"] == 0 and len(lab.json("list")) == 1


def test_a_drafter_words_what_recurs_once(lab, drafter):
    quotes = ["tools/ledger.sh --verbose", "tools/ledger.sh --quiet"]
    drafter.gives({"text": "Treat the ledger with care.", "quotes": quotes, "when": "lesson: "})
    faint_sessions(lab)
    lab.run("--synthesise")
    calls = len(drafter.requests)
    lab.run("--synthesise")
    assert [(p["text"], len(p["sessions"])) for p in lab.json("list")] == [("Treat the ledger with care.", 2)]
    assert len(drafter.requests) == calls


def test_what_one_session_shows_does_not_recur(lab, drafter):
    drafter.gives({"text": "Treat the ledger with care.", "quotes": ["tools/ledger.sh --quiet"], "when": "lesson: "})
    faint_sessions(lab)
    lab.run("--synthesise")
    assert drafter.requests and lab.texts() == []
