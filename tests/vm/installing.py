"""Takes a new Debian to a running table, as the manual says to."""

from tests.support.supervisors import PIN
from tests.vm.debian import run
from tests.vm.guest import BROKER_PORT
from tests.vm.media import media, mount
from tests.vm.user_mode import UserMode

CONFIG = "/etc/tablectl/config.toml"
INSTALL = "/media/today/systemd/install.sh --wheels /media/wheels"


def install(image, folder):
    """Leaves the installed `disk` in the folder, and the `media.disk` that it came from."""
    run("cp", "--sparse=always", image / "disk", folder)
    guest = UserMode(folder, folder / "disk", media(folder, today=lambda _: None), in_place=True)
    try:
        guest.power_on()
        mount(guest)
        said = guest.run(f"{INSTALL} --table t1")
        assert "The table is running" in said, said
        # With no terminal, it reads the PIN from its input.
        guest.run(f"yes {PIN} | setsid --wait tablectl supervisor box --config {CONFIG}")
        # The tests reach the broker as a station on another machine would.
        guest.write("/etc/mosquitto/conf.d/tests.conf", f"listener {BROKER_PORT}")
        guest.run("sync")
    finally:
        guest.cut_power()


def share_the_libraries(guest):
    """Makes them the system's, so that a further build has only tablectl itself to install."""
    built = "/opt/tablectl/current/lib/python3.11/site-packages"
    system = "/usr/local/lib/python3.11/dist-packages"
    ours = "{tablectl*,firmware_bridge}"
    guest.run(f"cp --archive --link {built}/* {system}; rm -r {system}/{ours}; sync")
