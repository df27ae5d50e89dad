import pytest


@pytest.mark.parametrize("content", ["# mine\nprime = true # why\n", "\ufeff# mine\r\nprime = true # why\r\n"])
def test_config_keeps_comments_and_line_endings(lab, home, content):
    (path := home / ".curator/config.toml").parent.mkdir()
    path.write_bytes(content.encode())
    lab.run("config", "set", "prime", "false")
    assert path.read_bytes() == content.replace("true", "false").encode()


def test_config_names_the_nearest_key_or_value(lab):
    assert "`drafter.timeout`" in lab.run("config", "set", "drafter.timout", "5", code=1).err
    assert "`auto`" in lab.run("config", "set", "policy", "atuo", code=1).err
    assert "`accept`" in lab.run("config", "set", "keys.acept", "y", code=1).err


def test_a_projects_drafter_replaces_the_general_one(lab):
    lab.run("config", "set", "drafter.command", "draft.sh")
    lab.run("config", "set", "drafter.url", "http://127.0.0.1:9/v1", "--project")
    values = lab.json("config")
    assert (values["drafter.command"], values["drafter.url"]) == ([], "http://127.0.0.1:9/v1")
