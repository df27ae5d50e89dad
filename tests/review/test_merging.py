import pytest

RULE = "Keep zebras out of the cart."


def test_merges_and_their_undoing(lab):
    first, second = lab.learn(RULE), lab.learn("Round only at the end.")
    merged = lab.json("merge", first, second)
    assert lab.texts() == [RULE] == [merged["text"]]
    assert "Merged with: Round only at the end." in lab.run("show", merged["id"]).out
    lab.run("undo")
    lab.run("merge", second, "--into", "AGENTS.md:9")
    assert "- Keep prices in cents. Round only at the end.\n" in lab.read()
    assert [each["action"] for each in lab.json("history")] == ["merged"]


@pytest.mark.parametrize(
    ("existing", "merged"),
    [
        ("Use npm for installs. Commit the lockfile.", "Use pnpm for installs, never npm. Commit the lockfile."),
        ("Before editing:", "Use pnpm for installs, never npm. Before editing:"),
    ],
)
def test_a_merge_into_a_rule_keeps_what_is_still_true(lab, existing, merged):
    lab.write("AGENTS.md", f"# Shop\n\n- {existing}\n")
    lab.run("merge", lab.learn("Use pnpm for installs, never npm."), "--into", "AGENTS.md:3")
    assert lab.read() == f"# Shop\n\n- {merged}\n"


def test_a_line_with_a_secret_is_neither_merged_into_nor_queued_for_cleanup(lab):
    lab.write("scripts/seed.sh", "true\n")
    before = "# Shop\n\n- Run `scripts/seed.sh` against postgres://shop:shopdev123@localhost/shop.\n"
    lab.write("AGENTS.md", before)
    lab.commit()
    lab.git("mv", "scripts/seed.sh", "scripts/fill.sh")
    lab.commit()
    assert "secret" in lab.run("merge", lab.learn("Keep the seed small."), "--into", "AGENTS.md:3", code=1).err
    assert [(found["kind"], bool(found["proposal"])) for found in lab.json("audit")] == [("path", False)]
    assert lab.read() == before and b"shopdev123" not in lab.stored()


def test_personal_and_team_rules_stay_apart(hooked):
    personal = hooked.learn("Keep prices in cents.", "--scope", "global")
    assert [proposal["target"][:2] for proposal in hooked.json("list")] == ["~/"]
    shown = hooked.run("merge", personal, hooked.learn("Never edit `vendor/`."), "--text", "Leave `vendor/` be.").out
    assert "Part of this was a personal taste." in shown and "+++ b/AGENTS.md" in shown
