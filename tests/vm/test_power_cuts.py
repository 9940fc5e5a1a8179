"""The power goes during play, again and again, and nobody does anything but give it back."""

import time
from statistics import median

import pytest

from tests.vm.night import Night

STORE = "/opt/tablectl/current/lib/python3.11/site-packages/tablectl/journal/store.py"
VERIFY = "cd /; runuser -u tablectl -- tablectl journal verify --data /var/lib/tablectl"


def play_through_cuts(table, cuts):
    night = Night(table, seed=1)
    waits = []
    for cut in range(1, cuts + 1):
        table.guest.run(f"echo {cut} >/root/unsynced")
        night.play_until_the_power_goes()
        cut_at = time.monotonic()
        table.boot()
        waits.append(time.monotonic() - cut_at)
        night.resume()
        night.check_the_latest()
        table.all_well()
        left = table.guest.run("cat /root/unsynced; rm /root/unsynced", status=None)
        night.counts["unsynced files lost"] += left != str(cut)
        print(f"{dict(night.counts)}; back in {waits[-1]:.0f} s", flush=True)
    night.check_everything()
    print(table.guest.run(VERIFY))
    print(f"Back in a median of {median(waits):.0f} s, and at most {max(waits):.0f} s.")
    assert night.counts["unsynced files lost"], "these cuts lose nothing, and so prove nothing"


def test_no_acknowledged_roll_is_lost_or_doubled(tables, pytestconfig):
    table = tables.in_user_mode()
    table.boot()
    # The station keeps nothing on the disk, and would take a third of each boot.
    table.guest.run("systemctl disable --now tablectl-station; sync")
    play_through_cuts(table, pytestconfig.getoption("--cuts"))


def test_a_journal_that_does_not_sync_is_caught(tables):
    table = tables.in_user_mode()
    table.boot()
    table.guest.run(f"sed -i 's/synchronous = FULL/synchronous = OFF/' {STORE}")
    table.restart()
    table.guest.run("sync")
    with pytest.raises(AssertionError, match="a roll was lost or doubled"):
        play_through_cuts(table, 3)
