"""One table plays on through all these tests, under its hardened unit, on the kernel's drivers."""

import pytest

from tests.vm import usb_bridge, usb_camera
from tests.vm.table import slowly
from tests.vm.wired_table import CONSOLE, QEMU_OPTIONS, WiredTable


@pytest.fixture(scope="module")
def wired(tables):
    """The USB devices come after the service has started, when its unit's rights are fixed."""
    table = tables.under_qemu(*QEMU_OPTIONS)
    table.boot_with(CONSOLE + usb_bridge.CONFIG)
    wired = WiredTable(table)
    wired.lacks("serial", "keypad")
    wired.bridge.plug_in()
    wired.keypad.plug_in()
    assert table.client.send("enrol", add=usb_bridge.DICE)["ok"]
    table.all_well()
    yield wired
    print(table.log())


@pytest.fixture(scope="module")
def filmed(wired):
    """The camera takes the place of the electronic dice, for all the tests that follow."""
    wired.table.change_devices(CONSOLE + usb_camera.CONFIG)
    wired.lacks("camera")
    wired.camera.plug_in()
    wired.table.all_well()
    return wired


def test_udev_gives_each_device_to_its_group(wired):
    devices = f"/dev/gpiochip0 /dev/spidev0.0 {usb_bridge.PORT}"
    owners = wired.guest.run(f"stat --dereference --format=%G:%a {devices}")
    assert owners.split() == ["gpio:660", "spi:660", "dialout:660"]
    assert "ID_MM_DEVICE_IGNORE=1" in wired.guest.run(f"udevadm info {usb_bridge.PORT}")


def test_a_hand_is_played_with_electronic_dice(wired):
    wired.header.press("dice_out")
    slowly(lambda: wired.state()["throw"] == "out")
    rolls = [
        wired.play(wired.bridge, (2, 4), wired.header.press),
        wired.play(wired.bridge, (5, 6), wired.keypad.press),
        wired.play(wired.bridge, (3, 4), wired.header.press),
    ]
    assert [roll["outcome"] for roll in rolls] == ["point_set", "no_decision", "seven_out"]
    slowly(lambda: {"puck_off", "first_3", "second_4"} <= wired.header.lit())


def test_the_bridge_is_unplugged_and_plugged_in_again(wired):
    started = wired.main_process()
    wired.bridge.unplug()
    wired.lacks("serial")
    wired.key((4, 5))
    wired.bridge.plug_in()
    wired.table.all_well()
    wired.guest.wait(6)
    wired.play(wired.bridge, (1, 3), wired.header.press)
    assert wired.main_process() == started


def test_the_keypad_is_unplugged_and_plugged_in_again(wired):
    started = wired.main_process()
    wired.keypad.unplug()
    wired.lacks("keypad")
    wired.play(wired.bridge, (2, 6), wired.header.press)
    wired.keypad.plug_in()
    wired.table.all_well()
    wired.key((1, 2))
    assert wired.main_process() == started


def test_play_goes_on_without_the_header_which_a_restart_finds_under_its_new_number(wired):
    wired.header.unplug()
    wired.lacks("buttons", "lamps")
    assert wired.table.client.send("roll", dice=[1, 1])["ok"]
    wired.header.plug_in()
    assert wired.guest.run("echo /dev/gpiochip*") == "/dev/gpiochip1"
    # A Pi's header never goes away, so the service opens its chip only once.
    wired.table.restart()
    wired.table.all_well()
    wired.guest.wait(6)
    wired.play(wired.bridge, (1, 6), wired.header.press)


@pytest.mark.parametrize("signal", ["KILL", "STOP"], ids=["crash", "hang"])
def test_systemd_blanks_the_lamps_and_starts_the_table_again(wired, signal):
    before = wired.state()
    assert wired.header.latched()
    wired.guest.run(f"kill -{signal} {wired.main_process()}")
    slowly(lambda: not wired.header.latched())
    wired.table.connect()
    assert (wired.state()["seq"], wired.state()["point"]) == (before["seq"], before["point"])
    wired.shows_the_point()
    wired.table.all_well()


def test_the_camera_is_held_at_the_configs_exposure(filmed):
    assert filmed.camera.settings == {
        usb_camera.EXPOSURE_MODE: usb_camera.MANUAL,
        usb_camera.EXPOSURE_TIME: 80,
    }


def test_a_hand_is_played_by_camera_through_an_unplugging(filmed):
    started = filmed.main_process()
    assert filmed.play(filmed.camera, (2, 4), filmed.keypad.press)["outcome"] == "point_set"
    filmed.camera.unplug()
    filmed.lacks("camera")
    filmed.key((4, 5))
    filmed.camera.plug_in()
    filmed.table.all_well()
    filmed.guest.wait(4)
    assert filmed.play(filmed.camera, (3, 4), filmed.header.press)["outcome"] == "seven_out"
    assert filmed.main_process() == started
