"""The archive's unit, as systemd and the kernel run it."""

from tests.vm.installing import INSTALL
from tests.vm.media import mount
from tests.vm.table import slowly

STICK = "/mnt/archive"


def test_the_hardened_unit_copies_the_record_to_another_disk(tables):
    table = tables.in_user_mode()
    table.boot()
    guest = table.guest
    mount(guest)
    guest.run(f"mkdir -p {STICK} && mount -t tmpfs stick {STICK}")
    guest.run(f"{INSTALL} --archive {STICK}")
    table.connect()
    assert table.client.send("roll", dice=[5, 6])["ok"]
    listing = f"tablectl journal list --data {STICK}/t1"
    slowly(lambda: "5-6" in guest.run(listing, status=None), seconds=200)
    assert guest.run("systemctl show --value --property NRestarts tablectl-archive") == "0"
