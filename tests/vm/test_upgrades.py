"""The installer's switch under the real systemd. One table goes through all of these in turn."""

import re
from functools import partial

import pytest

from tablectl.version import VERSION
from tests.vm.installing import share_the_libraries
from tests.vm.media import media, mount
from tests.vm.table import slowly

ROLLBACK = "/opt/tablectl/installer/install.sh --rollback"
# This release starts, tells systemd that it is ready, and dies while it is on trial.
DIES_SOON = """
import os as _os
import threading as _threading

_ready = alive


def alive() -> None:
    _ready()
    _threading.Timer(3, _os._exit, [1]).start()
"""


def release(version, clone, broken=False):
    file = clone / "tablectl/version.py"
    file.write_text(re.sub(r'(?m)^VERSION = ".*"', f'VERSION = "{version}"', file.read_text()))
    if broken:
        with (clone / "tablectl/service/notify.py").open("a") as notify:
            notify.write(DIES_SOON)


def upgrade_to(name):
    return f"/media/{name}/systemd/install.sh --wheels /media/wheels"


@pytest.fixture(scope="module")
def table(tables, tmp_path_factory):
    releases = {"good": partial(release, "7.0"), "broken": partial(release, "8.0", broken=True)}
    table = tables.in_user_mode(media(tmp_path_factory.mktemp("releases"), **releases))
    table.boot()
    mount(table.guest)
    share_the_libraries(table.guest)
    table.rolls = [table.client.send("roll", dice=[3, 3])["event"]]
    yield table
    print(table.log())


def plays_on(table):
    """Gives the version that runs, once it is seen to have every roll and to take another."""
    table.connect()
    assert [event for event in table.events() if event["type"] == "roll"] == table.rolls
    reply = table.client.send("roll", dice=[5, 6])
    assert reply["state"]["point"] == 6
    table.rolls.append(reply["event"])
    slowly(table.serves_its_page)
    table.guest.run("test ! -L /opt/tablectl/fallback")
    return table.client.latest("status")["software"].partition("+")[0]


def cut_the_power_during_the_trial(table, command):
    """Gives what the upgrade's unit says at the next boot."""
    guest = table.guest
    guest.run(f"{command} >/run/installing 2>&1 &")
    slowly(lambda: "being watched" in guest.run("cat /run/installing"), 1800)
    table.cut_power()
    guest.power_on()
    mount(guest)
    guest.run("systemctl is-system-running --wait", status=None)
    state = "systemctl show --property=ActiveState --value tablectl-upgrade"
    slowly(lambda: guest.run(state) in ("inactive", "failed"))
    assert guest.run(state) == "inactive", table.log()
    return guest.run("journalctl --boot --unit=tablectl-upgrade --output=cat")


def test_an_upgrade_keeps_the_hand(table):
    table.guest.run(upgrade_to("good"))
    assert plays_on(table) == "7.0"


def test_a_rollback_keeps_the_rolls_that_the_newer_version_took(table):
    table.guest.run(ROLLBACK)
    assert plays_on(table) == VERSION


def test_a_switch_that_the_power_cuts_short_is_finished_at_the_next_boot(table):
    assert "cut short" in cut_the_power_during_the_trial(table, upgrade_to("good"))
    assert plays_on(table) == "7.0"


def test_a_version_that_dies_on_trial_is_undone(table):
    assert "back on tablectl 7.0" in table.guest.run(upgrade_to("broken"), status=1)
    assert plays_on(table) == "7.0"


def test_it_is_undone_even_if_the_power_goes_during_its_trial(table):
    assert "back on tablectl 7.0" in cut_the_power_during_the_trial(table, upgrade_to("broken"))
    assert plays_on(table) == "7.0"
