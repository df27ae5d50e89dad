import os
import shutil
import sqlite3
import subprocess

import pytest

from curator.base.state_files import store_path
from tests.helpers.lab import CURATOR, PNPM

RULE = "Keep zebras out of the cart."


def test_a_read_only_home_is_named_and_an_agents_learn_still_succeeds(hooked, home):
    def read_only(*command, **env):
        script = 'mount --bind "$0" "$0" && mount -o remount,ro,bind "$0" && exec "$@"'
        command = ["unshare", "-rm", "sh", "-c", script, home / ".curator", *command]
        return subprocess.run(command, cwd=hooked.root, capture_output=True, text=True, env={**os.environ, **env})

    if not shutil.which("unshare") or read_only("true").returncode:
        pytest.skip("needs the right to make a mount namespace")
    refused = read_only(CURATOR, "learn", RULE)
    assert refused.returncode == 1 and ".curator" in refused.stderr
    assert "Submitted" in read_only(CURATOR, "learn", RULE, CODEX_THREAD_ID="1").stdout


@pytest.mark.parametrize("start", [0, 4096])
def test_a_corrupt_store_is_set_aside_and_rebuilt(lab, home, start):
    lab.transcript(PNPM)
    lab.run("import")
    damaged = store_path().read_bytes()[:start] + b"junk" * 30_000
    store_path().write_bytes(damaged)
    done = lab.run("list")
    assert "damaged" in done.err and "pnpm" in done.out
    assert [path.read_bytes() for path in (home / ".curator").glob("curator-damaged-*.db")] == [damaged]


def test_a_store_from_a_newer_release_is_refused_untouched(hooked):
    (connection := sqlite3.connect(store_path())).execute("PRAGMA user_version = 999")
    connection.close()
    before = store_path().read_bytes()
    hooked.work("prompt", "s1", prompt="Hello.")
    assert "newer curator" in hooked.run("list", code=1).err and store_path().read_bytes() == before
