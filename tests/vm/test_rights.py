"""What the controller's unit may do and may not, as the kernel enforces it."""

from pathlib import Path

import pytest

from tests.support.setting_up import SettingUp
from tests.vm.installing import CONFIG, INSTALL
from tests.vm.media import mount
from tests.vm.table import slowly

HERE = Path(__file__).parent
# This is how the set-up page saves a file.
REPLACE = "cat {0} >{0}.new && mv -f {0}.new {0}"
FIRST_PIN = "246810"
SECOND_PIN = "135791"


@pytest.fixture(scope="module")
def table(tables):
    table = tables.in_user_mode()
    table.boot()
    mount(table.guest)
    table.guest.run("cd /etc/tablectl; echo 'version = 1' >house.toml")
    table.guest.run("cd /etc/tablectl; install -m 600 -o tablectl-station house.toml door.password")
    return table


def sandbox_of(guest, unit):
    """Gives a function that tries a command in /etc/tablectl, in a copy of the unit."""
    name = f"like-{unit}.service"
    without = "/^(Exec|Type|Restart|Watchdog|RuntimeDirectory|WorkingDirectory)/d"
    settings = guest.run(f"systemctl cat {unit} | sed -E '{without}'")
    instead = "[Service]\nType=oneshot\nExecStart=/bin/sh /run/attempt"
    guest.write(f"/run/systemd/system/{name}", f"{settings}\n{instead}")
    guest.run("systemctl daemon-reload")

    def can(command):
        guest.write("/run/attempt", f"cd /etc/tablectl && {command}")
        return guest.run(f"systemctl start {name} 2>/dev/null && echo done", status=None) == "done"

    return can


def test_the_controller_cannot_change_its_config_unless_it_is_allowed_to(table):
    controller_can = sandbox_of(table.guest, "tablectl")
    assert controller_can("cat config.toml accounts/controller.password")
    assert not controller_can(REPLACE.format("config.toml"))
    assert not controller_can("touch supervisors.json")


def test_allow_setup_opens_the_settings_and_no_password(table):
    table.guest.run(f"{INSTALL} --allow-setup")
    assert "setup = true" in table.guest.run(f"cat {CONFIG}")
    controller_can = sandbox_of(table.guest, "tablectl")
    station_can = sandbox_of(table.guest, "tablectl-station")
    for name in "config.toml", "house.toml":
        assert controller_can(REPLACE.format(name))
    assert controller_can("echo {} >camera.json && touch supervisors.json")
    for command in (
        "cat door.password",
        "mv -f camera.json door.password",
        "cat accounts/stick.password",
        "touch accounts/controller.password",
        "mv accounts elsewhere",
    ):
        assert not controller_can(command), command
    assert station_can("cat config.toml")
    assert not station_can("touch new.toml")


def test_the_controller_reaches_a_wled_and_a_camera_beyond_loopback(table):
    guest = table.guest
    guest.run("mkdir /run/lan")
    for file in HERE / "guest_lan.py", HERE / "../support/wled.py", HERE / "../support/streams.py":
        guest.write(f"/run/lan/{file.name}", file.read_text().replace("127.0.0.1", "10.0.2.15"))
    guest.run("cd /run/lan; /opt/tablectl/current/bin/python guest_lan.py >said 2>&1 &")
    slowly(lambda: "[camera]" in guest.run("cat /run/lan/said"))
    table.add_to_config(guest.run("cat /run/lan/said"))
    table.restart()
    table.all_well()
    assert {"camera", "lamps"} <= table.client.latest("status")["devices"].keys()
    slowly(lambda: guest.run("cat /run/lan/lit") not in ("", "0"))


def test_set_up_saves_from_the_hardened_unit_and_the_changes_outlive_a_restart(table):
    twice = f"printf '%s\\n' {FIRST_PIN} {FIRST_PIN}"
    table.guest.run(
        f"{twice} | setsid -w /opt/tablectl/bin/tablectl supervisor Day --config {CONFIG}"
    )
    setting_up = SettingUp(table.client).open(pin=FIRST_PIN)
    setting_up.change("house", minimum=2500)
    setting_up.change("pin", name="Night", pin=SECOND_PIN)
    setting_up.done()

    table.restart()
    table.all_well()
    send = table.client.send
    assert not send("bet", player=1, bet="pass", amount=2000)["ok"]
    assert send("bet", player=1, bet="pass", amount=2500)["ok"]
    assert send("roll", dice=[3, 4])["ok"]
    assert send("void", reason="a test", pin=SECOND_PIN)["event"]["supervisor"] == "Night"
