"""What --allow-setup lays out. `tests/vm` tries the rights themselves, under systemd."""

import os
import stat
import tomllib

from tests.install.releases import release

DROP_IN = "etc/systemd/system/tablectl.service.d/allow-setup.conf"
CONFIG = '\ufeffSetup = false\ntable = "t1"\n[station]\nsign_in_file = "door.txt"\n'


def rights(machine):
    folder = machine.root / "etc/tablectl"
    config = tomllib.loads((folder / "config.toml").read_text("utf-8-sig"))
    has_drop_in = (machine.root / DROP_IN).exists()
    return config.get("setup"), stat.S_IMODE(folder.stat().st_mode), has_drop_in


def test_the_rights_outlast_an_upgrade_until_they_are_taken_away(machine, tmp_path):
    (machine.root / "etc/tablectl/config.toml").write_text(CONFIG)
    first = release(tmp_path, "7.0")
    second = release(tmp_path, "8.0")
    for command in [*first, "--allow-setup"], [*first, "--allow-setup"], second:
        result = machine.install(*command)
        assert (result.returncode, rights(machine)) == (0, (True, 0o1775, True)), result.stderr
    assert machine.install(*second, "--forbid-setup").returncode == 0
    assert rights(machine) == (None, 0o755, False)
    assert machine.version() == "8.0"


def test_only_settings_change_hands(machine, tmp_path):
    folder = machine.root / "etc/tablectl"
    (folder / "config.toml").write_text(CONFIG)
    for name in "house.toml", "my map.txt", "door.txt", "station.pem", "private.json":
        (folder / name).touch(0o600 if name == "private.json" else 0o644)
    (tmp_path / "elsewhere").touch()
    (folder / "link.toml").symlink_to(tmp_path / "elsewhere")
    assert machine.install(*release(tmp_path, "7.0"), "--allow-setup").returncode == 0
    given = {path.name for path in folder.iterdir() if path.stat().st_uid != os.geteuid()}
    # Only root can give a file away.
    assert given == ({"config.toml", "house.toml", "my map.txt"} if os.geteuid() == 0 else set())


def test_an_upgrade_that_is_undone_leaves_no_key_that_the_old_version_would_refuse(
    machine, tmp_path
):
    result = machine.install(*release(tmp_path, "7.0", fails="run"), "--allow-setup")
    assert (result.returncode, rights(machine)) == (1, (None, 0o755, False))
