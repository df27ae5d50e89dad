import shlex
import subprocess

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from curator.shell.parsing import Call, final_directory, parse


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("", []),
        ("# only a comment", []),
        ("A=1", []),
        ("make test 2>&1 | tail -5", [["make", "test"], ["tail", "-5"]]),
        ("make >out.log 2> /dev/null <in all &>x", [["make", "all"]]),
        ("echo a>b 2>&-", [["echo", "a"]]),
        ("a\nb\r\nc", [["a"], ["b"], ["c"]]),
        ("a \\\n  --flag \\\r\n b", [["a", "--flag", "b"]]),
        ("curl http://localhost/#top # a comment; rm x", [["curl", "http://localhost/#top"]]),
        ("""say "it's" 'a "b"' c\\ d "" $'e\\tf'""", [["say", "it's", 'a "b"', "c d", "", "e\tf"]]),
        ('say "a \\"b\\" \\`c\\` \\d && e"', [["say", 'a "b" `c` \\d && e']]),
        (r".\.venv\Scripts\pytest.exe tests\unit", [[r".\.venv\Scripts\pytest.exe", r"tests\unit"]]),
        ("cat <<'EOF' > a\nit's (open\nrm -rf x\nEOF\nmake", [["cat"], ["make"]]),
        ("cat <<-A <<B | wc\n\tx\n\tA\ny\nB\nls", [["cat"], ["wc"], ["ls"]]),
        ("wc <<< 'a b'\nls", [["wc"], ["ls"]]),
        ('say "$(cat <<\'E\'\nit\'s "a" :)\nE\n)" && ls', [["say", "$(cat <<'E'\nit's \"a\" :)\nE\n)"], ["ls"]]),
        ("say $(a; b $(c)) `d | e` ${f:-g h}", [["say", "$(a; b $(c))", "`d | e`", "${f:-g h}"]]),
        ("say $((1 << 2)); ls", [["say", "$((1 << 2))"], ["ls"]]),
        ("diff <(a) <(b)", [["diff", "<(a)", "<(b)"]]),
        ("list=(a b); ls", [["ls"]]),
        ("if ! a; then b; else c; fi", [["a"], ["b"], ["c"]]),
        ("for f in a b; do wc $f; done > out", [["wc", "$f"]]),
        ("{ a; b; }", [["a"], ["b"]]),
        (r"find . -exec wc {} \;", [["find", ".", "-exec", "wc", "{}", ";"]]),
        ("/bin/bash -lc 'a 1 && b'", [["a", "1"], ["b"]]),
        ('pwsh.exe -NoProfile -Command "a; b"', [["a"], ["b"]]),
        ("cmd /c dir src", [["dir", "src"]]),
        ("sh test.sh -c x", [["sh", "test.sh", "-c", "x"]]),
        ("say 'never closed", [["say", "never closed"]]),
    ],
)
def test_arguments(script, expected):
    assert [list(call.argv) for call in parse(script)] == expected


def test_a_call_knows_its_context():
    assert parse("cd web && CI=1 B='a b' npm test X=1 2>&1")[1] == Call(
        ("npm", "test", "X=1"), ("CI=1", "B=a b"), "web", "CI=1 B='a b' npm test X=1 2>&1", "&&"
    )


def test_joiners():
    calls = parse("\na &&\n b || (c | d) && e; f & g\nh |& i")
    assert [call.joiner for call in calls] == ["", "&&", "||", "|", "&&", ";", ";", ";", "|"]


@pytest.mark.parametrize(
    ("script", "directory"),
    [
        ("x", ""),
        ("cd a/ && cd ./b && x", "a/b"),
        ("cd a; cd ..; x", ""),
        ("cd a; cd b; cd -; x", "a"),
        ("(cd a && y); x", ""),
        ("pushd a; y; popd; x", ""),
        ("cd a && cd /srv/shop && x", "/srv/shop"),
        (r'Set-Location "C:\dev\my shop"; x', "C:/dev/my shop"),
        ("cd a && bash -c 'cd b && x'", "a/b"),
        ("bash -c 'cd b'; x", ""),
    ],
)
def test_directory(script, directory):
    assert parse(script)[-1].directory == directory


def test_program_is_the_bare_name():
    assert [call.program for call in parse(r"/usr/bin/git; .\gradlew.bat")] == ["git", "gradlew"]


def test_a_call_knows_where_its_output_goes():
    (call,) = parse("make <in >a 2>errors >> 'b c' 2>&1 >&2")
    assert call.outputs == ("a", "b c")


@pytest.mark.parametrize(("script", "directory"), [("cd a", "a"), ("cd a && x; cd b", "a/b"), ("(cd a; x)", "")])
def test_final_directory(script, directory):
    assert final_directory(script) == directory


def joined(pieces, **sizes):
    return st.lists(pieces, **sizes).map("".join)


AWKWARD = st.text("ab '\"`$()\\\n#;&|<>é", max_size=9)
# Whatever a shell passes on without expanding it.
WORD = joined(
    st.one_of(
        st.sampled_from(["a", "m#n", "-x=1", "\\ ", "\\;", "\\'", "\\\\"]),
        AWKWARD.map(shlex.quote),
        joined(st.sampled_from([*"a '\n#;|(", '\\"', "\\\\", "\\$", "\\`", "\\l"]), max_size=5).map('"{}"'.format),
    ),
    min_size=1,
    max_size=4,
)


@settings(max_examples=200)
@given(st.lists(AWKWARD, max_size=4))
def test_quoted_arguments_come_back_exactly(arguments):
    argv = ["curator", *arguments]
    assert [list(call.argv) for call in parse(shlex.join(argv))] == [argv]


@settings(max_examples=100)
@given(st.lists(WORD, min_size=1, max_size=4).map(" ".join))
@example(r"""a"b c"'d' "e\"\\\$\`f" 'g'\''h' i\ j "k\l" m#n \;""")
def test_words_agree_with_a_real_shell(words):
    printed = subprocess.run(["sh", "-c", rf"printf '%s\0' {words}"], capture_output=True, check=True)
    assert list(parse(f"x {words}")[0].argv[1:]) == printed.stdout.decode().split("\0")[:-1]


PIECES = [*"\"'`\\$(){}<>|&;#\n\r\t =2*\0\x0c", "<<", "$(", "$'", "cd ", "bash -c ", "E", "a", "if ", "é"]


@settings(max_examples=500)
@given(joined(st.sampled_from(PIECES), max_size=20))
def test_any_text_parses(script):
    assert all(call.argv and call.text for call in parse(script))
