from curator.base.machine_paths import without_machine_paths


def test_a_containers_home_is_no_machine_path():
    mounts = "Mount the cache at `/home/node/.cache`, never at `/root/.cache`."
    assert without_machine_paths(mounts, "/srv/shop") == mounts
    assert without_machine_paths("Use `/home/dev/bin/go` or `/root/go`.", "/srv/shop") == "Use `~/bin/go` or `~/go`."
